// The entry pad: draws whatever this phone has stored, and keeps that in step with the server.

import { closeDialog, ignoreTapsBriefly, redrawDialog } from "../dialog.js";
import { h, show, toast } from "../dom.js";
import { follow } from "../live.js";
import { refresh } from "../outbox/api.js";
import { askAboutRefusals } from "../outbox/dialog.js";
import { tryAgain } from "../outbox/resolve.js";
import { sendNow } from "../outbox/send.js";
import { forgetOldGames, keepSnapshot, onChange, snapshotOf, tableFor, unsentChanges } from "../outbox/store.js";
import { keepForOffline } from "../page.js";
import { t } from "../words.js";
import { beginCorrection } from "./actions.js";
import { shareContract } from "./contract.js";
import { openMisdealRow } from "./details.js";
import { entryOf } from "./draft.js";
import { entryScreen, rowLinks } from "./entry.js";
import { overScreen } from "./over.js";
import { closePanel, openPage, openSheet, startPanel, updatePanel } from "./panel.js";
import { openSeats } from "./seats.js";

const start = JSON.parse(document.getElementById("start").textContent);
let id = start.game.id;
let table;
let cutOff = null; // why this phone can no longer reach the game
let stream = {};
let screen; // which game is showing, and whether as its result

function draw() {
  const { became } = snapshotOf(id);
  if (became && snapshotOf(became)) {
    toast(t("Another phone had started this game. You are in it now."));
    return openGame(became);
  }
  table = tableFor(id);
  const entry = entryOf(table);
  // A deal that was half entered when another phone ended the game can still be finished.
  const isOver = table.over && entry.mode === "next" && !entry.begun;
  const notice = [
    cutOff?.message,
    table.game.locked && t("This game is locked, and can no longer be changed here."),
    table.over && !isOver && entry.mode === "next" && t("This game is over. Clear this deal to see the result."),
  ].find(Boolean);
  const pad = document.getElementById("pad");
  // "Play again" takes the place of the last "Save deal".
  if (screen && screen !== `${id} ${isOver}`) ignoreTapsBriefly(pad);
  screen = `${id} ${isOver}`;
  show(
    pad,
    h("div", null, notice && h("p", { class: "notice bad", role: "alert" }, notice)),
    isOver ? overScreen(table, entry, openGame) : entryScreen(table, entry),
  );
  updatePanel(table);
  redrawDialog();
  askAboutRefusals();
  followGame();
  shareContract(table);
}

function openGame(next) {
  [id, cutOff] = [next, null];
  draw();
}

async function catchUp() {
  const wanted = id;
  try {
    const refusal = await refresh(wanted);
    if (wanted === id) cutOff = refusal;
    draw();
  } catch {
    stream.behind = true; // the next heartbeat tries again
  }
}

function followGame() {
  // A game that began with no signal gets its own address once the server knows it.
  const path = `/g/${table.token}/`;
  if (table.onServer && location.pathname !== path) {
    history.replaceState(history.state, "", path);
    keepForOffline();
  }
  const url = table.onServer && path + "live/";
  if (url === stream.url) return;
  stream.stop?.();
  const onEvent = (data) => JSON.parse(data).revision > table.game.revision && catchUp();
  const onState = (state) => {
    if (state === "live") sendNow();
    if (state === "live" && stream.lost) shareContract(table);
    stream.lost = state !== "live";
    if (state === "gone" || (state === "live" && stream.behind)) {
      stream.behind = false;
      catchUp();
    }
  };
  stream = { url, stop: url ? follow(url, onEvent, onState) : null };
}

function fix(key) {
  const row = table.rows.find((row) => row.key === key);
  if (!row || row.facts.kind === "scores") return openPage(`deals/${key}/`);
  if (row.facts.kind === "misdeal") {
    return openMisdealRow(table, row, rowLinks(table, row, () => (closeDialog(), closePanel())));
  }
  closePanel();
  beginCorrection(table, row);
}

document.getElementById("panel").addEventListener("click", (event) => {
  const { target } = event;
  const deal = target.closest("[data-deal]") ?? target.closest("tr.row")?.querySelector("[data-deal]");
  if (deal) fix(deal.dataset.deal);
  else if (target.closest("[data-to-seats]")) openSeats(table);
  else if (target.closest("[data-to-pad]")) closePanel();
  else return;
  event.preventDefault();
});

function openWhatTheAddressNames() {
  const wanted = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  if (wanted === "sheet") openSheet();
  else if (wanted === "share") openPage("share/");
  else if (wanted === "seats") openSeats(table);
  else if (/^fix-[\w-]+$/.test(wanted)) fix(wanted.slice("fix-".length));
}

function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

window.addEventListener("beforeunload", (event) => {
  if (unsentChanges().length) event.preventDefault();
});
document.addEventListener("visibilitychange", keepAwake);

const { roster = [], ...snapshot } = start;
document.body.append(h("datalist", { id: "roster" }, roster.map((value) => h("option", { value }))));
keepSnapshot(snapshot);
forgetOldGames();
for (const change of unsentChanges()) {
  // This page may be the new link, or follow a sign-in.
  if ([401, 403].includes(change.refusal?.status)) tryAgain(change);
  if (change.follows === id) id = change.game;
}
onChange(draw);
startPanel(catchUp);
draw();
openWhatTheAddressNames();
keepForOffline();
keepAwake();
