"""The further options in the editor, the rule finder, the API and a club's export."""

import re
from html import unescape

import pytest

from scoring.engine.options import read_rules
from scoring.engine.presets import PRESETS
from scoring.models import Game
from scoring.services.rule_sets import create_rule_set, edit_rule_set
from spreadsheets.export_columns import rules_cell, rules_in
from tests.builders import NAMES, Table, facts
from tests.club_builders import Society
from tests.scoring.engine.test_further_options import ALL, OFF
from tests.scoring.pages.reading import filled_in, submit, words

pytestmark = pytest.mark.django_db

SEATS = {f"name{seat}": name for seat, name in enumerate(NAMES)}
TYPED = {name: str(value) for name, value in ALL.items()}


def test_the_editor_keeps_all_five(client):
    submit(client, "/new/?preset=standard", SEATS | TYPED)
    assert Game.objects.get().rules == read_rules({"preset": "standard"} | ALL)


def test_an_option_that_was_hidden_when_the_form_was_saved_is_not_kept(client):
    submit(client, "/new/?preset=flat", SEATS | {"failure_per_bid": "2", "no_trump_counts_higher": "True"})
    assert Game.objects.get().rules == PRESETS["flat"]


def test_a_form_that_was_opened_before_the_options_existed_still_starts_a_game(client):
    form = {name: value for name, value in filled_in(client.get("/new/")).items() if name not in OFF}
    client.post("/new/", form | SEATS | {"bonus": "2"})
    assert Game.objects.get().rules == read_rules({"bonus": 2})


def test_saving_a_set_that_was_stored_without_them_is_no_edit():
    society = Society()
    kept = create_rule_set(by=society.by(), data={"name": "Fridays"})
    society.club.rule_sets.update(options={name: value for name, value in kept.options.items() if name not in OFF})
    entries = society.club.audit.count()
    edit_rule_set(by=society.by(), set_id=kept.pk, data={"name": "Fridays"})
    assert society.club.audit.count() == entries


def test_the_api_scores_by_them_and_gives_the_pad_the_same_stakes(client):
    table = Table(client, rules={"preset": "standard"} | ALL)
    table.send("a", facts(points=7), number=1)  # (8 + 3 × 2 + 6) × 2 for the back run
    game = table.read()
    assert game["rules"].items() >= ALL.items()
    assert game["deals"][0]["scores"] == [-80, 40, 40, -40, 40]
    assert table.call("GET", "stakes/").json()["table"]["15 suit friend"][7][:2] == ["failed", 40]


def test_a_clubs_export_names_them_and_reads_them_back():
    rules = read_rules({"preset": "standard"} | ALL)
    assert rules_cell(rules) == (
        "standard double_back_run=defenders_reach_min failure_per_bid=3 failure_below_min=true"
        " no_trump_counts_higher=true run_unit=25"
    )
    assert rules_in(rules_cell(rules)) == rules


def proposed(client, deal):
    page = client.get(f"/rules/calculator/?{deal}").text
    found = re.findall(r'<h2>That fits.*?href="/new/\?preset=([^"]*)"', page, re.S)
    return [unescape(link) for link in found]


@pytest.mark.parametrize(
    ("deal", "expected"),
    [
        ("bid=15&points=13&score=-14", "base-ten&failure_per_bid=1"),  # 2 + 5
        ("bid=15&points=11&score=−12", "standard&failure_below_min=True"),  # 4 + 2
        ("bid=16&trump=none&points=17&score=36", "standard&no_trump_counts_higher=True"),  # (8 + 1) × 2
        ("bid=15&points=20&score=74", "unit&run_unit=37"),
        ("bid=18&points=7&score=24", "unit&double_back_run=defenders_reach_min"),  # 6 × 2, typed with no minus
        ("bid=16&points=12&score=-22", "base-ten&failure_below_min=True&failure_per_bid=1"),  # 4 + 6 + 1
    ],
)
def test_the_finder_proposes_the_option_that_gives_the_score_which_a_table_wrote(client, deal, expected):
    assert expected in proposed(client, deal)


def test_the_finder_proposes_no_option_where_a_preset_will_do_and_says_when_nothing_fits(client):
    assert proposed(client, "bid=15&points=16&score=10") == ["standard", "network"]
    assert "No rules that we tried give that score" in client.get("/rules/calculator/?score=7").text
    slip = client.get("/rules/calculator/?score=ten").text
    assert "Enter a whole number" in slip
    assert "Mighty Network" in slip


def test_with_no_score_the_finder_lists_only_the_options_that_change_the_deal(client):
    page = words(client.get("/rules/calculator/?bid=15&points=11").text)
    assert "Points short of the lowest bid count twice: Yes Declarer −12 · Each defender +6" in page
    assert "The unit of a run" not in page


def test_a_proposal_can_be_read_and_played_and_junk_in_its_link_is_dropped(client):
    assert "has a stake of 37 instead" in client.get("/rules/presets/unit/?run_unit=37").text
    submit(client, "/new/?preset=base-ten&failure_per_bid=1&run_unit=999", SEATS)
    assert Game.objects.get().rules == read_rules({"preset": "base-ten", "failure_per_bid": 1})
