// The ways out of a refusal. Only the scorekeeper ever drops a change.

import { reseated } from "../table/facts.js";
import { changesOf, draftsOf, forget, keepDraft, randomHex, rewrite, snapshotOf, unsentChanges } from "./store.js";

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

// What was queued or half entered behind a deal that will not be stored follows the deal `after` instead.
function repoint(change, after) {
  const moved = (place) => (place?.after === change.key ? { ...place, after, number: change.number ?? place.number } : place);
  for (const later of laterThan(change)) if (later.after === change.key) rewrite(moved(later));
  for (const [which, draft] of Object.entries(draftsOf(change.game))) {
    if (draft?.place) keepDraft(change.game, which, { ...draft, place: moved(draft.place) });
  }
}

// A correction that is still on the keys was begun from a version that the server never had.
function abandonCorrection({ game, key }) {
  if (key && draftsOf(game).fix?.key === key) keepDraft(game, "fix", null);
}

export function drop(change, after = rivalOf(change)?.key ?? change.after) {
  if (change.type === "again" || change.type === "start") return changesOf(change.game).forEach(forget);
  if (change.type === "add" && after !== change.key) {
    repoint(change, after);
    for (const later of laterThan(change)) if (later.key === change.key) forget(later);
  }
  abandonCorrection(change);
  forget(change);
}

export function replace(change) {
  const { key, version } = rivalOf(change);
  repoint(change, key);
  for (const later of laterThan(change)) {
    if (later.key === change.key) rewrite({ ...later, key, version: later.version + version - (change.version ?? 0) });
  }
  abandonCorrection(change);
  tryAgain(change, { type: change.type === "remove" ? "remove" : "correct", key, version });
}

const NO_PLACE = ["unknown_deal", "not_next_row", "deal_not_found"];

export const canAddAnyway = ({ facts, refusal }) => facts && ["game_over", "deal_removed", ...NO_PLACE].includes(refusal.code);

// Puts the deal on the sheet whatever is there: after its rival, or in a game that is over.
export function addAnyway(change) {
  const rival = rivalOf(change);
  const isNew = change.type === "add" && rival?.key !== change.key;
  const key = isNew ? change.key : randomHex(8);
  const { deals } = snapshotOf(change.game).game;
  const atTheEnd = NO_PLACE.includes(change.refusal.code);
  const after = atTheEnd ? null : (rival?.key ?? (isNew ? change.after : change.key));
  for (const later of laterThan(change)) {
    if (later.key === change.key) rewrite({ ...later, key, version: later.version - (change.version ?? 0) });
  }
  const number = rival ? rival.number + 1 : (!atTheEnd && change.number) || deals.length + 1;
  if (!isNew) abandonCorrection(change);
  tryAgain(change, { type: "add", insert: true, key, after, number, version: undefined });
}

// Two phones each seated a newcomer, and it is the same person under two spellings.
export function samePerson(change) {
  const seating = change.seating.map((entry) => (entry.seat === change.refusal.seat ? { ...entry, name: undefined } : entry));
  tryAgain(change, { seating });
}

// They are two people, so this phone's newcomers move, with their deals, to the seat of their name or a free one.
export function differentPeople(change) {
  const seated = snapshotOf(change.game).game.players.map((name) => name.toLowerCase());
  const moves = new Map();
  const entries = [change, ...laterThan(change)].flatMap(({ seating = [] }) => seating);
  for (const { seat, name } of entries.filter(({ name }) => name).sort((one, other) => one.seat - other.seat)) {
    if (!seated.includes(name.toLowerCase())) seated.push(name.toLowerCase());
    moves.set(seat, seated.indexOf(name.toLowerCase()));
  }
  const move = (seat) => moves.get(seat) ?? seat;
  for (const other of unsentChanges().filter(({ game, follows }) => [game, follows].includes(change.game))) {
    const moved = { ...other, refusal: undefined };
    if (other.facts) moved.facts = reseated(other.facts, move);
    if (other.seating) moved.seating = other.seating.map((entry) => ({ ...entry, seat: move(entry.seat) }));
    if (other.follows === change.game) moved.seats = other.seats.map(move);
    rewrite(moved);
  }
}

// The game that it was to follow is gone.
export function startAlone(change) {
  const { players, rules } = snapshotOf(change.game).game;
  tryAgain(change, { type: "start", follows: undefined, players, rules });
}
