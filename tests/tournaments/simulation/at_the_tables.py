"""What a table does with its link, and what anyone can look at."""

from functools import partial

from scoring.models import Game
from scoring.services.corrections import correct_deal, remove_deal, restore_deal
from scoring.services.deals import record_deal
from scoring.services.games import end_game, reopen_game
from tests.builders import misdeal
from tests.night_builders import agreed
from tests.tournaments.simulation.day import Done, action, people, require
from tests.tournaments.simulation.ledger import write
from tournaments.models import Place
from tournaments.services.rounds import sign_sheet

PUBLIC_PAGES = ["", "standings/", "bracket/", "projector/", "standings.csv", "deals.csv"]
DIRECTORS_PAGES = ["", "", "record/", "entrants/", "penalties/"]


def _game(table):
    """Services change the game that they are given, and the view must stay as it was."""
    return Game.objects.get(pk=table.game.pk)


def _is_playing(table):
    return not table.game.over


def _by_seat(table, scores):
    return [scores.get(one) for one in people(table.sitters)]


def _save(day, table, playing):
    sheet, key, game = day.sheet(table), day.fresh("d"), _game(table)
    scores = day.scores_for(day.dice.sample(playing, min(5, len(playing))))
    record_deal(game=game, data=agreed(key, len(sheet.saved) + 1, _by_seat(table, scores)))
    sheet.rows[key] = {"scores": scores, "columns": people(table.sitters), "removed": True}
    return Done(write(sheet.rows[key], removed=False), partial(remove_deal, game=game, key=key, last=True))


@action(5)
def save_a_deal(day):
    table = day.table(_is_playing)
    return _save(day, table, people(table.present))


@action(1)
def send_a_deal_late(day):
    """The phone had no signal while someone withdrew."""
    table = day.table(_is_playing)
    gone = require(people(one for one in table.sitters if one.place.leaving == Place.Leaving.WITHDREW))
    return _save(day, table, [gone[0], *people(table.present)][:5])


@action(0.3, "game_locked", "game_over")
def save_a_deal_too_many(day):
    table = day.table(lambda table: table.game.over and len(table.present) >= 3)
    _save(day, table, people(table.present))
    raise AssertionError("A table that had finished took another deal.")


@action(1.5)
def play_to_the_last_deal(day):
    table = day.table(_is_playing)
    for _ in range(table.game.length - table.game.deal_count):
        _save(day, table, people(table.present))


@action(0.7)
def call_a_misdeal(day):
    table = day.table(_is_playing)
    sheet, key, playing = day.sheet(table), day.fresh("m"), table.present[:5]
    caller, seats = day.pick(playing), [one.place.seat for one in playing]
    data = misdeal(caller.place.seat, playing=seats, key=key, number=len(sheet.saved) + 1)
    record_deal(game=_game(table), data=data)
    sheet.rows[key] = {"scores": {}, "caller": caller.entrant.pk}


def _unlocked(day, that):
    return day.table(lambda table: not table.game.locked and that(day.sheet(table)))


@action(0.7)
def correct_a_deal(day):
    table = _unlocked(day, lambda sheet: sheet.deals)
    key, row = day.pick(day.sheet(table).deals.items())
    scores, version = day.scores_for(list(row["scores"])), table.game.deals.get(key=key).version
    correct_deal(game=_game(table), key=key, data={"version": version, "scores": _by_seat(table, scores)})
    row["scores"] = scores


@action(1)
def remove_a_deal(day):
    table = _unlocked(day, lambda sheet: sheet.saved)
    key, row = day.pick(day.sheet(table).saved.items())
    remove_deal(game=_game(table), key=key)
    return Done(write(row, removed=True), partial(restore_deal, game=_game(table), key=key))


@action(0.7, "round_complete")
def restore_a_deal(day):
    table = _unlocked(day, lambda sheet: len(sheet.saved) < len(sheet.rows))
    key, row = day.pick(one for one in day.sheet(table).rows.items() if one[1].get("removed"))
    restore_deal(game=_game(table), key=key)
    row["removed"] = False


@action(0.5)
def stop_early(day):
    table = day.table(_is_playing)
    end_game(game=_game(table))
    return Done(opposite=partial(reopen_game, game=_game(table), data={}))


@action(1)
def play_on(day):
    table = day.table(lambda table: table.stopped_early and len(table.present) >= 3)
    reopen_game(game=_game(table), data={})


def _sign(day, table, **data):
    sign_sheet(game=_game(table), data={"entrant": day.pick(people(table.scorers)), **data})


@action(1, "sheet_disputed")
def sign_the_sheet(day):
    table = day.table(lambda table: table.game.over)
    _sign(day, table, sheet=table.sheet_digest)


@action(0.7)
def dispute_the_sheet(day):
    _sign(day, day.table(), dispute=day.fresh("Deal "))


@action(0.6)
def open_a_page(day):
    cup, client = day.cup, day.society.sign_in(day.client)
    pages = [cup.public + one for one in PUBLIC_PAGES] + [cup.url + one for one in DIRECTORS_PAGES]
    pages += [f"{cup.url}entrants/{day.pick(day.event.entrants)}/"]
    pages += [f"{cup.url}rounds/{day.round.number}/tables/{table.number}/" for table in day.view.tables[:2]]
    assert client.get(page := day.pick(pages)).status_code == 200, page
