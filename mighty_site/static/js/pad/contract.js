// Tells watchers which contract is being played. It is only news, so it bypasses the outbox and may be lost.

import { call } from "../outbox/api.js";
import { draftsOf, keepDraft } from "../outbox/store.js";
import { mayBid } from "../table/auction.js";
import { entryOf } from "./draft.js";

// Long enough that a deal entered after the play, in one go, sends nothing.
const PAUSE_MS = 1500;

let timer;
let latest;
let busy = false;

export function shareContract(table) {
  latest = table;
  clearTimeout(timer);
  timer = setTimeout(send, PAUSE_MS);
}

// `shared` is what this phone last told the server, so a phone only ever takes back its own news.
async function send() {
  const table = latest;
  const { id, locked } = table.game;
  const { mode, overtaken, facts } = entryOf(table);
  if (busy || mode !== "next" || overtaken || locked || table.over || table.isAhead || !table.onServer) return;
  const { declarer, bid, trump, points } = facts;
  const number = table.rows.length + 1;
  const wanted = declarer != null && trump && mayBid(table.stakes, facts) ? { number, declarer, bid, trump } : null;
  const { shared } = draftsOf(id);
  const told = shared?.number === number ? shared : null;
  if (JSON.stringify(wanted) === JSON.stringify(told) || (!told && points != null)) return;
  busy = true;
  try {
    await (wanted ? call(id, "PUT", "contract/", wanted) : call(id, "DELETE", `contract/?number=${number}`));
    keepDraft(id, "shared", wanted);
  } catch {
    // The next tap, or the signal coming back, tries again.
  } finally {
    busy = false;
  }
}
