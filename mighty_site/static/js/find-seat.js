// "Where do I sit?" The search box stands outside the live part, so an update disturbs neither it nor its keyboard.

import { matches } from "./search.js";
import { keepSoughtName, soughtName } from "./sought-name.js";

const box = document.getElementById("find-seat");
const part = document.querySelector("[data-live]");

function filter() {
  const query = part.querySelector(".opening") ? "" : box.value.trim(); // the invitation has no search box
  for (const row of part.querySelectorAll("[data-name]")) {
    const found = Boolean(query) && matches(row.dataset.name, query);
    row.classList.toggle("found", found);
    // At a table, the others are who you play with.
    row.hidden = Boolean(query && !found && row.closest("[data-others]"));
  }
  for (const card of part.querySelectorAll("[data-table], [data-others]")) {
    card.hidden = Boolean(query) && !card.querySelector(".found");
  }
  const found = part.querySelectorAll(".found");
  const mine = found.length === 1 && found[0].closest("[data-table]");
  for (const head of part.querySelectorAll("[data-table] > header")) head.classList.toggle("felt", head.parentElement === mine);
  document.getElementById("nobody").hidden = !query || found.length > 0;
}

box.value = soughtName();
box.addEventListener("input", () => {
  keepSoughtName(box.value);
  filter();
});
box.parentElement.hidden = false;
new MutationObserver(filter).observe(part, { childList: true });
filter();
