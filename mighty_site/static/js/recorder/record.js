// A record as it grows card by card, and whether it fits the result.

import { t } from "../words.js";
import { HANDS, JOKER, replay } from "./play.js";

const withLast = (record, last) => ({ ...record, tricks: [...record.tricks.slice(0, -1), last] });

export const answered = (record, answer) => withLast(record, { ...record.tricks.at(-1), ...answer });

// `ripper_called` is null until the scorekeeper has said. Nobody is asked once the joker has gone.
export function withCard({ rules, trumps }, { record, trump }, card) {
  const { tricks } = record;
  const last = tricks.at(-1);
  if (last?.cards.length < HANDS) return withLast(record, { ...last, cards: [...last.cards, card] });
  const mayCall = rules.ripper === "on_call" && card === trumps[trump].ripper && last && !tricks.some(({ cards }) => cards.includes(JOKER));
  return { ...record, tricks: [...tricks, { cards: [card], joker_suit: null, ripper_called: mayCall ? null : false }] };
}

export function withoutLastCard(record) {
  const last = record.tricks.at(-1);
  const shorter = last.cards.length > 1 ? withLast(record, { ...last, cards: last.cards.slice(0, -1) }) : { ...record, tricks: record.tricks.slice(0, -1) };
  return { ...shorter, ruling: "" };
}

export const fitsLineUp = ({ record, playing }) => playing.length === HANDS && playing.every((seat) => record.clockwise.includes(seat));

export const callIsKnown = ({ call, friend }) => Boolean(call) && (call !== "player" || friend != null);

// As the engine's play_checks.py. After an illegal play, the ruling decides the result and the tricks do not.
export function recordFault(stakes, facts) {
  if (!facts.record) return null;
  const found = fitsLineUp(facts) && callIsKnown(facts) && replay(stakes, facts);
  if (!found?.finished) return t("Finish or remove the recording under Details.");
  if (found.illegal.length) return facts.record.ruling ? null : t("A card was not allowed. Give a ruling in the recorder, under Details.");
  const agrees = ["friend", "solo", "points"].every((field) => found[field] === facts[field]);
  return agrees ? null : t("The recorded tricks give another result. Open the recorder under Details.");
}
