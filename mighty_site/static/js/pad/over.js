// What the pad shows once a game is over.

import { closeDialog, ignoreTapsBriefly, openDialog, redrawDialog } from "../dialog.js";
import { h, link, mainButton } from "../dom.js";
import { outboxBadge } from "../outbox/dialog.js";
import { snapshotOf } from "../outbox/store.js";
import { nextTurn } from "../table/turn.js";
import { t } from "../words.js";
import { playAgain, playOn } from "./actions.js";
import { lastSaved, undoLink } from "./entry.js";
import { captioned, key, playerKeys } from "./keys.js";
import { standingsCard, winnerCard } from "./local-sheet.js";
import { openPage, openSheet } from "./panel.js";

export function overScreen(table, entry, openGame) {
  const { next } = snapshotOf(table.game.id);
  const elsewhere = table.game.followed && !next;
  const { locked, stopped, managed, length } = table.game;
  const canPlayOn = !managed || table.dealCount < length;
  const played = table.rows.length > 0;
  // The server draws the picture, so it must have every deal.
  const share = played && table.onServer && !table.isAhead && link(t("Share the result"), () => openPage("share/"));
  return [
    h("header", { class: "bar" }, h("h1", null, t("Game over")), share, link(t("Sheet"), openSheet, { class: "link to-sheet" })),
    h("div", { class: "stack tight" }, played && winnerCard(table), elsewhere && h("p", { class: "notice wait" }, t("Another phone has started the next game."))),
    h("div", { class: "more" }, !locked && [canPlayOn && link(t("Play on"), () => playOn(table)), !stopped && undoLink(table, entry)]),
    h("div", { class: "stack tight" }, outboxBadge(), standingsCard(table)),
    h("div", { class: "preview" }, played && lastSaved(table)),
    nextStep(table, openGame),
  ];
}

function nextStep(table, openGame) {
  const { next } = snapshotOf(table.game.id);
  // A second player must see the sheet as the server has it.
  if (table.game.managed) return mainButton(t("Confirm the sheet"), () => openPage("confirm/"), { disabled: table.isAhead });
  if (next && snapshotOf(next)) return mainButton(t("Go to the next game"), () => openGame(next));
  if (table.game.followed) return mainButton(t("Go to the next game"), () => openGame(playAgain(table, proposal(table))));
  return mainButton(t("Play again"), () => openAgain(table, openGame));
}

const proposal = ({ game, rows }) => ({ length: game.length, dealer: nextTurn(game, rows.map((row) => row.facts)).dealer });

function openAgain(table, openGame) {
  const { game, present } = table;
  const chosen = proposal(table);
  const pick = (choice) => (Object.assign(chosen, choice), redrawDialog());
  const lengths = [...new Set([5, 10, 20, game.length, null])];
  const lengthKey = (length) => key(length ?? t("Open"), chosen.length === length, () => pick({ length }));
  openDialog(t("Play again"), () => [
    captioned(t("Deals"), lengths.map(lengthKey)),
    captioned(
      t("Deals first"),
      playerKeys(table, present, (seat) => seat === chosen.dealer, (dealer) => pick({ dealer })),
      present.length > 5 && "four",
    ),
    mainButton(t("Start the game"), () => (closeDialog(), openGame(playAgain(table, chosen)))),
  ]);
  ignoreTapsBriefly(); // its button is where "Play again" was
}
