/** Keeps the screen on. The lock is lost whenever the page is hidden, so it is asked for again. */
export function stayAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}
