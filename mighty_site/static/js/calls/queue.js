// Makes a new call hard for a judge to miss, and keeps the minutes on offer up with the time that a table has lost.

import { ignoreTapsBriefly } from "../dialog.js";
import { stayAwake } from "../awake.js";
import { serverNow } from "../server-time.js";

const BUZZ_MS = [300, 150, 300, 150, 600];
const page = /** @type {HTMLElement} */ (document.querySelector("main"));
const title = document.title;

const unanswered = () => document.getElementById("unanswered")?.dataset.calls?.match(/\d+/g) ?? [];
const buttons = () => [...page.querySelectorAll("form")].map((form) => `${form.action} ${form.offsetTop}`).join(" ");

/** @type {string[]} */
let known = unanswered();
let offered = buttons();

function heedCalls() {
  const calls = unanswered();
  document.title = calls.length ? `(${calls.length}) ${title}` : title;
  if (calls.some((call) => !known.includes(call))) alarm();
  // Whatever moves may put another button under the thumb.
  if (!buttons().startsWith(offered)) ignoreTapsBriefly(page);
  [known, offered] = [calls, buttons()];
}

function alarm() {
  navigator.vibrate?.(BUZZ_MS);
  // An iPhone has no vibration for pages.
  const iterations = matchMedia("(prefers-reduced-motion)").matches ? 1 : 4;
  const frames = { backgroundColor: ["var(--paper)", "var(--loss)", "var(--paper)"] };
  document.body.animate(frames, { duration: 900, iterations });
}

/** @param {HTMLFormElement} form */
function offerMinutes(form) {
  const field = /** @type {HTMLInputElement} */ (form.elements.namedItem("minutes"));
  let offer = field.ariaInvalid ? null : field.value;
  setInterval(() => {
    if (field.value !== offer || document.activeElement === field) return; // the judge has a figure of their own
    offer = String(Math.max(0, Math.ceil((serverNow() - Date.parse(form.dataset.losingSince ?? "")) / 60_000)));
    field.value = offer;
  }, 1000);
}

// A browser lets a page vibrate only once it has been tapped.
function askForATap() {
  const button = document.getElementById("buzz");
  if (!button || !("vibrate" in navigator) || !navigator.maxTouchPoints) return;
  button.hidden = Boolean(navigator.userActivation?.hasBeenActive);
  button.onclick = () => {
    navigator.vibrate(BUZZ_MS);
    button.hidden = true;
  };
}

document.addEventListener("redrawn", heedCalls);
heedCalls();
for (const form of document.forms) if (form.dataset.losingSince) offerMinutes(form);
askForATap();
stayAwake();
