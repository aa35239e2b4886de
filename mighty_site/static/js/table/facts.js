// The facts of a deal, in the API's own shape.

import { ascending } from "./turn.js";

const FIELDS = {
  played: ["declarer", "bid", "trump", "friend", "solo", "points", "dealer", "call", "opening", "auction", "record"],
  misdeal: ["caller"],
  scores: ["scores"],
};

// Every field is spelled out, so that a correction also clears what it leaves empty.
export function factsOf(deal) {
  const own = FIELDS[deal.kind].map((field) => [field, deal[field] ?? null]);
  return { kind: deal.kind, playing: deal.playing, note: deal.note ?? "", ...Object.fromEntries(own) };
}

export const sameFacts = (one, other) => JSON.stringify(factsOf(one)) === JSON.stringify(factsOf(other));

export function reseated(facts, move) {
  const seats = ["declarer", "friend", "dealer", "caller"].filter((field) => facts[field] != null);
  const moved = Object.fromEntries(seats.map((field) => [field, move(facts[field])]));
  if (facts.auction) moved.auction = facts.auction.map((turn) => ({ ...turn, seat: move(turn.seat) }));
  if (facts.record) moved.record = { ...facts.record, clockwise: facts.record.clockwise.map(move) };
  return { ...facts, ...moved, playing: facts.playing && ascending(facts.playing.map(move)) };
}

export const NAME_LIMIT = 60;
export const NOTE_LIMIT = 200;

// As the server tidies text, less what it would refuse.
export const tidy = (text) => text.replace(/[\s\p{Cc}]+/gu, " ").replace(/\p{Cs}/gu, "").trim().normalize("NFC");
