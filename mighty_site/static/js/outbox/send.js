// Sends the outbox, in order, from whichever page is open. Every request is safe to repeat.

import { sameFacts } from "../table/facts.js";
import { call, refresh } from "./api.js";
import { foldInto } from "./resolve.js";
import { changes, current, forget, onChange, rewrite, unsentChanges } from "./store.js";

const REQUESTS = {
  add: ({ key, facts, after, number, insert }) => ["POST", "deals/", { ...facts, key, after, number, insert }],
  correct: ({ key, facts, version }) => ["PATCH", `deals/${key}/`, { ...facts, version }],
  remove: ({ key, version }) => ["DELETE", `deals/${key}/?version=${version}`],
  end: () => ["POST", "end/"],
  reopen: ({ length }) => ["POST", "reopen/", { length }],
  seat: ({ seating }) => ["PUT", "seating/", { seating }],
  again({ game, token, seats, length, dealer, at }) {
    return ["POST", "again/", { id: game, token, seats, length, first_dealer: dealer, started_at: at }];
  },
  start({ game, token, players, rules, length, dealer }) {
    return ["POST", null, { id: game, token, players, rules, length, first_dealer: dealer }];
  },
};

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const begins = ({ type }) => type === "again" || type === "start";

let sending = false;
let retry = null;
let failures = 0;

export function keepSending() {
  onChange(() => retry ?? sendNow());
  window.addEventListener("online", sendNow);
  document.addEventListener("visibilitychange", sendNow);
  sendNow();
}

export async function sendNow() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  retry = null;
  try {
    for (let step; (step = nextStep()); ) await step();
    failures = 0;
  } catch {
    retry = setTimeout(sendNow, Math.min(500 * 2 ** failures++, 6000) * (0.5 + Math.random() / 2));
  } finally {
    sending = false;
  }
}

function nextStep() {
  const change = nextChange();
  if (change) return () => send(change);
  const sent = changes().filter((change) => change.sent);
  if (sent.length) return () => settle(sent.filter(({ game }) => game === sent[0].game));
}

// A refusal holds up its own game only, and the next game if that needs the people who are waiting to be seated.
function nextChange() {
  const held = new Set();
  const unseated = new Set();
  return unsentChanges().find((change) => {
    if (!change.refusal && !held.has(change.game) && !unseated.has(change.follows)) return true;
    held.add(change.game);
    if (change.type === "seat" || begins(change)) unseated.add(change.game);
  });
}

async function send(change) {
  const { revision, refusal } = await call(change.follows ?? change.game, ...REQUESTS[change.type](change));
  if (refusal && !begins(change)) await refresh(change.game);
  // Another tab may have dealt with it meanwhile.
  if (JSON.stringify(current(change)) !== JSON.stringify(change)) return;
  if (!refusal) {
    rewrite({ ...change, sent: revision });
    // The page's cookie is what lists a game on the home page.
    if (begins(change)) await Promise.race([fetch(`/g/${change.token}/`).catch(() => {}), pause(3000)]);
  } else if (change.type === "correct" && refusal.rival && sameFacts(refusal.rival, change.facts)) {
    forget(change); // its own first try, whose reply was lost
  } else {
    foldInto({ ...change, refusal });
  }
}

async function settle(sent) {
  await refresh(sent[0].game);
  sent.forEach(forget);
}
