"""A column per player. Changes and running totals both add up to zero, so only their shape tells them apart."""

from dataclasses import dataclass
from functools import lru_cache
from math import gcd

from common.text import Text
from scoring.engine.deal import ScoresOnly
from spreadsheets.reading.entries import Scores, SheetRow
from spreadsheets.reading.findings import Findings
from spreadsheets.reading.games import Games, flaw_in, of_those_playing
from spreadsheets.reading.history import Layout, Question

_SHAPES = {(-1, -1, -1, 1, 2), (-1, -1, -1, -1, 4), (-1, -1, 1, 1), (-1, -1, -1, 3), (-1, -1, 2)}

Changes = list[Scores]  # for each row


def read_scores(entries: list[SheetRow], findings: Findings) -> None:
    _mark_unnumbered_totals(entries)
    layout = findings.choices.layout
    if layout is not Layout.RUNNING:
        _ask_about_last_row(entries, findings)
    deals = [entry for entry in entries if not entry.is_total]
    running = _Running(deals) if layout is not Layout.CHANGES else None
    if layout not in (Layout.CHANGES, Layout.RUNNING) and running:
        layout = _tell_apart(deals, running, findings)
    findings.reading.layout = layout
    if layout is None:
        return

    changes = iter(running.settled(findings) if running and layout is Layout.RUNNING else [e.scores for e in deals])
    games = Games(findings)
    for entry in entries:
        if entry.is_total:
            games.check_total(entry)
            continue
        scores = next(changes)
        if entry.unreadable or not scores:
            continue
        if layout is Layout.RUNNING:
            if entry.fresh and not any(entry.scores.values()) and not any(scores.values()):
                continue  # the zeros that everyone starts from
            if not _fits(scores) and not flaw_in(of_those_playing(scores)):
                message = Text("The change from the row above is not in the proportions of a deal.")
                findings.warn("odd_shape", message, entry.line)
        games.add_recorded(entry, scores)
    games.finish()
    _point_out_zero_columns(findings)


def _mark_unnumbered_totals(entries: list[SheetRow]) -> None:
    """Below numbered deals, a row without a number that repeats their sum, or the last of them, is a total."""
    block: Scores = {}
    whole: Scores = {}
    above = None
    for entry in entries:
        if entry.is_total:
            continue
        if above and above.numbered and not entry.numbered and any(entry.scores.values()):
            sums = [one for one in (block, whole) if one != above.scores]
            if any(all(one.get(key, 0) == score for key, score in entry.scores.items()) for one in sums):
                entry.is_total = True
                continue
        if entry.fresh:
            block = {}
        for key, score in entry.scores.items():
            block[key] = block.get(key, 0) + score
            whole[key] = whole.get(key, 0) + score
        above = entry


def _ask_about_last_row(entries: list[SheetRow], findings: Findings) -> None:
    """With nothing to label it, a last row that sums the others may be their total."""
    deals = [entry for entry in entries if not entry.is_total]
    if len(deals) < 3 or (last := entries[-1]).is_total or last.numbered or last.dated:
        return
    sums = {key: sum(entry.scores.get(key, 0) for entry in deals[:-1]) for key in last.scores}
    if sums != last.scores or not any(sums.values()):
        return
    if findings.choices.layout is not Layout.CHANGES and not _misfits(deals, _Running(deals).changes):
        return
    message = Text("Line %(line)s is the sum of the rows above it. Is it a deal?", line=last.line)
    options = {"total": Text("It is the totals"), "deal": Text("It is a deal")}
    last.is_total = findings.ask("last_row", message, options) != "deal"


def _point_out_zero_columns(findings: Findings) -> None:
    reading = findings.reading
    idle = {key for key, person in reading.people.items() if person.deals and not person.total}
    for game in reading.games:
        for line in game.lines:
            if idle and isinstance(deal := line.facts, ScoresOnly):
                idle -= {game.seats[seat] for seat, score in zip(deal.playing, deal.scores, strict=True) if score}
    for key in sorted(idle):
        message = Text("This column holds only zeros. If it is not a player, ignore it.")
        findings.warn("only_zeros", message, column=reading.people[key].name)


def _fits(scores: Scores) -> bool:
    return _has_a_shape(tuple(sorted(filter(None, scores.values()))))


@lru_cache(maxsize=4096)
def _has_a_shape(scores: tuple[int, ...]) -> bool:
    if not scores:
        return True
    unit = gcd(*scores)
    shape = tuple(score // unit for score in scores)
    return shape in _SHAPES or tuple(-part for part in reversed(shape)) in _SHAPES


def _misfits(deals: list[SheetRow], changes: Changes) -> list[SheetRow]:
    return [entry for entry, scores in zip(deals, changes, strict=True) if not entry.unreadable and not _fits(scores)]


def _tell_apart(deals: list[SheetRow], running: "_Running", findings: Findings) -> Layout | None:
    written = [entry.scores for entry in deals]
    odd_changes, odd_running = _misfits(deals, written), _misfits(deals, running.changes)
    if not odd_changes and (odd_running or (running.changes == written and not running.doubtful)):
        return Layout.CHANGES
    if odd_changes and not odd_running:
        return Layout.RUNNING
    if not odd_changes:
        message = Text("These rows fit both each deal's changes and running totals. Which are they?")
    else:
        # A row that does not add up is wrong in either reading, and has to be mended before its shape means anything.
        if len(odd_changes) <= len(odd_running) and all(sum(entry.scores.values()) for entry in odd_changes):
            return Layout.CHANGES
        if any(sum(scores.values()) for scores in running.changes):
            if len(odd_running) < len(odd_changes) and all(_fits(one) or sum(one.values()) for one in running.changes):
                return Layout.RUNNING
            for entry in odd_changes:
                if sum(entry.scores.values()) and (flaw := flaw_in(entry.scores)):
                    findings.fault(*flaw, entry.line)
        message = Text(
            "Line %(changes)s does not look like one deal's changes, and line %(running)s does not look like"
            " running totals. Which does the sheet hold?",
            changes=odd_changes[0].line,
            running=odd_running[0].line,
        )
    options = {Layout.CHANGES.value: Text("Each deal's changes"), Layout.RUNNING.value: Text("Running totals")}
    findings.reading.questions.append(Question("layout", message, options))
    return None


@dataclass
class _Pass:
    changes: Changes
    restarts: set[bool]  # what was seen to happen where the shapes left no doubt
    doubtful: int | None  # the first line where they did leave it


class _Running:
    """The rows read as running totals, which at each new game may restart or go on."""

    def __init__(self, deals: list[SheetRow]) -> None:
        self.blocks: list[list[SheetRow]] = []
        for entry in deals:
            if entry.fresh or not self.blocks:
                self.blocks.append([])
            self.blocks[-1].append(entry)
        found = self._read(restart=False)
        if found.doubtful and found.restarts == {True}:
            found = self._read(restart=True)
        self.changes = found.changes
        # A sheet that is seen to do one thing at its other games does it here too.
        self.doubtful = None if len(found.restarts) == 1 else found.doubtful

    def settled(self, findings: Findings) -> Changes:
        if self.doubtful is None:
            return self.changes
        answer = findings.ask(
            "restart",
            Text("Do the running totals start again from zero at line %(line)s?", line=self.doubtful),
            {"yes": Text("They start again with each game"), "no": Text("They go on from game to game")},
        )
        return self._read(restart=True).changes if answer == "yes" else self.changes

    def _read(self, *, restart: bool) -> _Pass:
        found = _Pass([], set(), None)
        totals: Scores = {}
        for block in self.blocks:
            changes, restarts = _differences(block, totals), False
            if (anew := _differences(block, {})) != changes:
                lead = len(_misfits(block, changes)) - len(_misfits(block, anew))
                if not any(block[0].scores.values()):
                    lead += 1  # a row of zeros is a fresh start
                if lead:
                    found.restarts.add(lead > 0)
                else:
                    found.doubtful = found.doubtful or block[0].line
                restarts = lead > 0 if lead else restart
            if restarts:
                changes, totals = anew, {}
            for entry in block:
                totals.update(entry.scores)
            found.changes += changes
        return found


def _differences(block: list[SheetRow], before: Scores) -> Changes:
    totals: Scores = {}
    changes = []
    for entry in block:
        changes.append({key: total - totals.get(key, before.get(key, 0)) for key, total in entry.scores.items()})
        totals.update(entry.scores)
    return changes
