import pytest

from scoring.models import Game
from scoring.signals import game_changed
from tests.builders import Table, facts, misdeal, refusal

pytestmark = pytest.mark.django_db

CONTRACT = {"number": 1, "declarer": 2, "bid": 16, "trump": "none"}


@pytest.fixture
def table(client):
    table = Table(client)
    assert table.call("PUT", "contract/", CONTRACT).json() == CONTRACT
    return table


def test_watchers_see_the_contract_and_each_change_to_it(client, table):
    assert table.read()["contract"] == CONTRACT
    assert "Being played: Sora 16 NT" in client.get(table.watch).text
    assert '"bid":16' in client.get(table.watch + "live/").text
    table.call("PUT", "contract/", CONTRACT | {"bid": 17})
    assert '"bid":17' in client.get(table.watch + "live/").text


@pytest.mark.parametrize("row", [facts(), misdeal()])
def test_it_goes_with_its_row_and_neither_a_late_request_nor_an_undo_brings_it_back(table, row):
    table.play(row)
    assert refusal(table.call("PUT", "contract/", CONTRACT)) == (409, ("number", "not_next_row"))
    table.call("DELETE", "deals/d1/")
    assert table.read()["contract"] is None


def test_it_goes_when_the_game_ends(table):
    table.call("POST", "end/")
    assert refusal(table.call("PUT", "contract/", CONTRACT)) == (409, (None, "game_over"))
    assert table.read()["contract"] is None


def test_only_its_own_row_clears_it(table):
    assert table.call("DELETE", "contract/?number=2").status_code == 204
    assert table.call("DELETE", "contract/?number=x").status_code == 400
    assert table.read()["contract"] == CONTRACT
    table.call("DELETE", "contract/?number=1")
    assert table.read()["contract"] is None


def test_it_is_no_change_to_the_sheet(client, monkeypatch, django_capture_on_commit_callbacks):
    table, heard = Table(client), []
    monkeypatch.setattr(game_changed, "send", lambda *args, **named: heard.append(named))
    before = Game.objects.values("revision", "changed_at").get()
    with django_capture_on_commit_callbacks(execute=True):
        assert table.call("PUT", "contract/", CONTRACT).status_code == 200
    assert (Game.objects.values("revision", "changed_at").get(), heard) == (before, [])


@pytest.mark.parametrize("bad", [{"declarer": 5}, {"bid": 21}, {"bid": "15"}, {"trump": []}, {"number": None}])
def test_a_bad_contract_is_refused_by_its_field(table, bad):
    status, (field, _) = refusal(table.call("PUT", "contract/", CONTRACT | bad))
    assert (status, [field], table.read()["contract"]) == (400, list(bad), CONTRACT)
