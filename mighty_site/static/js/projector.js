// Turns the projector's pages. The count is kept here, so that a live update does not send it back to the first.

import { stayAwake } from "./awake.js";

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
new MutationObserver(() => {
  showPages();
  fitNotice();
}).observe(part, { childList: true });

// A notice is as large as its band allows.
function fitNotice() {
  const words = part.querySelector(".wall-notice.posted p");
  if (!words) return;
  for (let size = 2.8; size > 0.5; size -= 0.1) {
    words.style.fontSize = `${size}em`;
    if (words.offsetHeight <= words.parentElement.clientHeight) return;
  }
}

window.addEventListener("resize", fitNotice);
fitNotice();
stayAwake(); // nobody touches this laptop, so it would go to sleep
