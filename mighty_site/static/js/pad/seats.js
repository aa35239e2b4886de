// People join, leave and change seats, with or without a signal.

import { closeDialog, openDialog, redrawDialog } from "../dialog.js";
import { button, classes, h, link, mainButton } from "../dom.js";
import { basisOf, queue, tableFor } from "../outbox/store.js";
import { NAME_LIMIT, tidy } from "../table/facts.js";
import { FEWEST_PLAYING, MOST_SEATS } from "../table/turn.js";
import { t } from "../words.js";
import { followSeats } from "./draft.js";

// Only what changed is sent, so that it merges with what another phone changed.
// Each kind is a change of its own, so that dropping one in a clash keeps the others.
function queueChanges(game, basis, seating) {
  const newcomers = seating.filter(({ name }) => name).sort((one, other) => one.seat - other.seat);
  const comeOrGone = seating.filter(({ seat, away, name }) => !name && away !== game.away.includes(seat));
  const clockwise = seating.map(({ seat }) => seat);
  const unmoved = [...game.order, ...newcomers.map(({ seat }) => seat)];
  const changes = [
    newcomers.length > 0 && { seating: newcomers },
    comeOrGone.length > 0 && { seating: comeOrGone },
    clockwise.join() !== unmoved.join() && { clockwise },
  ].filter(Boolean);
  for (const change of changes) queue(game.id, "reseat", { ...change, basis });
  if (changes.length) followSeats(tableFor(game.id));
}

export function openSeats({ game }) {
  const seating = game.order.map((seat) => ({ seat, away: game.away.includes(seat) }));
  const basis = basisOf(game.id);
  const nameOf = (entry) => entry.name ?? game.players[entry.seat];
  let problem = null;

  const changing = (change) => (event) => {
    event.preventDefault();
    problem = null;
    change();
    redrawDialog();
  };

  function join() {
    const field = document.getElementById("newcomer");
    const name = tidy(field?.value ?? "");
    if (!name) return;
    if (seating.some((entry) => nameOf(entry).toLowerCase() === name.toLowerCase())) {
      problem = t("Two players are called %(name)s. Add something to tell them apart.", { name });
    } else {
      seating.push({ seat: seating.length, away: false, name });
      field.value = "";
    }
  }

  function finish() {
    join(); // a name that was typed but not yet added
    if (seating.filter(({ away }) => !away).length < FEWEST_PLAYING) problem ??= t("At least three must stay.");
    if (problem) return;
    queueChanges(game, basis, seating);
    closeDialog();
  }

  function line(entry, index) {
    const name = nameOf(entry);
    const move = (by) => changing(() => seating.splice(index + by, 0, ...seating.splice(index, 1)));
    return h(
      "li",
      null,
      h("b", { class: classes(entry.away && "away") }, name),
      link(entry.away ? t("Is back") : t("Leaves"), changing(() => (entry.away = !entry.away))),
      link("↑", move(-1), { disabled: index === 0, "aria-label": t("Move %(name)s up", { name }) }),
      link("↓", move(1), { disabled: index === seating.length - 1, "aria-label": t("Move %(name)s down", { name }) }),
    );
  }

  const field = { id: "newcomer", type: "text", list: "roster", maxlength: NAME_LIMIT, autocomplete: "off" };
  openDialog(t("Seats, clockwise"), () => [
    h("ul", { class: "list card seating" }, seating.map(line)),
    seating.length < MOST_SEATS &&
      h(
        "form",
        { class: "copy", onsubmit: changing(join) },
        h("input", { ...field, placeholder: t("A new player's name"), "aria-label": t("A new player's name") }),
        button(t("Add"), null, { type: "submit" }),
      ),
    problem && h("p", { class: "notice bad", role: "alert" }, problem),
    mainButton(t("Save"), changing(finish)),
  ]);
}
