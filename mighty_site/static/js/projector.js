// Turns the projector's pages. The count is kept here, so that a live update does not send it back to the first.

const PAGE_MS = 8000;
const part = document.querySelector("[data-live]");
let turns = 0;

function showPages() {
  for (const { children } of part.querySelectorAll("[data-pages]")) {
    [...children].forEach((page, index) => (page.hidden = index !== turns % children.length));
  }
}

setInterval(() => {
  turns += 1;
  showPages();
}, PAGE_MS);
new MutationObserver(showPages).observe(part, { childList: true });

// Nobody touches this laptop, so it would go to sleep. The lock is lost whenever the page is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
