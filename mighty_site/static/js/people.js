// Seats a club's players in the order in which they are tapped, and adds guests.

import { h, show } from "./dom.js";
import { matches } from "./search.js";
import { tidy } from "./table/facts.js";
import { t } from "./words.js";

const form = document.querySelector("[data-people]");
const search = form.querySelector("[type=search]");
const addGuest = form.querySelector("[data-add-guest]");
const list = form.querySelector(".people");
const seats = form.appendChild(h("div", { hidden: true }));

const boxes = () => [...list.querySelectorAll("input")];
const nameOf = (box) => box.nextElementSibling.textContent;
const seatOf = (box) => Number(box.nextElementSibling.dataset.seat ?? Infinity);
let seated = boxes().filter((box) => box.checked).sort((one, other) => seatOf(one) - seatOf(other));

function draw() {
  const typed = tidy(search.value);
  for (const box of boxes()) {
    box.parentElement.hidden = !matches(nameOf(box), typed);
    if (box.checked) box.nextElementSibling.dataset.seat = seated.indexOf(box) + 1;
    else delete box.nextElementSibling.dataset.seat;
  }
  addGuest.hidden = !typed || boxes().some((box) => nameOf(box).toLowerCase() === typed.toLowerCase());
  show(seats, seated.map(({ value }) => h("input", { type: "hidden", name: "seat", value })));
  const hint = boxes().length ? "" : t("Nobody is on the roster yet. Type each name above.");
  form.querySelector("[data-seated]").textContent = seated.map(nameOf).join(" → ") || hint;
}

list.addEventListener("change", ({ target }) => {
  seated = target.checked ? [...seated, target] : seated.filter((box) => box !== target);
  search.value = "";
  draw();
});

addGuest.addEventListener("click", () => {
  const name = tidy(search.value);
  const box = h("input", { type: "checkbox", name: "player", value: `guest:${name}` });
  list.prepend(h("label", null, box, h("span", null, h("span", { class: "face hue-2", "data-initials": "+", "aria-hidden": "true" }), name)));
  box.click();
});

search.addEventListener("input", draw);
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const found = boxes().filter((box) => !box.parentElement.hidden && !box.checked);
  if (search.value && found.length === 1) found[0].click();
});

search.removeAttribute("name"); // without this script it lists guests; with it, it only searches
draw();
