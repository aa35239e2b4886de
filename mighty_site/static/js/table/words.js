// Deals, put into words.

import { classes, h } from "../dom.js";
import { shortNames } from "../names.js";
import { signed, t, tone, widthOf } from "../words.js";

export const SUITS = { spades: "♠", diamonds: "♦", hearts: "♥", clubs: "♣" };
const SUIT_OF = { S: "spades", D: "diamonds", H: "hearts", C: "clubs" };

export const suitOf = (card) => SUIT_OF[card[0]];
export const face = (card) => SUITS[suitOf(card)] + card.slice(1);
export const isRed = (suit) => suit === "diamonds" || suit === "hearts";

export function trumpName(trump) {
  const names = { spades: t("Spades"), diamonds: t("Diamonds"), hearts: t("Hearts"), clubs: t("Clubs") };
  return names[trump] ?? t("No trump");
}

export const contractWords = ({ bid, trump }) => (trump === "none" ? t("%(bid)s NT", { bid }) : bid + SUITS[trump]);

export function dealWords(facts, names) {
  if (facts.kind === "scores") return t("Agreed scores");
  if (facts.kind === "misdeal") {
    return facts.caller == null ? t("Misdeal") : t("Misdeal, called by %(name)s", { name: names[facts.caller] });
  }
  const alone = facts.solo === "secret" ? t("own card") : t("no friend");
  return t("%(declarer)s %(contract)s, %(side)s, took %(points)s", {
    declarer: names[facts.declarer],
    contract: contractWords(facts),
    side: facts.friend == null ? alone : t("with %(friend)s", { friend: names[facts.friend] }),
    points: facts.points,
  });
}

// Each player's score in one deal, clockwise.
export function shares(game, scores) {
  const seats = game.order.filter((seat) => scores[seat] != null);
  const crowded = widthOf(seats.map((seat) => game.names[seat] + signed(scores[seat])).join("")) > 36;
  const names = crowded ? shortNames(game.names, 9) : game.names;
  const share = (seat) => [h("span", null, names[seat]), h("b", { class: tone(scores[seat]) }, signed(scores[seat]))];
  return h("div", { class: classes("shares", crowded && "stacked") }, seats.map((seat) => h("div", null, share(seat))));
}
