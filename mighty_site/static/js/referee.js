// "Ask the referee" on a slow line. A key's link knows only the taps that were answered when it was drawn, so the taps
// made since are sent along with each new one. Without this script the links still work, one at a time.

import { show } from "./dom.js";

/** @type {{ referee: HTMLElement | null, taps: (string | undefined)[], failed: boolean }} */
let waiting = { referee: null, taps: [], failed: false };

/** @param {Event} [event] */
function ask(event) {
  const { referee, taps } = waiting;
  if (!referee) return;
  const address = referee.dataset.answered + taps.map((tap) => `&tap=${tap}`).join("");
  waiting.failed = false;
  htmx.ajax("GET", address, { source: referee, event }).catch(() => {});
}

document.addEventListener("click", (event) => {
  /** @type {HTMLAnchorElement | null} */
  const key = /** @type {Element} */ (event.target).closest("#referee [data-tap]");
  if (!key || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const referee = /** @type {HTMLElement} */ (key.closest("#referee"));
  if (waiting.referee !== referee) waiting = { referee, taps: [], failed: false };
  // A card that looks used may have been freed by a tap that is still waiting.
  if (!key.href && !waiting.taps.length) return;
  const isRetry = waiting.failed && waiting.taps.at(-1) === key.dataset.tap;
  if (!isRetry) waiting.taps.push(key.dataset.tap);
  key.classList.add("waiting");
  ask(event);
});

// The keys are updated and not replaced, so that one which is under a finger still gets its tap.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== waiting.referee) return;
  const answer = new DOMParser().parseFromString(detail.serverResponse, "text/html").getElementById("referee");
  waiting.failed = !answer;
  if (!answer) return;
  detail.shouldSwap = false;
  waiting.taps = [];
  detail.target.dataset.answered = answer.dataset.answered;
  show(detail.target, [...answer.childNodes]);
});

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, ({ target }) => {
    waiting.failed ||= target === waiting.referee;
  });
}
window.addEventListener("online", () => waiting.failed && ask());
