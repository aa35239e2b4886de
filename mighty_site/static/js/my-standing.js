// Pins the reader's row in a tournament's standings, once they have looked for their seat.

import { matches } from "./search.js";
import { soughtName } from "./sought-name.js";

const part = /** @type {HTMLElement} */ (document.querySelector("[data-live]"));
const name = soughtName().trim();

function pin() {
  for (const phase of part.querySelectorAll("section")) {
    const found = [...phase.querySelectorAll(".ladder th > b")].filter((one) => matches(one.textContent?.trim(), name));
    if (found.length === 1) found[0].closest("tr")?.classList.add("mine");
  }
}

if (name) {
  new MutationObserver(pin).observe(part, { childList: true });
  pin();
}
