// A pad at a night's table follows that table from game to game. In a game's drafts, `following` says that this
// phone has yet to move on from it, and `previous` is the game that the phone came from.

import { link } from "../dom.js";
import { draftsOf, keepDraft, snapshotOf, snapshots, tableFor } from "../outbox/store.js";
import { t } from "../words.js";
import { entryOf } from "./draft.js";

/** @param {{ mode: string, begun: boolean, draft: { late?: boolean } }} entry */
export const isBeingEntered = ({ mode, begun, draft }) => mode !== "next" || begun || draft.late;

/**
 * @param {string} from
 * @param {string} to
 */
export function handOver(from, to) {
  const { following, previous } = draftsOf(from);
  keepDraft(from, "following", false);
  // After an undone reshuffle, or a visit to an earlier game, `to` has its past already.
  if (previous === to || (!following && draftsOf(to).previous)) return;
  keepDraft(to, "previous", snapshotOf(from).became ? previous : from);
}

/**
 * The table's link leads to its present game, but this phone may have a deal to finish in an earlier one.
 * @param {NightGame} game
 */
export function gameToOpen({ id, night, table_number, interrupted }) {
  for (const { game } of night && !interrupted ? snapshots() : []) {
    const isSameTable = game.night?.id === night?.id && game.table_number === table_number;
    if (game.id === id || !isSameTable || !draftsOf(game.id).following) continue;
    if (isBeingEntered(entryOf(tableFor(game.id)))) return game.id;
    handOver(game.id, id);
  }
  return id;
}

/** @param {{ game: NightGame }} table */
export function previousLink({ game }) {
  const { previous } = draftsOf(game.id);
  return snapshotOf(previous) && link(t("Previous game"), null, { "data-previous": previous });
}

/** @param {NightGame} game */
export function whyInterrupted({ night, table_number: number }) {
  if (night && !night.open) return t("The night is closed.");
  if (night?.table_empty) return t("Table %(number)s has broken up. The desk has your new seats.", { number });
  return t("Table %(number)s has gone on to another game.", { number });
}
