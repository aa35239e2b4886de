// "Where do I sit?" The search box stands outside the live part, so an update disturbs neither it nor its keyboard.

import { matches } from "./search.js";

const box = document.getElementById("find-seat");
const part = document.querySelector("[data-live]");
const KEY = `seat:${location.pathname}`;

function filter() {
  const query = box.value.trim();
  for (const row of part.querySelectorAll("[data-name]")) {
    const found = Boolean(query) && matches(row.dataset.name, query);
    row.classList.toggle("found", found);
    // At a table, the others are who you play with.
    row.hidden = Boolean(query && !found && row.closest("[data-others]"));
  }
  for (const card of part.querySelectorAll("[data-table], [data-others]")) {
    card.hidden = Boolean(query) && !card.querySelector(".found");
  }
  document.getElementById("nobody").hidden = !query || Boolean(part.querySelector(".found"));
}

// A browser may refuse storage; the search then works without being remembered.
function ifAllowed(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

box.value = ifAllowed((storage) => storage.getItem(KEY)) ?? "";
box.addEventListener("input", () => {
  ifAllowed((storage) => storage.setItem(KEY, box.value));
  filter();
});
box.parentElement.hidden = false;
new MutationObserver(filter).observe(part, { childList: true });
filter();
