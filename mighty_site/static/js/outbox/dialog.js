// The badge that counts what is only on this phone, and the dialog behind it.

import { dialogIsOpen, ignoreTapsBriefly, openDialog } from "../dialog.js";
import { button, classes, h } from "../dom.js";
import { factsOf, sameFacts } from "../table/facts.js";
import { scoreDeal } from "../table/score.js";
import { dealWords, shares } from "../table/words.js";
import { t, tn } from "../words.js";
import { downloadCsv } from "./csv.js";
import { addAnyway, canAddAnyway, differentPeople, drop, replace, rivalOf, samePerson, startAlone, tryAgain } from "./resolve.js";
import { sendNow } from "./send.js";
import { isDurable, tableFor, unsentChanges } from "./store.js";

function countWords(changes) {
  const removed = new Set(changes.filter(({ type }) => type === "remove").map(({ key }) => key));
  const deals = new Set(changes.filter(({ key, facts }) => facts && !removed.has(key)).map(({ key }) => key)).size;
  if (deals) return tn("%(n)s deal only on this phone", "%(n)s deals only on this phone", deals);
  return tn("%(n)s change only on this phone", "%(n)s changes only on this phone", changes.length);
}

export function outboxBadge() {
  const changes = unsentChanges();
  if (!changes.length) return null;
  const refused = changes.some((change) => change.refusal);
  const badge = h("span", { class: classes("badge", refused && "bad") }, refused && "! ", countWords(changes));
  return h("button", { type: "button", class: "outbox", onclick: openOutbox }, badge);
}

const asked = new Set(); // refusals that have been put to the scorekeeper

export function askAboutRefusals() {
  const refused = unsentChanges().filter(({ refusal }) => refusal);
  for (const change of asked) if (!refused.some(({ id }) => id === change)) asked.delete(change);
  if (dialogIsOpen() || refused.every(({ id }) => asked.has(id))) return;
  openOutbox();
  ignoreTapsBriefly(); // a finger may already be on its way down
}

function openOutbox() {
  openDialog(t("Not sent yet"), () => {
    const changes = unsentChanges();
    for (const { id, refusal } of changes) if (refusal) asked.add(id);
    if (!changes.length) return null;
    const games = [...new Set(changes.map((change) => change.game))];
    return [
      !isDurable() && h("p", { class: "notice bad" }, t("This browser will not store them. Keep this page open, or save a CSV file.")),
      games.map((id) => gameSection(tableFor(id), changes.filter((change) => change.game === id))),
    ];
  });
}

function gameSection(table, changes) {
  const refused = changes.find((change) => change.refusal);
  return h(
    "section",
    { class: "stack" },
    h("p", null, h("b", null, countWords(changes)), h("small", null, table.game.players.join(", "))),
    refused ? question(table, refused) : h("p", null, t("They will be sent by themselves as soon as the site can be reached.")),
    h("div", { class: "actions" }, !refused && button(t("Send now"), sendNow), button(t("Save as CSV"), () => downloadCsv(table))),
  );
}

function question(table, change) {
  const { code, message } = change.refusal;
  const rival = rivalOf(change);
  const act = (label, action) => button(label, () => action(change));
  const dropping = (label) => act(label, () => (rival || confirm(t("It will be lost for good. Drop it?"))) && drop(change));
  let actions = [act(t("Try again"), tryAgain), dropping(t("Drop mine"))];
  if (rival && change.facts) {
    actions = [dropping(t("Drop mine")), act(t("Replace with mine"), replace), act(t("Keep both"), addAnyway)];
  } else if (rival) {
    actions = [dropping(t("Keep the deal")), act(t("Remove it anyway"), replace)];
  } else if (canAddAnyway(change)) {
    actions.unshift(act(t("Add it anyway"), addAnyway));
  } else if (change.type === "again" && code === "game_not_found") {
    actions[0] = act(t("Keep it as a game of its own"), startAlone);
  } else if (code === "seat_taken") {
    actions = [act(t("The same person"), samePerson), act(t("Two people"), differentPeople)];
  }
  const undealt = (facts) => ({ ...facts, dealer: null, call: null, note: "" });
  const twins = rival && change.facts && sameFacts(undealt(rival), undealt(change.facts));
  const mended = rival && change.after && !table.rows.some(({ key }) => key === change.after);
  return [
    h("p", { class: "notice bad", role: "alert" }, message),
    rival && dealCard(table, t("On the sheet"), factsOf(rival), rival.scores),
    change.facts
      ? dealCard(table, t("On this phone"), change.facts, scoreDeal(table.stakes, change.facts, 0).scores)
      : h("div", { class: "card" }, h("small", null, t("On this phone")), changeWords(change)),
    twins && h("p", { class: "hint" }, t("They are alike. If both phones entered the same deal, drop yours.")),
    mended && h("p", { class: "hint" }, t("Another phone took back the deal before yours, and may have entered it again. If these are different deals, keep both.")),
    h("div", { class: "actions" }, actions),
  ];
}

function dealCard({ game }, heading, facts, scores) {
  const words = [dealWords(facts, game.players), facts.note].filter(Boolean).join(" · ");
  return h("div", { class: "card" }, h("small", null, heading), h("b", null, words), shares(game, scores));
}

function changeWords({ type, seating = [] }) {
  const names = seating.map(({ name }) => name).filter(Boolean).join(", ");
  return {
    remove: t("Remove the deal"),
    end: t("End the game"),
    reopen: t("Play on"),
    seat: names ? t("New at the table: %(names)s", { names }) : t("Change the seats"),
  }[type] ?? t("A new game, with all its deals");
}
