// The server's time. How far this device is from it is stored, for a pad that is reopened with no signal.

const STORED = "mighty-clock";
const JUMP_MS = 1000;
const RETRY_MS = 5000;
const TRUSTED_MS = 600_000;

let offset = 0;
let known = false;
let origin = Date.now() - performance.now(); // moves when the device sleeps, or its clock is set
let askAt = 0;

try {
  const stored = localStorage.getItem(STORED);
  [offset, known] = [Number(stored) || 0, stored !== null];
} catch {}

/** @param {number} found */
function keep(found) {
  offset = found;
  try {
    localStorage.setItem(STORED, String(found));
  } catch {}
}

function stopWaiting() {
  known = true;
}

async function ask() {
  const [sent, before] = [Date.now(), origin];
  askAt = performance.now() + RETRY_MS;
  setTimeout(stopWaiting, JUMP_MS);
  const { now } = await (await fetch("/time", { cache: "no-store" })).json();
  if (!Number.isFinite(now) || origin !== before) return;
  const [least, most] = [now - Date.now(), now - sent];
  // A slow answer is vague, so it replaces only an offset that it rules out.
  keep(offset < least || offset > most ? (least + most) / 2 : offset);
  if (most - least < JUMP_MS) askAt = performance.now() + TRUSTED_MS;
}

/** Like `Date.now()`. It checks with the server now and then, so call it each time rather than keeping its result. */
export function serverNow() {
  const jump = Date.now() - performance.now() - origin;
  if (Math.abs(jump) > JUMP_MS) {
    // A jump forward may be sleep, which is time that did pass. A jump back can only be the clock being set.
    if (jump < 0) keep(offset - jump);
    [origin, askAt] = [origin + jump, 0];
  }
  if (performance.now() >= askAt && !document.hidden) ask().then(stopWaiting, stopWaiting);
  return Date.now() + offset;
}

/** For the moment in which a device waits for its first answer. */
export const isFindingTheTime = () => !known;
