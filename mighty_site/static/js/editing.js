// Tells an edit form's view which fields were touched. Back shows a form as it was before its own save, so a value that
// is put back would otherwise pass for one that was left alone.

import { randomHex } from "./outbox/store.js";

addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  const [opened, once] = ["opened", "once"].map((name) => field.form?.elements.namedItem(name));
  if (!(opened instanceof HTMLInputElement && once instanceof HTMLInputElement)) return;
  const state = JSON.parse(opened.value);
  opened.value = JSON.stringify({ ...state, "*": [...new Set([...(state["*"] ?? []), field.name])] });
  once.value = randomHex(16); // an edit that repeats an earlier one is still a new write
});
