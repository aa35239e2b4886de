import random

import pytest

from scoring.engine.options import read_rules
from scoring.models import Seat
from tests.builders import NAMES, Table
from tests.random_play import random_revoke

pytestmark = pytest.mark.django_db


@pytest.fixture
def ruled(client):
    deal, (trick, seat, *_) = random_revoke(random.Random(1), read_rules("unit"))
    deal["record"]["ruling"] = "Mina <forgives> it"
    return Table(client, deal), trick, seat


def test_the_scorekeeper_and_watchers_see_the_tricks_the_revoke_and_the_ruling(client, ruled):
    table, trick, seat = ruled
    assert f'href="{table.watch}deals/d1/"' in client.get(table.watch).text
    for address in (table.page, table.watch):
        page = client.get(address + "deals/d1/").text
        assert page.count('class="won"') == 10
        assert f"<b>{NAMES[seat]}</b>: " in page
        assert f"in trick {trick} was not allowed" in page
        assert "Mina &lt;forgives&gt; it" in page
    assert table.token not in page


def test_a_hidden_name_is_in_neither_the_tricks_nor_the_ruling_nor_the_contract(client, ruled):
    table, *_ = ruled
    table.call("PUT", "contract/", {"number": 2, "declarer": 0, "bid": 15, "trump": "clubs"})
    Seat.objects.filter(index=0).update(hidden=True)
    for path, shown in (("deals/d1/", "won trick 10"), ("", "Being played")):
        page = client.get(table.watch + path).text
        assert shown in page
        assert "Mina" not in page


def test_a_removed_deal_has_no_page_for_watchers(client, ruled):
    table, *_ = ruled
    table.call("DELETE", "deals/d1/")
    assert client.get(table.watch + "deals/d1/").status_code == 404
