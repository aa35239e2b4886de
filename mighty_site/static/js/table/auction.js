// The auction and the change of contract, as the engine's auction.py and contract.py have them.

import { t } from "../words.js";

const height = ({ bid, trump }) => bid * 2 + (trump === "none");
const TOP = { bid: 20, trump: "none" };

export function mayBid({ trumps }, contract, standing) {
  return trumps[contract.trump].bids.includes(contract.bid) && (!standing || height(contract) > height(standing));
}

// `seats` is clockwise from the opener. Turns already taken fix the order, since people may change seats later.
// The status is "open", "won", "redeal", or "broken" when the line-up or the rules have changed under the auction.
export function runAuction(stakes, seats, turns) {
  const order = [...new Set([...turns.map(({ seat }) => seat), ...seats])];
  const auction = { status: "open", waiting: order, bidder: null, contract: null, secondRound: false };
  for (const { seat, bid, trump } of turns) {
    const inTurn = auction.status === "open" && seat === auction.waiting[0] && seats.includes(seat);
    if (!inTurn || (bid != null && !mayBid(stakes, { bid, trump }, auction.contract))) return { ...auction, status: "broken" };
    auction.waiting = auction.waiting.slice(1);
    if (bid != null) Object.assign(auction, { waiting: [...auction.waiting, seat], bidder: seat, contract: { bid, trump } });
    if (auction.contract && (auction.waiting.length === 1 || height(auction.contract) === height(TOP))) auction.status = "won";
    if (auction.waiting.length) continue;
    if (stakes.rules.all_pass === "second_round" && !auction.secondRound) Object.assign(auction, { waiting: order, secondRound: true });
    else auction.status = "redeal";
  }
  return auction;
}

export function auctionFault(stakes, facts) {
  let { opening } = facts;
  if (facts.auction) {
    const { status, bidder, contract } = runAuction(stakes, facts.playing, facts.auction);
    if (status !== "won") return t("Finish or remove the auction under Details.");
    if (bidder !== facts.declarer) return t("Someone other than the declarer won the auction.");
    opening = contract;
  }
  if (!opening) return null;
  if (!mayBid(stakes, opening)) return t("These rules do not allow that opening contract. Change it under Details.");
  const cost = facts.trump === opening.trump ? 0 : stakes.rules[facts.trump === "none" ? "no_trump_change" : "trump_change"];
  const bid = opening.bid + cost;
  if (bid > TOP.bid) return t("That change would take the bid above 20.");
  return facts.bid < bid ? t("From that opening contract, the final bid would have to be %(bid)s or more.", { bid }) : null;
}
