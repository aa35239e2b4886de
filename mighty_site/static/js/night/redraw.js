// Brings the parts of a page that are marked `data-redraw` up to date from a newer copy of the page.

import { show } from "../dom.js";

const PATIENCE_MS = 10_000;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Requests go one at a time, so that an older answer never replaces a newer one.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export function fetchPage(address, options) {
  const answer = queue.then(async () => {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    try {
      const response = await fetch(address, { cache: "no-store", signal: patience.signal, ...options });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      // A Wi-Fi's sign-in page answers too.
      if (response.status >= 500 || !page.getElementById("words")) throw new Error("The site did not answer.");
      return { response, page };
    } finally {
      clearTimeout(timer);
    }
  });
  queue = answer.catch(() => {});
  return answer;
}

/** @returns {NodeListOf<HTMLInputElement>} */
export const tickBoxes = () => document.querySelectorAll("[data-redraw] [type=checkbox]");

/**
 * Fields for typing stand outside these parts. A tick stays with its person, even if the rows have shifted.
 * @param {Document} page
 */
export function redraw(page) {
  const ticked = new Set([...tickBoxes()].filter((box) => box.checked).map((box) => box.value));
  for (const part of document.querySelectorAll("[data-redraw]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) show(part, [...fresh.childNodes]);
  }
  for (const box of tickBoxes()) box.checked = ticked.has(box.value);
  document.querySelector("[data-find-person]")?.dispatchEvent(new Event("input")); // which narrows the list again
  document.dispatchEvent(new CustomEvent("redrawn", { detail: page }));
}
