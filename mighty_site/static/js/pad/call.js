// The keys for what the declarer called.

import { h } from "../dom.js";
import { RANKS } from "../recorder/play.js";
import { face, suitOf } from "../table/words.js";
import { t } from "../words.js";
import { choose } from "./draft.js";
import { caption, key, keyRow, suitKey } from "./keys.js";

const isCard = (call) => /^[SDHC]/.test(call ?? "");

export function callKeys(table, { call, trump }, { needed = false } = {}) {
  const callKey = (label, value, more) => key(label, call === value, () => choose(table, { call: call === value ? null : value }), more);
  const mighty = table.stakes.trumps[trump]?.mighty;
  const suit = isCard(call) ? call[0] : null;
  const ofSuit = (letter) => suitKey(suitOf(letter), suit === letter, () => choose(table, { call: letter + (suit ? call.slice(1) : "A") }));
  const usual = [
    mighty && callKey(t("Mighty"), mighty, { under: face(mighty) }),
    callKey(t("Joker"), "JOKER"),
    callKey(t("First trick"), "first_trick", { style: "quiet" }),
    callKey(t("By name"), "player", { style: "quiet" }),
    (needed || call === "no_friend") && callKey(t("No friend"), "no_friend", { style: "quiet" }),
  ];
  return h(
    "div",
    null,
    caption(t("What was called?"), !needed && t("optional")),
    keyRow(t("What was called?"), usual),
    keyRow(t("Suit"), [..."SDHC"].map(ofSuit)),
    suit && keyRow(t("Card"), RANKS.map((rank) => callKey(rank, suit + rank)), "seven"),
  );
}
