// The recorder: a deal card by card. The record lives in the draft, so a reload loses nothing.

import { closeDialog, openDialog, redrawDialog } from "../dialog.js";
import { button, classes, h, link, mainButton } from "../dom.js";
import { shortNames } from "../names.js";
import { callKeys } from "../pad/call.js";
import { choose, entryOf } from "../pad/draft.js";
import { captioned, key, keyRow, playerKeys, suitKey } from "../pad/keys.js";
import { NOTE_LIMIT, tidy } from "../table/facts.js";
import { contractWords, face, isRed, suitOf, SUITS, trumpName } from "../table/words.js";
import { t } from "../words.js";
import { HANDS, JOKER, RANKS, replay, TRICKS } from "./play.js";
import { answered, callIsKnown, fitsLineUp, withCard, withoutLastCard } from "./record.js";

const NAME_LETTERS = 9;

export const canRecord = ({ playing, declarer, bid, trump }) => playing.length === HANDS && declarer != null && bid != null && trump != null;

export function openRecorder(table) {
  let removing = false;
  const ask = (asking) => () => ((removing = asking), redrawDialog());
  const remove = () => (closeDialog(), choose(table, { record: null }));
  openDialog(t("Card by card"), () => {
    const { facts } = entryOf(table);
    const removal = button(t("Remove the recording"), remove);
    if (facts.record && !(fitsLineUp(facts) && canRecord(facts))) {
      return [h("p", null, t("The players have changed since these tricks were recorded.")), removal];
    }
    if (!canRecord(facts)) return null;
    if (removing) return [h("p", null, t("Every recorded card will be forgotten.")), removal, mainButton(t("Keep recording"), ask(false))];
    if (!facts.record || !callIsKnown(facts)) return theCall(table, facts);
    const found = replay(table.stakes, facts);
    const undo = () => choose(table, { record: withoutLastCard(facts.record), points: null });
    return h(
      "div",
      { class: "recorder" },
      h("p", { class: "caption", "aria-live": "polite" }, standing(table, facts, found)),
      found.finished ? theResult(table, facts, found) : thePlay(table, facts, found),
      h("div", { class: "more" }, link(t("Undo card"), undo, { disabled: !found.seen.length }), link(t("Remove"), ask(true))),
      found.finished ? allTricks(table, found) : latestRevoke(table, found),
    );
  });
}

function theCall(table, facts) {
  const others = facts.playing.filter((seat) => seat !== facts.declarer);
  const clockwise = table.game.order.filter((seat) => facts.playing.includes(seat));
  const start = () => choose(table, { record: facts.record ?? { clockwise, tricks: [], ruling: "" } });
  return [
    callKeys(table, facts, { needed: true }),
    facts.call === "player" && captioned(t("Friend"), playerKeys(table, others, (seat) => seat === facts.friend, (friend) => choose(table, { friend, solo: null }))),
    mainButton(t("Start recording"), start, { disabled: !callIsKnown(facts) }),
  ];
}

function standing({ game }, facts, { friend, solo, points, against }) {
  const alone = { announced: t("no friend"), secret: t("own card") }[solo];
  const side = friend != null ? t("with %(friend)s", { friend: game.players[friend] }) : (alone ?? t("friend unknown"));
  return [
    h("b", null, `${game.players[facts.declarer]} ${contractWords(facts)}, ${side}`),
    h("span", null, t("Points %(points)s, others %(against)s", { points, against })),
  ];
}

const cardWords = (card) => (card === JOKER ? t("Joker") : face(card));
const resultOf = ({ friend, solo, points }) => ({ friend, solo, points });

function trickRow({ game }, { seats, cards, winner }, next) {
  const names = shortNames(game.players, NAME_LETTERS);
  const place = (seat, card) =>
    h(
      "li",
      { class: classes(seat === winner && "won", seat === next && "next") },
      h("small", null, names[seat]),
      h("b", { class: classes(card && isRed(suitOf(card)) && "red") }, card && cardWords(card)),
    );
  return h("ol", { class: "trick" }, seats.map((seat, turn) => place(seat, cards[turn])));
}

const wonWords = ({ game }, { winner, points }, trick) => t("%(name)s won trick %(trick)s (+%(points)s)", { name: game.players[winner], trick, points });

function thePlay(table, facts, found) {
  const last = found.tricks.at(-1);
  const name = table.game.players[found.next];
  const trick = Math.floor(found.seen.length / HANDS) + 1;
  const leads = found.seen.length % HANDS === 0;
  const { clockwise } = facts.record;
  const opening = { seats: clockwise.map((_, turn) => clockwise[(clockwise.indexOf(facts.declarer) + turn) % HANDS]), cards: [] };
  const named = !leads && last.joker_suit && t("The joker asks for %(suit)s", { suit: SUITS[last.joker_suit] });
  const aside = leads && last ? wonWords(table, last, trick - 1) : named || t("Trick %(trick)s of %(all)s", { trick, all: TRICKS });
  return [
    trickRow(table, last ?? opening, leads && last ? null : found.next),
    h("p", { class: "caption whose", role: "status" }, h("b", null, leads ? t("%(name)s leads", { name }) : t("%(name)s plays", { name })), h("span", null, aside)),
    h("div", { class: "pack" }, question(table, facts, last) ?? pack(table, facts, found)),
  ];
}

function question(table, { record }, last) {
  const answer = (given) => () => choose(table, { record: answered(record, given) });
  if (last?.cards[0] === JOKER && !last.joker_suit) {
    return captioned(t("Which suit did the joker ask for?"), Object.keys(SUITS).map((suit) => suitKey(suit, null, answer({ joker_suit: suit }))));
  }
  if (last?.ripper_called !== null) return null;
  const keys = [key(t("Called"), null, answer({ ripper_called: true })), key(t("Not called"), null, answer({ ripper_called: false }))];
  return captioned(t("Was the joker called for?"), keys);
}

function pack(table, facts, { seen }) {
  function play(card) {
    const record = withCard(table.stakes, facts, card);
    const found = replay(table.stakes, { ...facts, record });
    choose(table, { record, ...(found.finished && resultOf(found)) });
  }
  const cardKey = (card) =>
    key(cardWords(card), null, () => play(card), { disabled: seen.includes(card), style: classes(isRed(suitOf(card)) && "red", card === JOKER && "joker") });
  return [..."SDCH"].map((letter) => {
    const cards = [...RANKS.map((rank) => letter + rank), ...(letter === "S" ? [JOKER] : [])];
    return keyRow(trumpName(suitOf(letter)), cards.map(cardKey), "seven");
  });
}

function revokeWords({ game }, { trick, seat, card, legal }) {
  const values = { name: game.players[seat], trick, card: cardWords(card), cards: legal.map(cardWords).join(" ") };
  return t("%(name)s played %(card)s in trick %(trick)s, but had to play one of: %(cards)s.", values);
}

// There is room for one while the cards are on show: the one that was given away last. The result lists them all.
function latestRevoke(table, { illegal, seen }) {
  if (!illegal.length) return null;
  const givenAway = ({ legal }) => Math.min(...legal.map((card) => seen.indexOf(card)));
  const latest = illegal.reduce((one, other) => (givenAway(other) >= givenAway(one) ? other : one));
  const more = illegal.length > 1 && t("(and %(n)s more)", { n: illegal.length - 1 });
  return h("p", { class: "notice bad revoke", role: "alert" }, revokeWords(table, latest), more && ` ${more}`);
}

function theResult(table, facts, found) {
  const { record } = facts;
  const revoked = found.illegal.length > 0;
  const oninput = (event) => choose(table, { record: { ...record, ruling: tidy(event.target.value) } });
  // A result that was edited after a ruling stays as it is.
  const done = () => (closeDialog(), (revoked && facts.points != null) || choose(table, resultOf(found)));
  return h(
    "div",
    { class: "stack tight" },
    h("p", null, t("Discards: %(cards)s", { cards: found.discards.map(cardWords).join(" ") })),
    found.illegal.map((play) => h("p", { class: "notice bad", role: "alert" }, revokeWords(table, play))),
    revoked && [
      h("label", { class: "field" }, t("Ruling"), h("input", { type: "text", maxlength: NOTE_LIMIT, value: record.ruling, oninput })),
      h("p", { class: "hint" }, t("If a card was tapped wrongly, undo back to it. With a ruling, you may change the friend and the points on the pad.")),
    ],
    mainButton(t("Use this result"), done, { disabled: revoked && !record.ruling }),
  );
}

function allTricks(table, { tricks }) {
  return tricks.map((trick, index) => [h("p", { class: "caption" }, wonWords(table, trick, index + 1)), trickRow(table, trick)]).reverse();
}
