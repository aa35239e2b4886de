// Pins the reader's row in a series' standings, once they have looked for their name.

import { matches } from "./search.js";
import { keepSoughtName, soughtName } from "./sought-name.js";

const search = document.querySelector("[data-find-person]");
const rows = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#players [data-name]"))];

/**
 * A search that fits several people, or nobody, leaves the pin where it is.
 * @param {string} name
 */
function pin(name) {
  const found = name.trim() ? rows.filter((row) => matches(row.dataset.name, name)) : [];
  if (found.length !== 1) return;
  for (const row of rows) row.classList.toggle("mine", row === found[0]);
  keepSoughtName(name);
}

if (search instanceof HTMLInputElement) {
  search.addEventListener("input", () => pin(search.value));
  pin(soughtName());
}
