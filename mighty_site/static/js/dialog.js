// The one dialog of a page.

import { h, link, show } from "./dom.js";
import { t } from "./words.js";

const dialog = document.body.appendChild(h("dialog", { "aria-labelledby": "dialog-title" }));
let current = null;

dialog.addEventListener("click", (event) => event.target === dialog && !dialog.matches(".arriving") && closeDialog());

// `content` is called again by `redrawDialog`. When it returns nothing, there is nothing left to ask.
export function openDialog(title, content) {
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

export function ignoreTapsBriefly() {
  dialog.classList.add("arriving");
  setTimeout(() => dialog.classList.remove("arriving"), 500);
}

export const dialogIsOpen = () => dialog.open;

function draw() {
  const content = current.content();
  if (!content) return closeDialog();
  const bar = h("div", { class: "bar" }, h("h2", { id: "dialog-title" }, current.title), link(t("Close"), closeDialog));
  show(dialog, h("div", { class: "stack" }, bar, content));
}
