// Sends a form that starts a game without leaving its page. With no signal the browser would put its own error page
// in the form's place, and on plain HTTP there is no way back from that.

import { h } from "./dom.js";
import { randomHex } from "./outbox/store.js";
import { t } from "./words.js";

const PATIENCE_MS = 10_000;

const form = /** @type {HTMLFormElement} */ (document.querySelector("[data-start]"));
const button = /** @type {HTMLButtonElement} */ (form.querySelector("button.main"));
const once = /** @type {HTMLInputElement} */ (form.elements.namedItem("once"));
const notice = h("p", { class: "notice bad", role: "alert" });

// The service worker shows one copy of the front page many times, and its one-time key would bring the last game back.
if (navigator.serviceWorker?.controller) once.value = randomHex(16);

/** @param {string} words */
function stay(words) {
  button.disabled = false;
  notice.textContent = words;
  button.before(notice);
  form.scrollIntoView({ block: "end" });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  button.disabled = true;
  notice.remove();
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const answer = await fetch(form.action, { method: "POST", body, signal: giveUp.signal }).catch(() => null);
  if (!answer) stay(t("No connection, and a new game needs one. What you entered is still here."));
  else if (answer.status >= 500) stay(t("The server failed. What you entered is still here. Try again in a moment."));
  else if (answer.redirected) {
    once.value = randomHex(16); // the game has arrived, so whoever comes Back to this form wants another
    location.assign(answer.url);
  } else form.submit(); // it was refused and changed nothing, so it is sent again for the browser to show why
});

window.addEventListener("pageshow", () => {
  button.disabled = false;
});
