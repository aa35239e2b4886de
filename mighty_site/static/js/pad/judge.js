// A tournament's table calls a judge. The call bypasses the outbox, since one that arrived late would only mislead.

import { ignoreTapsBriefly } from "../dialog.js";
import { h, link, svg, toast } from "../dom.js";
import { call } from "../outbox/api.js";
import { draftsOf, keepDraft, keepSnapshot } from "../outbox/store.js";
import { serverNow } from "../server-time.js";
import { t } from "../words.js";

/**
 * @typedef {{ state: "waiting" | "taken" | "closed", judge: string, since: string, minutes: number }} JudgeCall
 * @typedef {{ id: string, managed: boolean, deadline: string | null, judge_call?: JudgeCall | null }} CallingGame
 * @typedef {{ game: CallingGame, rows: unknown[], over: boolean }} CallingTable
 */

const PATIENCE_MS = 2500;
const CLOSED_SHOWN_MS = 5 * 60_000;

let redraw = () => {};
let sending = ""; // the method of a request that is on its way
let trouble = ""; // why the last tap has not got through
let heard = "null"; // the call as it was last drawn
let rowsWhenHeard = 0;
let wasShowing = false;

/** @param {() => void} draw */
export function startCalls(draw) {
  redraw = draw;
}

/** @param {CallingGame} game */
const isOpen = ({ judge_call: latest }) => Boolean(latest && latest.state !== "closed");

/** @param {CallingTable} table */
export function judgeButton({ game }) {
  const flag = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: "M5 21V4h14l-3 5 3 5H5" }));
  const more = { class: "link judge", "aria-label": t("Call a judge"), disabled: isOpen(game) };
  return game.managed && link([flag, t("Judge")], () => send(game, "POST"), more);
}

/** @param {CallingTable} table */
export function judgeNotice(table) {
  const pad = /** @type {HTMLElement} */ (document.getElementById("pad"));
  const news = JSON.stringify(table.game.judge_call ?? null);
  const isNews = news !== heard;
  if (isNews) [heard, rowsWhenHeard, trouble] = [news, table.rows.length, ""];
  const notice = noticeOf(table);
  if (isNews && notice && !pad.offsetParent) toast(notice.querySelector("b")?.textContent); // a page covers the pad
  // The keys move when it comes or goes.
  if (wasShowing !== Boolean(notice)) ignoreTapsBriefly(pad);
  wasShowing = Boolean(notice);
  return notice;
}

/**
 * @param {CallingTable} table
 * @returns {HTMLElement | null}
 */
function noticeOf({ game, rows, over }) {
  const latest = game.judge_call;
  if (trouble) return strip("bad", trouble, null, link(t("OK"), forgetTrouble));
  if (latest && isOpen(game)) {
    const takeBack = link(t("Cancel call"), () => send(game, "DELETE"));
    const coming = latest.judge ? t("%(judge)s is coming.", latest) : t("A judge is coming.");
    if (latest.state === "taken") return strip("good", coming, null, takeBack);
    return strip("wait", t("A judge has been called."), clock(latest.since), takeBack);
  }
  if (sending === "POST") return strip("wait", t("Calling a judge…"), null, null);
  if (!latest || draftsOf(game.id).closedCall === latest.since || rows.length > rowsWhenHeard) return null;
  if (serverNow() - Date.parse(latest.since) > CLOSED_SHOWN_MS) return null;
  const words = latest.minutes ? t("The call is closed, with +%(minutes)s min.", latest) : t("The call is closed.");
  const dismiss = link(t("OK"), () => keepDraft(game.id, "closedCall", latest.since));
  return strip("good", words, game.deadline && !over ? clock(game.deadline) : null, dismiss);
}

/** @param {string} moment */
const clock = (moment) => h("round-clock", { "data-ends": moment });

/**
 * @param {string} tone
 * @param {string} words
 * @param {Node | null} time
 * @param {Node | null} action
 */
function strip(tone, words, time, action) {
  return h("div", { class: `notice judge-call ${tone}` }, h("b", { role: "status" }, words), time, action);
}

function forgetTrouble() {
  trouble = "";
  redraw();
}

/**
 * @param {CallingGame} game
 * @param {"POST" | "DELETE"} method
 */
async function send(game, method) {
  const before = heard;
  const sayNoSignal = () => {
    if (heard !== before) return; // the stream has told of it, although the answer is slow or lost
    trouble = method === "POST" ? t("No signal. Raise a hand for a judge.") : t("No signal. The call still stands.");
    redraw();
  };
  [sending, trouble] = [method, ""];
  redraw();
  const slow = setTimeout(sayNoSignal, PATIENCE_MS);
  try {
    const { data, refusal } = await call(game.id, method, "call/");
    trouble = refusal?.message ?? "";
    if (data) keepSnapshot({ game: data });
  } catch {
    sayNoSignal();
  } finally {
    clearTimeout(slow);
    sending = "";
    redraw();
  }
}
