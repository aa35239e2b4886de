"""What lies on a table, and the second player's confirmation."""

import re

import pytest

from tests.builders import Table, facts
from tests.tournament_builders import Cup
from tournaments.services.draws import draw_next_round

pytestmark = pytest.mark.django_db


def printed(client, cup, what):
    cup.society.sign_in(client)
    return client.get(f"{cup.url}rounds/1/{what}/")


def test_each_card_leads_to_its_own_table(client):
    cup = Cup(10)
    tables = cup.start_round().tables
    cards = printed(client, cup, "cards").content.decode().split("<section>")[1:]
    assert [[table.game.token in card for table in tables] for card in cards] == [[True, False], [False, True]]


def test_the_list_for_the_wall_has_everyone_twice_and_no_secret(client):
    cup = Cup(10)
    tables = cup.start_round().tables
    page = printed(client, cup, "seating").content.decode()
    assert re.findall(r">(P\d\d) ", page) == [f"P{n:02}" for n in range(1, 11)] + cup.names_at(1) + cup.names_at(2)
    assert not any(table.game.token in page for table in tables)


def test_a_blank_sheet_for_six_sits_each_out_once_starting_with_the_sixth(client):
    cup = Cup(6)
    cup.start_round()
    [(_, deals)] = printed(client, cup, "sheets").context["sheets"]
    assert [deal.index(True) for deal in deals] == [5, 0, 1, 2, 3, 4]


@pytest.mark.parametrize("what", ["cards", "seating", "sheets"])
def test_a_draft_is_not_printed(client, what):
    cup = Cup(5)
    cup.do(draw_next_round, data={})
    assert printed(client, cup, what).status_code == 404


class Sheet:
    def __init__(self, client, deals=5):
        self.client, self.cup = client, Cup(5)
        self.cup.play(self.cup.start_round().tables[0], *[facts()] * deals)
        self.url = f"/g/{self.table.game.token}/confirm/"

    @property
    def table(self):
        return self.cup.event.released[0].tables[0]

    def send(self, **changes):
        digest = re.search(r'name="sheet" value="(\w+)"', self.client.get(self.url).content.decode())[1]
        return self.client.post(self.url, {"entrant": self.cup.id_of("P02"), "sheet": digest, **changes}, follow=True)


def test_a_second_player_confirms_the_sheet(client):
    sheet = Sheet(client)
    assert b"Confirmed by P02." in sheet.send().content
    assert sheet.table.is_signed


def test_a_dispute_is_shown_even_before_the_last_deal(client):
    sheet = Sheet(client, deals=2)
    assert b"Disputed by P02: Deal 2" in sheet.send(disputing="1", dispute="Deal 2").content


@pytest.mark.parametrize(
    "changes",
    [{"disputing": "1"}, {"dispute": "Deal 2"}, {"sheet": "old"}, {"entrant": ""}, {"entrant": "9" * 30}],
    ids=["a dispute with no reason", "a reason with no dispute", "other totals", "nobody", "a stranger"],
)
def test_what_is_unclear_neither_confirms_nor_disputes(client, changes):
    sheet = Sheet(client)
    response = sheet.send(**changes)
    assert response.status_code == 400
    assert sheet.table.sheet_digest in response.content.decode()
    assert sheet.table.table.signed_by is None


def test_an_ordinary_game_has_nothing_to_confirm(client):
    token = Table(client).token
    assert client.get(f"/g/{token}/").status_code == 200
    assert client.get(f"/g/{token}/confirm/").status_code == 404
