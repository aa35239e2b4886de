// A form that is being sent looks busy, and takes no second tap.

const DOUBLE_TAP_MS = 500;
const GIVE_UP_MS = 10_000; // a page that never loads must not leave its form dead
const LAST_SENT = "last-sent";

const storage = tabStorage();
/** @type {WeakMap<HTMLFormElement, number>} */
const timers = new WeakMap();

function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return null; // the browser is set to store nothing
  }
}

/** @param {HTMLFormElement} form */
const addressOf = (form) => new URL(form.getAttribute("action") ?? "", location.href).href;

/**
 * Buttons are not disabled, since a disabled button's name is left out of what is sent.
 * @param {HTMLFormElement} form
 * @param {number} duration in milliseconds; 0 frees the form
 */
function setBusy(form, duration) {
  clearTimeout(timers.get(form));
  const state = duration > 0 ? "true" : null;
  form.ariaBusy = state;
  for (const button of form.querySelectorAll("button")) button.ariaDisabled = state;
  if (state)
    timers.set(
      form,
      setTimeout(() => setBusy(form, 0), duration),
    );
}

/** @param {unknown} form */
function noteSending(form) {
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  setBusy(form, GIVE_UP_MS);
}

/** @param {HTMLFormElement} form */
function noteTap(form) {
  storage?.setItem(LAST_SENT, JSON.stringify({ address: addressOf(form), at: Date.now() }));
}

// On a quick network the second tap lands on the answer, whose buttons have new keys and may do something else.
function lastTap() {
  const { address, at } = JSON.parse(storage?.getItem(LAST_SENT) ?? "{}");
  return { address, left: Math.min(at + DOUBLE_TAP_MS - Date.now(), DOUBLE_TAP_MS) };
}

function guardNewPage() {
  const { left } = lastTap();
  if (!(left > 0)) return;
  const { style } = document.body;
  style.pointerEvents = "none";
  setTimeout(() => style.removeProperty("pointer-events"), left);
}

// Only the same form, so that a desk can go straight on to the next person's row.
function guardRedrawnForm() {
  const { address, left } = lastTap();
  for (const form of document.forms) if (left > 0 && !form.ariaBusy && addressOf(form) === address) setBusy(form, left);
}

/** @param {Event} event */
function refuseWhileBusy(event) {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.method === "post")) return;
  if (!form.ariaBusy) return noteTap(form);
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("submit", refuseWhileBusy, { capture: true });
addEventListener("submit", (event) => event.defaultPrevented || noteSending(event.target));
addEventListener("htmx:beforeSend", (event) => noteSending(event.target));
addEventListener("htmx:afterRequest", ({ target }) => target instanceof HTMLFormElement && setBusy(target, 0));
addEventListener("htmx:afterSwap", guardRedrawnForm);
addEventListener("pageshow", (event) => {
  if (event.persisted) for (const form of document.forms) setBusy(form, 0); // Back shows the page as it was left
});
guardNewPage();
