// A table's link with no game at it. The page asks again whenever a round begins or ends.

import { follow } from "./live.js";

const { turn, stream = "" } = /** @type {HTMLElement} */ (document.querySelector("[data-turn]")).dataset;
const notice = /** @type {HTMLElement} */ (document.getElementById("no-signal"));

/** @param {string} now */
function onEvent(now) {
  if (now === turn) return;
  stop();
  location.reload();
}

/** @param {"live" | "stale" | "gone"} state */
function onState(state) {
  notice.hidden = state !== "stale";
  if (state === "gone") onEvent(state);
}

const stop = follow(stream, onEvent, onState);
