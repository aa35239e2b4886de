// Narrows a club's people to those whose name or account fits what is typed.

import { matches } from "./search.js";

const search = document.querySelector("[data-find-person]");

/** @param {string} selector */
const all = (selector) => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

/** @param {string} typed */
function narrow(typed) {
  for (const row of all("[data-name]")) {
    row.hidden = ![row.dataset.name, row.dataset.account].some((text) => text && matches(text, typed));
  }
  for (const group of all("[data-group]")) group.hidden = !group.querySelector("[data-name]:not([hidden])");
  for (const note of all("[data-nobody]")) note.hidden = all("[data-group]:not([hidden])").length > 0;
}

if (search instanceof HTMLInputElement) {
  search.hidden = false;
  search.addEventListener("input", () => narrow(search.value));
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (!event.isComposing) search.blur(); // puts a phone's keyboard away, which covers what was found
  });
  addEventListener("pageshow", () => narrow(search.value)); // Back brings back what was typed
}
