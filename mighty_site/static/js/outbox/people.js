// Two phones may give one person different seats. Then this phone's unsent deals move with the people in them.

import { reseated } from "../table/facts.js";
import { tryAgain } from "./resolve.js";
import {
  changesOf,
  draftsOf,
  forget,
  keepDraft,
  keepSnapshot,
  laterThan,
  rewrite,
  snapshotOf,
  unsentChanges,
} from "./store.js";

/**
 * Two phones each seated a newcomer, and it is the same person under two spellings.
 * @param {RefusedChange} change
 */
export function samePerson(change) {
  const seating = change.seating?.map((entry) =>
    entry.seat === change.refusal.seat ? { ...entry, name: undefined } : entry,
  );
  tryAgain(change, { seating });
}

/**
 * They are two people.
 * @param {RefusedChange} change
 */
export function differentPeople(change) {
  moveSeats(change.game, change.game, seatsOfNewcomers(change.game, [change, ...laterThan(change)]));
}

/**
 * The club's roster could not tell who was meant by the name that was typed.
 * @param {RefusedChange} change
 * @param {number} seat
 * @param {string} name
 */
export function callNewcomer(change, seat, name) {
  tryAgain(change, { seating: change.seating?.map((entry) => (entry.seat === seat ? { ...entry, name } : entry)) });
}

/**
 * Another phone started this game first, as `id`. `seats` says where each of this phone's players sits there.
 * @param {Change} change
 * @param {{ id: string, seats: number[] }} started
 */
export function joinGame(change, { id, seats }) {
  forget(change);
  moveSeats(change.game, id, new Map([...seats.entries(), ...seatsOfNewcomers(id, changesOf(change.game))]));
  keepSnapshot({ ...snapshotOf(change.game), became: id });
}

/**
 * Each gets the seat that has their name, or else a free one.
 * @param {string} game
 * @param {Change[]} changes
 */
function seatsOfNewcomers(game, changes) {
  /** @type {string[]} */
  const players = snapshotOf(game).game.players;
  const seated = players.map((name) => name.toLowerCase());
  /** @type {Map<number, number>} */
  const moves = new Map();
  const entries = changes.flatMap(({ seating = [] }) => seating);
  for (const { seat, name } of entries.sort((one, other) => one.seat - other.seat)) {
    if (!name) continue;
    if (!seated.includes(name.toLowerCase())) seated.push(name.toLowerCase());
    moves.set(seat, seated.indexOf(name.toLowerCase()));
  }
  return moves;
}

/**
 * @param {string} from
 * @param {string} to
 * @param {Map<number, number>} moves
 */
function moveSeats(from, to, moves) {
  /** @param {number} seat */
  const move = (seat) => moves.get(seat) ?? seat;
  for (const change of unsentChanges().filter(({ game, follows }) => [game, follows].includes(from))) {
    const moved = { ...change, refusal: undefined };
    if (change.facts) moved.facts = reseated(change.facts, move);
    if (change.seating)
      moved.seating = change.seating.map((/** @type {Seating} */ entry) => ({ ...entry, seat: move(entry.seat) }));
    if (change.clockwise) moved.clockwise = change.clockwise.map(move);
    rewrite({ ...moved, ...(change.follows === from ? { follows: to, seats: change.seats.map(move) } : { game: to }) });
  }
  for (const which of ["next", "fix"]) {
    const draft = draftsOf(from)[which];
    if (draft) keepDraft(to, which, { ...reseated(draft, move), lineUp: draft.lineUp?.map(move) });
  }
}
