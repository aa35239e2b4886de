// Who sits this deal out, and who deals it.

import { closeDialog, openDialog } from "../dialog.js";
import { button, h, mainButton } from "../dom.js";
import { ascending, FEWEST_PLAYING, MOST_PLAYING } from "../table/turn.js";
import { t } from "../words.js";
import { choose, entryOf } from "./draft.js";
import { captioned, key, playerKeys } from "./keys.js";
import { openSeats } from "./seats.js";

export function openLineUp(table) {
  const { mode, facts } = entryOf(table);
  const here = table.game.order.filter((seat) => mode !== "next" || table.present.includes(seat) || facts.playing.includes(seat));
  // Longest chosen first, so tapping the people who should sit out always ends with just them.
  let out = here.filter((seat) => !facts.playing.includes(seat));
  const apply = () => choose(table, { playing: ascending(here.filter((seat) => !out.includes(seat))) });

  function tap(seat) {
    const others = out.filter((other) => other !== seat);
    if (out.includes(seat)) out = here.length - others.length <= MOST_PLAYING ? others : [...others, seat];
    else out = [...out.slice(1), seat];
    apply();
  }

  function resize(count) {
    const queue = [...here.filter((seat) => !out.includes(seat)), ...out];
    out = queue.slice(count);
    apply();
  }

  openDialog(t("Who plays this deal"), () => {
    const { turn } = entryOf(table);
    const counts = [3, 4, 5].filter((count) => count <= here.length);
    const dealerKeys = playerKeys(table, turn.playing, (seat) => seat === turn.dealer, (dealer) => choose(table, { dealer }));
    return [
      here.length > FEWEST_PLAYING && [
        captioned(t("Sitting out"), playerKeys(table, here, (seat) => out.includes(seat), tap), here.length > MOST_PLAYING && "four"),
        captioned(t("How many play"), counts.map((count) => key(count, count === turn.playing.length, () => resize(count)))),
      ],
      captioned(t("Dealer"), dealerKeys),
      !table.game.managed && h("div", { class: "actions" }, button(t("Join, leave or change seats"), () => openSeats(table))),
      mainButton(t("Done"), closeDialog),
    ];
  });
}
