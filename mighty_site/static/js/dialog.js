// The one dialog of a page.

import { h, link, show } from "./dom.js";
import { t } from "./words.js";

const dialog = document.body.appendChild(h("dialog", { "aria-labelledby": "dialog-title" }));
let current = null;

dialog.addEventListener("click", (event) => event.target === dialog && closeDialog());

// `content` is called again by `redrawDialog`. When it returns nothing, there is nothing left to ask.
export function openDialog(title, content) {
  if (dialog.open) ignoreTapsBriefly();
  current = { title, content };
  dialog.replaceChildren();
  draw();
  if (current && !dialog.open) dialog.showModal();
}

export function redrawDialog() {
  if (dialog.open) draw();
}

export function closeDialog() {
  current = null;
  dialog.close();
}

const DOUBLE_TAP_MS = 600;
const timers = new Map();

// For when `element` changes under a finger: the second half of a double tap was meant for what was there before.
export function ignoreTapsBriefly(element = dialog) {
  element.classList.add("arriving");
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(() => element.classList.remove("arriving"), DOUBLE_TAP_MS));
}

// A key press makes a click too, which `pointer-events` does not stop.
function ignore(event) {
  if (!event.target.closest?.(".arriving")) return;
  event.preventDefault();
  event.stopPropagation();
}

window.addEventListener("click", ignore, { capture: true });

export const dialogIsOpen = () => dialog.open;

function draw() {
  const content = current.content();
  if (!content) return closeDialog();
  const bar = h("div", { class: "bar" }, h("h2", { id: "dialog-title" }, current.title), link(t("Close"), closeDialog));
  show(dialog, h("div", { class: "stack" }, bar, content));
}
