"""An entrant's fixed table, from the desk to the draws and to the changes of a round in play."""

import pytest

from tests.builders import call
from tests.forms import open_form
from tests.marks import slow
from tests.tournaments.pages.test_director import Desk, words
from tournaments.moments import record_of
from tournaments.services import draws
from tournaments.services.entrants import add_entrants, change_entrant, remove_entrant
from tournaments.services.rounds import take_paper_sheet
from tournaments.services.ways_back import undo_step
from tournaments.vacancies import _paired

pytestmark = pytest.mark.django_db


class Room(Desk):
    def fix(self, **tables):
        for name, table in tables.items():
            self.do(change_entrant, entrant_id=self.id_of(name), data={"fixed_table": table})

    def api(self, method, path, body=None):
        return self.society.api(self.client, method, f"tournaments/{self.tournament.pk}/{path}", body)

    def draw(self):
        return self.api("POST", "rounds/", {}).json()

    def unmet(self, number=1):
        listed = self.api("GET", f"rounds/{number}/").json()["compromises"]
        return [(*one["players"], one["table"], one["fixed_table"]) for one in listed if one["kind"] == "fixed_table"]

    def fixed_table_of(self, name):
        return self.tournament.entrants.get(name=name).fixed_table


def test_the_desk_sets_a_fixed_table_sees_it_and_undoes_it(client):
    room = Room(client)
    page = f"{room.url}entrants/{room.id_of('P03')}/"
    refused = open_form(client, page, page).send(fixed_table="0")
    assert (refused.status_code, "from 1 to 400" in words(refused)) == (400, True)
    open_form(client, page, page).send(fixed_table="2")
    assert "P03 Fixed table 2" in room.read("entrants/")
    open_form(client, page, page).send(fixed_table="")
    assert "Took away the fixed table of P03." in room.read("record/")

    unfixing, fixing = record_of(room.tournament)[:2]
    room.do(undo_step, step_id=unfixing.pk)
    assert room.fixed_table_of("P03") == 2
    room.do(undo_step, step_id=fixing.pk)
    assert room.fixed_table_of("P03") is None


def test_the_api_takes_and_shows_a_fixed_table_and_the_public_neither_sets_nor_sees_it(client):
    room = Room(client)
    [added] = room.api("POST", "entrants/", {"entrants": [{"name": "Mina", "fixed_table": 2}]}).json()["added"]
    assert added["fixed_table"] == 2
    assert room.api("PATCH", f"entrants/{room.id_of('P01')}/", {"fixed_table": 1}).json()["fixed_table"] == 1
    for junk in (0, 401, "2", True):
        [error] = room.api("POST", "entrants/", {"entrants": [{"name": "X", "fixed_table": junk}]}).json()["errors"]
        assert error["field"] == "entrants.0.fixed_table"

    public = f"tournaments/{room.tournament.key}/"
    answers = [
        call(client, "POST", public + "register/", {"name": name, "fixed_table": 1}) for name in ("Mina", "Joon")
    ]
    assert (room.fixed_table_of("Mina"), room.fixed_table_of("Joon")) == (2, None)
    room.start_round()
    answers += [call(client, "GET", public + part) for part in ("rounds/", "standings/", "seating.csv")]
    answers += [client.get(room.public + part) for part in ("", "projector/")]
    assert [(one.status_code < 300, b"fixed" in one.getvalue().lower()) for one in answers] == [(True, False)] * 7


@pytest.mark.parametrize("kind", ["rounds", slow("swiss"), slow("knockout")])
def test_each_kind_of_stage_honours_fixed_tables(client, kind):
    room = Room(client, 16, [{"kind": kind}, {"kind": "final"}])
    room.fix(P01=3, P02=3, P03=1)
    room.draw()
    assert ({"P01", "P02"} <= set(room.names_at(3)), "P03" in room.names_at(1), room.unmet()) == (True, True, [])
    assert "Fixed table 3" in room.read()


def test_a_draw_in_the_background_honours_fixed_tables(client, monkeypatch):
    monkeypatch.setattr(draws, "MAX_DRAWN_AT_ONCE", 5)
    room = Room(client, 25)
    room.fix(P01=4, P02=5)
    assert room.draw()["state"] == "drawing"
    draws._fill_draft(room.event.draft.round.pk)
    assert ("P01" in room.names_at(4), "P02" in room.names_at(5)) == (True, True)


def test_a_table_that_is_missing_or_full_is_a_listed_compromise(client):
    room = Room(client, 10, [{"kind": "swiss"}])
    room.fix(**{f"P0{n}": 1 for n in range(1, 7)}, P07=3)
    room.draw()
    assert sorted(one[1:] for one in room.unmet()) == [(2, 1), (2, 3)]
    assert "P07 is at table 2, and not at the fixed table 3. This round has no such table." in room.read()
    assert "More people are fixed to it than it has seats." in room.read()


def test_a_waiting_draft_lists_a_new_fixed_table_and_a_swap_mends_or_breaks_it(client):
    room = Room(client, 10, [{"kind": "rounds"}])
    room.draw()
    one, other = room.names_at(1)[0], room.names_at(2)[0]
    room.fix(**{one: 2})
    assert "Swap them, or draw again." in room.read()
    for expected in ([], [(room.id_of(one), 1, 2)]):
        room.api("POST", "rounds/1/swap/", {"one": room.id_of(one), "other": room.id_of(other)})
        assert room.unmet() == expected
    room.draw()
    assert one in room.names_at(2)


def test_a_final_and_its_placement_tables_follow_the_standings_and_list_fixed_tables(client):
    room = Room(client, 10, [{"kind": "rounds"}, {"kind": "final", "placement": True}])
    room.start_round()
    order = [*room.names_at(1), *room.names_at(2)]
    room.finish_round(dict(zip(order, (20, 10, 1, -12, -19, 30, 8, -2, -16, -20), strict=True)))
    room.fix(**{order[0]: 2, order[9]: 1, order[5]: 1})
    room.draw()
    assert room.unmet(2) == [(room.id_of(order[0]), 1, 2), (room.id_of(order[9]), 2, 1)]
    assert "The standings decide a final's tables" in room.read()


def test_a_latecomer_joins_their_fixed_table_unless_it_has_finished(client):
    room = Room(client, 10, [{"kind": "swiss", "rounds": 2}])
    room.start_round()
    room.arrive({"name": "Mina", "fixed_table": 1}, {"name": "Joon", "fixed_table": 1})
    assert room.names_at(1)[5:] == ["Mina", "Joon"]

    room.do(take_paper_sheet, round_number=1, number=1, totals=[0] * 7)
    room.do(add_entrants, people=[{"name": "Sora", "fixed_table": 1}])
    told = words(room.send(f"entrants/{room.id_of('Sora')}/check-in/"))
    assert "Sora sits at table 2, since the fixed table 1 cannot take them." in told
    assert "Sora is at table 2, and not at the fixed table 1." in room.read()


def test_a_refill_says_when_it_takes_someone_from_their_fixed_table(client):
    room = Room(client, 11, [{"kind": "rounds"}])
    room.fix(P01=2)
    room.start_round()
    room.withdraw(room.names_at(1)[0])
    assert "P01, table 2 (fixed table 2)" in room.read("rounds/1/tables/1/")
    assert "P01 has the fixed table 2." in words(room.send("rounds/1/tables/1/refill/", entrant=room.id_of("P01")))


def test_evening_a_draft_after_a_removal_leaves_fixed_people_where_they_are(client):
    room = Room(client, 11, [{"kind": "rounds"}])
    room.draw()
    free, *staying = room.names_at(2)
    room.fix(**dict.fromkeys(staying, 2))
    room.do(remove_entrant, entrant_id=room.id_of(room.names_at(1)[0]))
    assert (room.names_at(1)[-1], room.names_at(2)) == (free, staying)


def test_of_two_empty_seats_a_promoted_player_gets_the_one_at_their_fixed_table(client):
    room = Room(client)
    seats = [(table, table.sitters[0]) for table in room.start_round().tables]
    room.fix(P01=2)
    first, second = room.tournament.entrants.filter(name__in=["P01", "P02"])
    assert [(seat[0].number, one.name) for seat, one in _paired(seats, [first, second])] == [(2, "P01"), (1, "P02")]
