// What an ordinary deal does not need: the call, a note, a misdeal.

import { closeDialog, openDialog } from "../dialog.js";
import { classes, h, mainButton } from "../dom.js";
import { factsOf, tidy } from "../table/facts.js";
import { face, isRed, suitOf, SUITS, trumpName } from "../table/words.js";
import { t } from "../words.js";
import { correct, save } from "./actions.js";
import { choose, entryOf } from "./draft.js";
import { caption, captioned, key, keyRow, playerKeys } from "./keys.js";

const RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"];
const NOTE_LIMIT = 200;

const isCard = (call) => /^[SDHC]/.test(call ?? "");

export function openDetails(table) {
  const { note } = entryOf(table).facts;
  openDialog(t("Details"), () => {
    const { call, trump } = entryOf(table).facts;
    const callKey = (label, value, more) => key(label, call === value, () => choose(table, { call: call === value ? null : value }), more);
    const mighty = table.stakes.trumps[trump]?.mighty;
    const suit = isCard(call) ? call[0] : null;
    const suitKey = (letter) =>
      key(SUITS[suitOf(letter)], suit === letter, () => choose(table, { call: letter + (suit ? call.slice(1) : "A") }), {
        style: classes("suit", isRed(suitOf(letter)) && "red"),
        "aria-label": trumpName(suitOf(letter)),
      });
    const usual = [
      mighty && callKey(t("Mighty"), mighty, { under: face(mighty) }),
      callKey(t("Joker"), "JOKER"),
      callKey(t("First trick"), "first_trick", { style: "quiet" }),
      callKey(t("By name"), "player", { style: "quiet" }),
      call === "no_friend" && callKey(t("No friend"), "no_friend", { style: "quiet" }),
    ];
    const oninput = (event) => choose(table, { note: tidy(event.target.value) });
    return [
      h(
        "div",
        null,
        caption(t("What was called?"), t("optional")),
        keyRow(t("What was called?"), usual),
        keyRow(t("Suit"), [..."SDHC"].map(suitKey)),
        suit && keyRow(t("Card"), RANKS.map((rank) => callKey(rank, suit + rank)), "seven"),
      ),
      h("label", { class: "field" }, t("Note"), h("input", { type: "text", maxlength: NOTE_LIMIT, value: note, oninput })),
      mainButton(t("Done"), closeDialog),
    ];
  });
}

function callers(table, playing, chosen, onTap) {
  const tap = (seat) => (closeDialog(), onTap(seat));
  const cost = table.stakes.rules.misdeal_cost;
  return [
    captioned(t("Who called it?"), playerKeys(table, playing, (seat) => seat === chosen, tap)),
    h("div", { class: "keys" }, key(t("Nobody: everyone passed"), chosen === null, () => tap(null))),
    cost > 0 && h("p", { class: "hint" }, t("The caller pays %(cost)s into the pot.", { cost })),
  ];
}

export function openMisdeal(table, entry) {
  const record = (caller) => save(table, entry, factsOf({ ...entry.facts, kind: "misdeal", caller }));
  openDialog(t("Misdeal"), () => callers(table, entry.facts.playing, undefined, record));
}

export function openMisdealRow(table, row, links) {
  const { facts } = row;
  const change = (caller) => caller === facts.caller || correct(table, row, { ...facts, caller });
  openDialog(t("Misdeal"), () => [callers(table, facts.playing, facts.caller, change), h("div", { class: "more" }, links)]);
}
