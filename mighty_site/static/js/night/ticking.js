// Checks people in without leaving the list, so that the host keeps their place and their ticks, even with no signal.

import { show, toast } from "../dom.js";
import { t } from "../words.js";
import "./guest.js";
import { fetchPage, redraw, tickBoxes } from "./redraw.js";

const search = /** @type {HTMLInputElement} */ (document.querySelector("[data-find-person]"));
const problems = /** @type {HTMLElement} */ (document.getElementById("problems"));
/** @type {Set<string>} */
const underWay = new Set();

function countTicks() {
  const count = [...tickBoxes()].filter((box) => box.checked).length;
  for (const place of document.querySelectorAll("[data-ticked]")) place.textContent = count ? `(${count})` : "";
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
async function send(form, button) {
  const body = new FormData(form);
  if (button?.name) body.set(button.name, button.value);
  const sought = search.value;
  const { response, page } = await fetchPage(form.action, { method: "POST", body });
  if (new URL(response.url).pathname !== location.pathname) return location.assign(response.url);

  const found = page.getElementById("problems") ?? page.querySelector("main p");
  const said = found?.textContent?.trim();
  show(problems, found?.id ? [...found.childNodes] : []);
  if (said) toast(said); // the top of the page may be out of sight
  if (response.ok && search.value === sought) search.value = "";
  if (response.ok && body.has("name")) {
    const field = /** @type {HTMLInputElement} */ (form.elements.namedItem("name"));
    if (field.value === body.get("name")) field.value = "";
    toast(t("%(name)s is checked in.", { name: body.get("name") }));
  }
  redraw(page);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.matches("[data-ticking]"))) return;
  event.preventDefault();
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const tap = `${form.id} ${button?.value}`;
  if (underWay.has(tap)) return;
  underWay.add(tap);
  button?.setAttribute("aria-busy", "true");
  await send(form, button).catch(() => toast(t("No connection. Try again when there is one.")));
  button?.removeAttribute("aria-busy");
  underWay.delete(tap);
});

for (const name of ["change", "redrawn"]) document.addEventListener(name, countTicks);
addEventListener("pageshow", countTicks);
