// Narrows a tournament's entrants to those whose name or university fits what is typed.

import { matches } from "./search.js";

const search = document.getElementById("find");
const list = document.getElementById("entrants");

function narrow() {
  const rows = [...list.children];
  for (const row of rows) row.hidden = ![row.dataset.name, row.dataset.team].some((text) => matches(text, search.value));
  list.hidden = rows.every((row) => row.hidden);
  document.getElementById("nobody").hidden = !list.hidden;
}

if (search) {
  search.hidden = false;
  search.addEventListener("input", narrow);
  search.addEventListener("focus", () => search.select()); // the next name in the queue replaces the last
}
