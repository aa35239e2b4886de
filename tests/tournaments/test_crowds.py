"""What keeps a large event from holding everyone up. The timings are in `benchmarks.crowds`."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.core.cache import cache
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from clubs.models import AuditEntry, Job
from common.refusals import Conflict
from scoring.models import Deal, Game, Seat
from tests.builders import facts
from tests.club_builders import Society
from tests.tournament_builders import Cup
from tournaments import publishing
from tournaments.event import Event
from tournaments.export import deal_rows
from tournaments.models import Place, Tournament
from tournaments.services import discarding
from tournaments.services.amendments import amend_table
from tournaments.services.draws import draw_next_round, recall_round, release_round
from tournaments.services.entrants import add_entrants, check_in, register, remove_entrant
from tournaments.services.rounds import confirm_round, run_clock, settle_dispute, sign_sheet
from tournaments.services.tournaments import delete_tournament

pytestmark = pytest.mark.django_db

SWISS = [{"kind": "swiss", "rounds": 3}, {"kind": "final"}]
PARTS = ["seats", "standings", "bracket", "projector"]


@contextmanager
def places_read():
    """For each place that is read, whether a change's transaction was open."""
    depth, found = len(connection.atomic_blocks), []

    def note(instance, **_):
        if instance.pk:
            found.append(len(connection.atomic_blocks) > depth)

    post_init.connect(note, Place)
    try:
        yield found
    finally:
        post_init.disconnect(note, Place)


def queries(action):
    with CaptureQueriesContext(connection) as made:
        action()
    return len(made)


def second_round(players=15):
    cup = Cup(players, SWISS)
    cup.start_round()
    cup.finish_round()
    cup.start_round()
    return cup


def waiting(cup, count):
    added, _ = cup.do(add_entrants, people=[{"name": f"Late {n}", "team": f"U{n % 3 + 1}"} for n in range(count)])
    return [one.pk for one in added]


@pytest.mark.parametrize(
    "path", ["", "standings/", "bracket/", "projector/", "register/", "standings.csv", "deals.xlsx"]
)
def test_a_second_reader_of_a_page_or_a_file_costs_one_query(client, path):
    cup = second_round(5)
    client.get(cup.public + path)
    assert queries(lambda: client.get(cup.public + path)) == 1


@pytest.mark.parametrize("path", ["standings/", "rounds/"])
def test_a_second_reader_of_the_api_costs_one_query(client, path):
    url = f"/api/v1/tournaments/{second_round(5).tournament.key}/{path}"
    first = client.get(url).json()
    assert (queries(lambda: client.get(url)), client.get(url).json()) == (1, first)


def test_the_kept_rounds_still_come_a_page_at_a_time(client):
    url = f"/api/v1/tournaments/{second_round(5).tournament.key}/rounds/"
    first = client.get(url + "?page_size=1").json()
    second = client.get(first["next"]).json()
    assert [(page["count"], [one["number"] for one in page["results"]]) for page in (first, second)] == [
        (2, [1]),
        (2, [2]),
    ]
    assert (second["next"], client.get(url + "?page=2").status_code) == (None, 404)


def test_the_file_of_deals_takes_as_many_queries_at_four_tables_as_at_one(client):
    society = Society()
    small, large = Cup(5, society=society), Cup(20, society=society)
    for cup in (small, large):
        cup.play(cup.start_round().tables[0], facts())
    assert queries(lambda: client.get(small.public + "deals.csv")) == queries(
        lambda: client.get(large.public + "deals.csv")
    )


def test_the_file_of_deals_has_a_deal_that_was_saved_while_it_was_being_read():
    cup = Cup(5)
    table, event = cup.start_round().tables[0], cup.event
    assert event.in_play.tables[0].game.row_count == 0
    cup.play(table, facts())
    header, row = deal_rows(event)
    assert row[header.index("score_1")] == 6


def test_eight_topics_read_the_event_once_and_after_a_deal_only_that_table(client, django_capture_on_commit_callbacks):
    cup = second_round()

    def follow():
        with places_read() as read:
            for part in PARTS:
                for language in ("en", "ko"):
                    client.get(f"{cup.public}live/{part}/", headers={"Accept-Language": language})
        return len(read)

    assert follow() == 2 * 15
    with django_capture_on_commit_callbacks(execute=True):
        cup.play(cup.event.in_play.tables[0], facts())
    assert follow() == 5


def test_pages_that_were_brought_up_to_date_are_those_made_from_nothing(client, django_capture_on_commit_callbacks):
    cup = second_round()
    paths = [f"{cup.public}live/{part}/" for part in PARTS] + [f"/api/v1/tournaments/{cup.tournament.key}/rounds/"]

    def table():
        return cup.event.in_play.tables[0]

    steps = [
        lambda: cup.play(table(), facts()),
        lambda: cup.do(run_clock, round_number=2, running=True),
        lambda: cup.arrive("Late"),
        lambda: sign_sheet(game=table().game, data={"entrant": table().sitters[0].entrant.pk, "dispute": "Deal 1"}),
        lambda: cup.do(settle_dispute, round_number=2, number=1),
        lambda: cup.withdraw("P01"),
        lambda: cup.do(
            amend_table, round_number=1, number=1, data={"totals": [40, -10, -10, -10, -10], "reason": "Typo"}
        ),
        lambda: cup.do(confirm_round, round_number=2, data={"override": True}),
    ]
    shown = [client.get(path).content for path in paths]
    for step in steps:
        with django_capture_on_commit_callbacks(execute=True):
            step()
        before, shown = shown, [client.get(path).content for path in paths]
        cache.clear()
        publishing._events.clear()
        assert before != shown == [client.get(path).content for path in paths]


def test_readers_who_come_together_wait_for_one_rendering_and_hold_up_no_other_event(monkeypatch):
    large, small = Tournament(key="large", format=[]), Tournament(key="small", format=[])
    monkeypatch.setattr(publishing, "_new_event", Event)
    begun, finish, made = threading.Event(), threading.Event(), []

    def slowly(event):
        made.append(event)
        begun.set()
        assert finish.wait(20)
        return "standings"

    with ThreadPoolExecutor(8) as pool:
        readers = [pool.submit(publishing.published, large, "standings", slowly) for _ in range(8)]
        assert begun.wait(20)
        assert publishing.published(small, "standings", lambda event: "other") == (1, "other")
        finish.set()
    assert (len(made), {reader.result() for reader in readers}) == (1, {(1, "standings")})


def test_a_directors_changes_take_as_many_queries_at_eight_tables_as_at_two():
    society = Society()

    def costs(players):
        cup = Cup(players, SWISS, society=society)
        late = waiting(cup, players // 5)
        cup.do(draw_next_round, data={})
        steps = [
            lambda: cup.do(release_round, round_number=1),
            lambda: cup.do(recall_round, round_number=1),
            cup.start_round,
            lambda: cup.do(run_clock, round_number=1, running=True),
            lambda: cup.do(check_in, entrant_ids=late),
            lambda: cup.do(confirm_round, round_number=1, data={"override": True}),
            lambda: cup.arrive(*(f"Pasted {n}" for n in range(players))),
            lambda: cup.do(delete_tournament),
        ]
        return [queries(step) for step in steps]

    assert costs(10) == costs(40)


@pytest.mark.parametrize("change", ["check in", "confirm", "amend", "release"])
def test_a_change_reads_no_table_inside_its_transaction(change):
    cup = second_round()
    late = waiting(cup, 3)
    if change == "release":
        cup.finish_round()
        cup.do(draw_next_round, data={})
    amendment = {"totals": [4, -1, -1, -1, -1], "reason": "Typo"}
    with places_read() as in_transaction:
        {
            "check in": lambda: cup.do(check_in, entrant_ids=late),
            "confirm": lambda: cup.do(confirm_round, round_number=2, data={"override": True}),
            "amend": lambda: cup.do(amend_table, round_number=1, number=1, data=amendment),
            "release": lambda: cup.do(release_round, round_number=3),
        }[change]()
    assert set(in_transaction) == {False}


def test_registering_stops_when_the_tournament_is_full_but_a_repeat_still_succeeds(monkeypatch):
    cup = Cup(5)
    monkeypatch.setattr("tournaments.services.entrants.MAX_ENTRANTS", 6)
    assert register(tournament=cup.tournament, data={"name": "Mina", "team": "North"})[1]
    with pytest.raises(Conflict):
        register(tournament=cup.tournament, data={"name": "Mina"})
    entrant, new = register(tournament=cup.tournament, data={"name": "mina", "team": "NORTH"})
    assert (entrant.pk, new) == (cup.id_of("Mina"), False)


def test_latecomers_who_come_together_sit_as_if_they_had_come_one_by_one():
    society = Society()

    def tables(batches):
        cup = Cup(15, SWISS, teams=3, society=society)
        cup.play(cup.start_round().tables[2], facts(), facts())
        late = waiting(cup, 17)  # the three sheets have room for 15
        for batch in batches(late):
            cup.do(check_in, entrant_ids=batch)
        return [(one.game.length, [seat.name for seat in one.game.seats.all()]) for one in cup.event.in_play.tables]

    together = tables(lambda late: [late])
    assert together == tables(lambda late: [[one] for one in late])
    assert [len(names) for _, names in together] == [10, 10, 10]


def test_a_large_event_vanishes_at_once_and_a_job_deletes_its_games(client, monkeypatch):
    monkeypatch.setattr(discarding, "MAX_AT_ONCE", 3)
    monkeypatch.setattr(discarding, "PAUSE_SECONDS", 0)
    cup = second_round()
    other = Cup(5, society=cup.society).start_round().tables[0].game
    table = cup.event.in_play.tables[0]
    cup.play(table, facts())
    cup.do(delete_tournament)
    urls = [cup.public, f"/g/{table.game.token}/", f"/w/{table.game.watch_key}/"]
    assert {client.get(url).status_code for url in urls} == {404}
    assert Game.objects.count() == 7
    assert Job.objects.filter(task=discarding.CLEAR.name).exists()
    discarding.CLEAR.work(0)
    assert (list(Game.objects.all()), Seat.objects.count(), Deal.objects.count()) == ([other], 5, 0)
    assert not AuditEntry.objects.filter(subject__startswith="game:").exists()


def test_removing_an_entrant_during_a_background_draw_drops_that_draw(monkeypatch):
    monkeypatch.setattr("tournaments.services.draws.MAX_DRAWN_AT_ONCE", 5)
    cup = Cup(10)
    cup.do(draw_next_round, data={})
    cup.do(remove_entrant, entrant_id=cup.id_of("P01"))
    assert cup.event.draft is None
