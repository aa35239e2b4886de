// "Go back" returns to the page of this site that the reader came from. Only the browser knows it: that may be the
// scorekeeper's link, which must not be in this page or its address. Anyone else follows the button's own link.

const KEY = `came-from:${location.pathname}`;
const referrer = document.referrer.startsWith(`${location.origin}/`) ? new URL(document.referrer) : null;
const cameDirectly = referrer?.pathname !== location.pathname; // and not by changing the language or the theme
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const isArriving = navigation?.type === "navigate";

if (isArriving && cameDirectly) {
  sessionStorage.setItem(KEY, JSON.stringify(referrer && { address: referrer.href, newTab: history.length === 1 }));
}

document.querySelector("[data-back]")?.addEventListener("click", (event) => {
  const from = referrer && JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  if (!from) return;
  event.preventDefault();
  if (from.newTab) window.close(); // which uncovers the table as it was left, even with no signal
  if (window.closed) return;
  if (cameDirectly && !from.newTab) history.back();
  else location.assign(from.address);
});
