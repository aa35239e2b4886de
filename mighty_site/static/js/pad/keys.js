// Rows of keys, for the pad and its dialogs.

import { classes, h } from "../dom.js";
import { ascending } from "../table/turn.js";
import { isRed, SUITS, trumpName } from "../table/words.js";
import { t, widthOf } from "../words.js";

const LONG = 6;

export function key(label, pressed, onclick, { under, style, ...more } = {}) {
  const attributes = { type: "button", class: classes("key", style, widthOf(label) > LONG && "long"), "aria-pressed": pressed, onclick, ...more };
  return h("button", attributes, h("span", null, label), under != null && h("small", null, under));
}

export function suitKey(trump, pressed, onclick, more) {
  const style = classes(SUITS[trump] && "suit", isRed(trump) && "red");
  return key(SUITS[trump] ?? t("NT"), pressed, onclick, { style, "aria-label": trumpName(trump), ...more });
}

export function allowedContracts(stakes) {
  const trumps = Object.keys(stakes.trumps).filter((trump) => stakes.trumps[trump].bids.length);
  return { trumps, bids: ascending(new Set(trumps.flatMap((trump) => stakes.trumps[trump].bids))) };
}

export const keyRow = (label, keys, style) => h("div", { class: classes("keys", style), role: "group", "aria-label": label }, keys);

export const caption = (label, aside) => h("p", { class: "caption" }, h("b", null, label), aside && h("span", null, aside));

export const captioned = (label, keys, style) => h("div", null, caption(label), keyRow(label, keys, style));

export function playerKeys({ game }, seats, isPressed, onTap) {
  const clockwise = game.order.filter((seat) => seats.includes(seat));
  return clockwise.map((seat) => key(game.names[seat], isPressed(seat), () => onTap(seat), { style: "name" }));
}
