// The auction turn by turn, or only the contract that it ended on.

import { closeDialog, openDialog, redrawDialog } from "../dialog.js";
import { button, h, link, mainButton } from "../dom.js";
import { mayBid, runAuction } from "../table/auction.js";
import { factsOf } from "../table/facts.js";
import { clockwiseFrom } from "../table/turn.js";
import { contractWords } from "../table/words.js";
import { t } from "../words.js";
import { save } from "./actions.js";
import { choose, entryOf } from "./draft.js";
import { allowedContracts, caption, key, keyRow, suitKey } from "./keys.js";

// A bid, then its trump, as on the pad. What cannot be bid is greyed out, so that no key moves between turns.
function contractPicker({ stakes }) {
  const { bids, trumps } = allowedContracts(stakes);
  let bid = null;
  return (standing, onPick) => {
    const legal = (bid, trump) => mayBid(stakes, { bid, trump }, standing);
    const bidKey = (one) => key(one, one === bid, () => ((bid = one), redrawDialog()), { disabled: !trumps.some((trump) => legal(one, trump)) });
    const pick = (trump) => (onPick({ bid, trump }), (bid = null));
    const trumpKey = (trump) => suitKey(trump, null, () => pick(trump), { disabled: !legal(bid, trump) });
    return [keyRow(t("Bid"), bids.map(bidKey)), keyRow(t("Trump"), trumps.map(trumpKey))];
  };
}

export function openOpening(table) {
  const picker = contractPicker(table);
  const set = (opening) => (closeDialog(), choose(table, { opening }));
  openDialog(t("Opening contract"), () => {
    const { opening } = entryOf(table).facts;
    return [
      h("div", null, caption(t("What won the auction, before the kitty?"), opening && contractWords(opening)), picker(null, set)),
      opening && button(t("Remove"), () => set(null)),
    ];
  });
}

export function openAuction(table) {
  let picker = contractPicker(table);
  openDialog(t("Auction"), () => {
    const entry = entryOf(table);
    const { players } = table.game;
    const turns = entry.facts.auction ?? [];
    const seats = clockwiseFrom(table.game, turns[0]?.seat ?? entry.turn.opener).filter((seat) => entry.facts.playing.includes(seat));
    const { status, waiting, bidder, contract, secondRound } = runAuction(table.stakes, seats, turns);

    function keep(auction) {
      const after = runAuction(table.stakes, seats, auction);
      const won = after.status === "won" && { declarer: after.bidder, ...after.contract, opening: after.contract };
      choose(table, { auction: auction.length ? auction : null, opening: null, ...won });
      picker = contractPicker(table);
    }
    const speak = (said) => keep([...turns, { seat: waiting[0], bid: null, trump: null, ...said }]);
    const redeal = () => (closeDialog(), save(table, entry, factsOf({ ...entry.facts, kind: "misdeal", caller: null })));
    const screens = {
      open: () => [
        h("div", null, caption(t("%(name)s to bid", { name: players[waiting[0]] }), secondRound && t("Second round")), picker(contract, speak)),
        mainButton(t("Pass"), () => speak()),
      ],
      won: () => [
        h("p", { role: "status" }, t("%(name)s won the auction with %(contract)s.", { name: players[bidder], contract: contractWords(contract) })),
        mainButton(t("Done"), closeDialog),
      ],
      redeal: () => [h("p", null, t("Everyone passed.")), mainButton(t("Record a misdeal"), redeal)],
      broken: () => h("p", { class: "notice bad" }, t("The players or the rules have changed since this auction.")),
    };
    const said = (turn) => h("li", null, players[turn.seat], " ", h("b", null, turn.bid == null ? t("Pass") : contractWords(turn)));
    const none = { disabled: !turns.length };
    return [
      h("ol", { class: "bids" }, turns.map(said)),
      screens[status](),
      h("div", { class: "more" }, link(t("Undo turn"), () => keep(turns.slice(0, -1)), none), link(t("Remove"), () => (closeDialog(), keep([])), none)),
    ];
  });
}
