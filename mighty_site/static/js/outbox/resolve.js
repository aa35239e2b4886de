// The ways out of a refusal. Only the scorekeeper ever drops a change.

import { reseated } from "../table/facts.js";
import { changesOf, forget, randomHex, rewrite, snapshotOf, unsentChanges } from "./store.js";

const laterThan = (change) => changesOf(change.game).filter((other) => other.order > change.order);

// The server does not hold a refused deal, so its queued corrections become part of it and there is one thing to ask.
export function foldInto(change) {
  const { status, code } = change.refusal;
  const isUnstored = change.facts && [400, 409].includes(status) && code !== "key_reused";
  for (const later of isUnstored ? laterThan(change).filter(({ key }) => key === change.key) : []) {
    if (later.type === "correct") change = { ...change, facts: later.facts };
    else if (change.type === "add") return drop(change, change.after ?? null);
    else change = { ...change, type: "remove", facts: undefined, refusal: undefined };
    forget(later);
  }
  rewrite(change);
}

// The other phone's deal as it is now, or nothing if it has left the sheet since.
export function rivalOf({ game, refusal }) {
  return snapshotOf(game).game.deals.find((deal) => deal.key === refusal.rival?.key);
}

export const tryAgain = (change, amendments) => rewrite({ ...change, refusal: undefined, ...amendments });

// Deals that were queued behind a dropped one follow `after` instead.
export function drop(change, after = rivalOf(change)?.key ?? change.after) {
  if (change.type === "again") return changesOf(change.game).forEach(forget);
  if (change.type === "add" && after !== change.key) {
    for (const later of laterThan(change)) {
      if (later.key === change.key) forget(later);
      else if (later.after === change.key) rewrite({ ...later, after, number: change.number });
    }
  }
  forget(change);
}

export function replace(change) {
  const { key, version } = rivalOf(change);
  for (const later of laterThan(change)) {
    if (later.after === change.key) rewrite({ ...later, after: key });
    else if (later.key === change.key) rewrite({ ...later, key, version: later.version + version - (change.version ?? 0) });
  }
  tryAgain(change, { type: change.type === "remove" ? "remove" : "correct", key, version });
}

// Puts the deal on the sheet whatever is there: after its rival, or in a game that is over.
export function addAnyway(change) {
  const rival = rivalOf(change);
  const isNew = change.type === "add" && rival?.key !== change.key;
  const key = isNew ? change.key : randomHex(8);
  const after = rival?.key ?? (isNew ? change.after : change.key);
  for (const later of laterThan(change)) {
    if (later.key === change.key) rewrite({ ...later, key, version: later.version - (change.version ?? 0) });
  }
  const number = rival ? rival.number + 1 : (change.number ?? snapshotOf(change.game).game.deals.length + 1);
  tryAgain(change, { type: "add", insert: true, key, after, number, version: undefined });
}

// Two phones each seated a newcomer, and it is the same person under two spellings.
export function samePerson(change) {
  const seating = change.seating.map((entry) => (entry.seat === change.refusal.seat ? { ...entry, name: undefined } : entry));
  tryAgain(change, { seating });
}

// They are two people, so this phone's newcomers move to the free seats, with their deals.
export function differentPeople(change) {
  const { seat: taken, seat_count: free } = change.refusal;
  const move = (seat) => (seat < taken ? seat : seat + free - taken);
  for (const other of unsentChanges().filter(({ game, follows }) => [game, follows].includes(change.game))) {
    const moved = { ...other, refusal: undefined };
    if (other.facts) moved.facts = reseated(other.facts, move);
    if (other.seating) moved.seating = other.seating.map((entry) => ({ ...entry, seat: move(entry.seat) }));
    if (other.follows === change.game) moved.seats = other.seats.map(move);
    rewrite(moved);
  }
}
