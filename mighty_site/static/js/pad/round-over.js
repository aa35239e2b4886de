// The way on from a tournament table whose sheet the director has closed.

import { h } from "../dom.js";
import { t } from "../words.js";

// Only a phone that came by the table's link has it.
const card = document.cookie.match(/table_card=([\w-]+)/)?.[1];

/** @param {{ table_number: number }} game */
export function nextAtTable({ table_number: number }) {
  return (
    card && h("a", { class: "main", href: `/table/${card}/?next` }, t("Next game at table %(number)s", { number }))
  );
}

/** @param {{ token: string, game: { table_number: number } }} table */
export function wayOn({ token, game }) {
  const seat = h("a", { class: card ? "link" : "main", href: `/g/${token}/onward/` }, t("Where do I sit?"));
  return h("div", { class: "stack tight way-on" }, seat, nextAtTable(game));
}
