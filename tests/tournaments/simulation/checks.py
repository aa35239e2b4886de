"""What must hold after every step. Seats are read from the product, which draws them. Figures come from the ledger."""

from collections import Counter
from dataclasses import dataclass

from common.refusals import Refusal
from leaderboards.scope import Scope
from leaderboards.table import live_rows
from tests.tournaments.simulation.day import people
from tournaments.models import Place
from tournaments.services.decisions import open_ties
from tournaments.services.draws import next_field
from tournaments.vacancies import vacancies_in

POOLED = ("rounds", "swiss")
SHEET_COLUMNS = 10
LET_TABLES_PLAY_ON = {"reopen", "take_back_paper", "undo round_confirmed", "undo round_forced", "undo paper_sheet"}


@dataclass
class Phase:
    """Rounds that share their standings, worked out from the format."""

    stage: dict  # its first
    rounds: list
    has_cut: bool
    is_open: bool  # no cut has been made, in it or before it

    @property
    def numbers(self):
        return {state.number for state in self.rounds}

    @property
    def is_pooled(self):
        return self.stage["kind"] in POOLED

    def contest(self, state):
        """The tables for those who made the cut. Any others are beside a final."""
        return state.tables[:1] if self.stage["kind"] == "final" else state.tables


def phases_of(day):
    phases, last = [], None
    for state in day.event.released:
        stage = day.ledger.settings["stages"][state.round.stage]
        shares = state.round.stage == last or (stage.get("carry_over") and not stage.get("size"))
        if phases and stage["kind"] in POOLED and shares:
            phases[-1].rounds.append(state)
        else:
            cut = bool(phases and (stage.get("size") or stage["kind"] == "final" or not phases[-1].is_pooled))
            phases.append(Phase(stage, [state], cut, not cut and all(one.is_open for one in phases)))
        last = state.round.stage
    return phases


def check_everything(day, before, action, may_wait):
    """`before` is the view before the step."""
    phases = phases_of(day)
    the_list_is_the_ledgers(day)
    totals_are_the_ledgers(day, phases)
    assert day.view.club_table == day.ledger.club_table(day.view.over)
    pads_agree_with_the_board(day)
    only_tables_in_play_are_calling(day)
    if day.event.in_play:
        nobody_has_two_seats(day, phases[-1])
        nobody_is_left_without_a_seat(day, before, phases[-1], may_wait, catches_up=action in LET_TABLES_PLAY_ON)
        nobody_advances_without_playing(day, before, phases)
    if action == "withdraw_a_qualifier":
        the_next_in_line_is_promoted(day, before, phases)
    if action == "release":
        everyone_is_drawn(day, phases)
        the_best_go_on(day, phases)
    the_champion_finished(day, phases)
    there_is_a_next_step(day)


def only_tables_in_play_are_calling(day):
    shown = {table.table.pk: table.game.judge_call for state in day.event.released for table in state.tables}
    calling = {pk for pk, call in shown.items() if call and call["state"] != "closed"}
    assert calling == day.view.calls.keys() <= {table.table.pk for table in day.view.tables}


def the_list_is_the_ledgers(day):
    listed = {pk: one for pk, one in day.event.entrants.items() if not one.substitute}
    facts = ("name", "team", "checked_in", "withdrawn")
    assert {pk: {name: getattr(one, name) for name in facts} for pk, one in listed.items()} == day.ledger.people


def totals_are_the_ledgers(day, phases):
    ledger, over, so_far, penalties = day.ledger, day.view.over, {}, Counter()
    games = {table.game.public_id for state in day.event.released for table in state.tables}
    assert all(game in games for game, sheet in ledger.sheets.items() if sheet.saved or sheet.typed)
    for phase, shown in zip(phases, day.view.standings.phases, strict=True):
        records = {row.record.entrant: row.record for row in shown.rows}
        tally = {one: figures for one, figures in ledger.tally(phase.numbers, over).items() if one in ledger.people}
        assert {pk: (one.score, one.deals) for pk, one in records.items() if one.score or one.deals} == tally
        least, most = ledger.placing_points(phase.numbers, over)
        carries = phase.stage.get("carry_over") and phase.stage["kind"] != "knockout"
        for person, record in records.items():
            assert least[person] <= record.placing <= most[person]
            earned = record.placing if ledger.settings["rank_by"] == "placing" else record.score
            assert record.total == earned + (so_far.get(person, 0) if carries else 0) + record.penalty
            so_far[person] = record.total
            penalties[person] -= record.penalty
    assert dict(penalties) == {person: ledger.penalty_of(person) for person in so_far}
    assert sorted(one.entrant.pk for one in day.view.standings.overall) == sorted(so_far)


def the_clubs_table_is_the_ledgers(day):
    rows = live_rows(Scope(day.society.club))
    shown = {row.player_id: (row.total, row.deals) for row in rows if row.total or row.deals}
    assert shown == day.ledger.club_table(day.view.over)


def pads_agree_with_the_board(day):
    for table in day.view.tables:
        game, state = table.game, day.event.in_play
        assert [(one.seat.index, one.seat.away) for one in table.sitters] == [
            (index, one.place.left) for index, one in enumerate(table.sitters)
        ]
        assert game.over or len(table.present) >= 3
        assert game.over or game.deadline == state.round.ends_at(game.length, table.table.extra_minutes)
        assert game.locked == bool(day.sheet(table).typed)


def nobody_has_two_seats(day, phase):
    tables = day.view.tables
    assert sum(len(table.present) for table in tables) == len(day.view.seated)
    assert all(len({one.place.chair for one in table.present}) == len(table.present) for table in tables)
    assert not day.view.seated.intersection(day.ledger.who(checked_in=False))
    if phase.has_cut:
        seated = [one for table in phase.contest(day.round) for one in people(table.present)]
        room = 5 if phase.stage["kind"] == "final" else phase.stage.get("size") or len(day.ledger.people)
        assert len(day.ledger.active.intersection(seated)) <= room


def nobody_is_left_without_a_seat(day, before, phase, may_wait, *, catches_up):
    """Whoever is active has a seat if a table could take them, and whoever has withdrawn has none at one that plays.

    A table that plays on by itself keeps the people that it had, so only what this step changed is judged.
    """
    active, tables = day.ledger.active, day.view.tables
    was_active = {pk for pk, one in before.event.entrants.items() if one.is_in}
    playing = [table for table in tables if not table.game.over]
    was_finished = {one.entrant.pk for table in before.tables if table.game.over for one in table.present}
    stale = {pk for pk in before.seated if before.event.entrants[pk].withdrawn} | was_finished
    gone = set(day.ledger.who(withdrawn=True)) - (set() if catches_up else stale)
    assert gone.isdisjoint(one for table in playing for one in people(table.present))

    is_same_round = before.event.in_play and before.event.in_play.number == day.round.number
    newly = (before.seated | (active - was_active)) if is_same_round else set()
    for person in (active if catches_up else newly & active) - day.view.seated - may_wait:
        had = [(table, one) for table in tables for one in table.sitters if one.entrant.pk == person]
        had = [(table, one) for table, one in had if one.place.leaving != Place.Leaving.MISTAKE]
        if phase.is_open and (phase.is_pooled or not had):
            assert all(len(table.sitters) == SHEET_COLUMNS for table in playing), f"{person} has no seat"
        for table, one in had:
            is_free = not any(other.place.chair == one.place.chair for other in table.present)
            is_theirs = one.place.leaving == Place.Leaving.WITHDREW and (is_free or not catches_up)
            assert table.game.over or not is_theirs, f"{person} has lost their seat"


def _had_a_seat(day, phase):
    ended_there = {one for state in phase.rounds for table in state.tables for one in people(table.present)}
    return ended_there | day.ledger.tally(phase.numbers, day.view.over).keys()


def _through(day, phase):
    return {one for table in phase.contest(day.round) for one in people(table.present)}


def nobody_advances_without_playing(day, before, phases):
    """Whoever gets a seat after a cut had one before it. A later amendment may take their only score away."""
    if phases[-1].has_cut:
        through = _through(day, phases[-1]) & day.ledger.people.keys()
        ever_sat = {one for state in phases[-2].rounds for table in state.tables for one in people(table.sitters)}
        assert through <= ever_sat
        if before.event.in_play and len(phases[-1].rounds) == 1:
            new = through - {one for table in before.tables for one in people(table.sitters)}
            assert new <= _had_a_seat(day, phases[-2])


def the_next_in_line_is_promoted(day, before, phases):
    """Unless nobody is left, or the board says what the promotion is waiting for."""
    stayed = {one for table in phases[-2].rounds[-1].tables for one in people(table.present)}
    tables = phases[-1].contest(day.round)
    in_line = (stayed & day.ledger.active) - {one for table in tables for one in people(table.sitters)}
    if in_line and all(len(table.sitters) < SHEET_COLUMNS for table in tables):
        were = before.tables[: len(tables)]
        is_filled = [len(table.present) for table in tables] == [len(table.present) for table in were]
        vacancies = vacancies_in(day.event)
        assert is_filled or vacancies.ties or vacancies.busy


def everyone_is_drawn(day, phases):
    phase, active, seated = phases[-1], day.ledger.active, day.view.seated
    assert seated <= active
    if phase.is_open:
        assert seated == active
    elif len(phase.rounds) > 1:
        assert seated >= active & {one for table in phase.rounds[-2].tables for one in people(table.present)}
    sizes = [len(table.present) for table in day.view.tables]
    assert min(sizes) >= min(5, len(seated)) or phase.stage["kind"] == "final"


def the_best_go_on(day, phases):
    """After a cut: of those who stayed to the end, nobody is passed over for someone worse."""
    phase = phases[-1]
    if not phase.has_cut or len(phase.rounds) > 1:
        return
    earlier, shown = phases[-2], day.view.standings.phases[-2]
    through = _through(day, phase)
    assert through <= _had_a_seat(day, earlier)
    deals = {one: played for one, (_, played) in day.ledger.tally(earlier.numbers, day.view.over).items()}
    totals = {row.record.entrant: row.record.total for row in shown.rows}  # checked against the ledger already
    least = phase.stage.get("min_deals", 0) if earlier.is_pooled else 0

    def merit(one):
        return deals.get(one, 0) > 0, deals.get(one, 0) >= least, totals[one]

    tables = [day.ledger.active.intersection(people(table.present)) for table in earlier.rounds[-1].tables]
    stayed = set().union(*tables)
    assert all(deals.get(one) for one in through) or not any(deals.get(one) for one in stayed - through)
    if any(one["person"] in through for one in day.ledger.penalties.values()):
        return  # one from a draw that was taken back counted for the cut, and has now moved on with its player
    for rivals in [stayed] if earlier.is_pooled else tables:
        assert all(merit(out) <= merit(on) for out in rivals - through for on in rivals & through)


def the_champion_finished(day, phases):
    if day.event.finished:
        phase, champions = phases[-1], {one.pk for one in day.view.standings.champions}
        stayed = {one for table in phase.contest(phase.rounds[-1]) for one in people(table.present)}
        if len(day.ledger.active & stayed) >= 3:
            assert champions
            assert champions <= stayed | day.ledger.excused


def there_is_a_next_step(day):
    """A round in play can always be confirmed. The simulation also plays some events out from where they are."""
    event = day.event
    if event.released and not (event.in_play or event.finished or open_ties(event)):
        try:
            next_field(event)
        except Refusal as refusal:
            raise AssertionError(f"The tournament is stuck: {refusal}") from refusal
