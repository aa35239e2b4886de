// Rows of keys, for the pad and its dialogs.

import { classes, h } from "../dom.js";
import { widthOf } from "../words.js";

const LONG = 6;

export function key(label, pressed, onclick, { under, style, ...more } = {}) {
  const attributes = { type: "button", class: classes("key", style, widthOf(label) > LONG && "long"), "aria-pressed": pressed, onclick, ...more };
  return h("button", attributes, h("span", null, label), under != null && h("small", null, under));
}

export const keyRow = (label, keys, style) => h("div", { class: classes("keys", style), role: "group", "aria-label": label }, keys);

export const caption = (label, aside) => h("p", { class: "caption" }, h("b", null, label), aside && h("span", null, aside));

export const captioned = (label, keys, style) => h("div", null, caption(label), keyRow(label, keys, style));

export function playerKeys({ game }, seats, isPressed, onTap) {
  const clockwise = game.order.filter((seat) => seats.includes(seat));
  return clockwise.map((seat) => key(game.players[seat], isPressed(seat), () => onTap(seat), { style: "name" }));
}
