// Up to fifty taps go with a recording, so nothing drops one unasked.

import { closeDialog, ignoreTapsBriefly, openDialog } from "../dialog.js";
import { button, h, mainButton } from "../dom.js";
import { t, tn } from "../words.js";

/**
 * Runs `action`, which loses `record`, at once if no card is lost. `saved` is the recording that the sheet has already.
 * @param {Recording | null} record
 * @param {() => void} action
 * @param {Recording | null} saved
 */
export function askBeforeForgetting(record, action, saved = null) {
  /** @param {Recording | null} one */
  const cardsOf = (one) => one?.tricks.flatMap(({ cards }) => cards) ?? [];
  const cards = cardsOf(record);
  if (!cards.length || String(cards) === String(cardsOf(saved))) return action();
  openDialog(t("Forget the recording?"), () => [
    h("p", null, tn("%(n)s recorded card will be forgotten.", "%(n)s recorded cards will be forgotten.", cards.length)),
    button(t("Forget the cards"), () => {
      closeDialog();
      action();
    }),
    mainButton(t("Keep the recording"), closeDialog),
  ]);
  ignoreTapsBriefly();
}
