import re

import pytest

from scoring.engine.options import OPTIONS
from scoring.engine.presets import PRESETS
from scoring.models import Game
from scoring.services.rule_sets import MAX_SETS, create_rule_set
from tests.builders import NAMES, facts
from tests.club_builders import Society
from tests.scoring.pages.reading import filled_in
from tests.tournament_builders import Cup

pytestmark = pytest.mark.django_db

FRIDAYS = {"name": "Fridays", "rules": {"bonus": 4, "ripper": "on_call"}}


def scores(response):
    return re.findall(r">([+−]\d+|0|–)</(?:td|dd)>", response.text)


@pytest.fixture
def society(client):
    society = Society()
    society.sign_in(client)
    return society


@pytest.fixture
def fridays(society):
    return create_rule_set(by=society.by(), data=FRIDAYS)


def test_the_editor_offers_every_option_and_a_game_without_an_account_keeps_them(client):
    form = filled_in(client.get("/new/"))
    assert set(OPTIONS) <= set(form)
    names = {f"name{seat}": name for seat, name in enumerate(NAMES)}
    client.post("/new/", form | names | {"first_lead": "plain", "kitty_shown": "True", "trump_change": "0"})
    rules = Game.objects.get().rules
    assert (rules.first_lead, rules.kitty_shown, rules.trump_change) == ("plain", True, 0)


def test_samples_are_scored_under_the_options_as_they_stand_but_not_while_folded(client):
    assert scores(client.get("/new/")) == []
    assert scores(client.get("/rules/samples/?base=10&per_overtrick=2"))[:3] == ["+14", "+7", "−7"]


def test_a_contradiction_is_explained_in_place_of_the_samples(client):
    response = client.get("/rules/samples/?target=majority&failure=shortfall")
    assert "no bid to fall short of" in response.text
    assert scores(response) == []


@pytest.mark.parametrize("junk", ["%00", "9" * 5000, "-1", ""], ids=["nul", "huge", "negative", "empty"])
def test_junk_gets_a_message(client, junk):
    for address in ("samples/?min_bid=", "samples/?ripper=", "calculator/?bid=", "calculator/?side="):
        assert re.search('role="alert"', client.get(f"/rules/{address}{junk}").text)


def test_the_calculator_scores_one_deal_under_all_six_presets_and_starts_a_game(client):
    page = client.get("/rules/calculator/?bid=15&trump=clubs&side=friend&points=9")
    assert scores(page)[2::3] == ["+3", "+12", "+6", "+12", "+2", "+1"]
    assert 'href="/new/?preset=network"' in page.text
    form = filled_in(client.get("/new/?preset=network"))
    client.post("/new/?preset=network", form | {f"name{seat}": name for seat, name in enumerate(NAMES)})
    assert Game.objects.get().rules == PRESETS["network"]


def test_an_organiser_creates_edits_and_deletes_a_set(client, society):
    sets = f"{society.url}rule-sets/"
    client.post(f"{sets}new/", filled_in(client.get(f"{sets}new/")) | {"name": "Fridays", "bonus": "4"})
    one = f"{sets}{society.club.rule_sets.get().pk}/"
    client.post(f"{one}edit/", filled_in(client.get(f"{one}edit/")) | {"name": "Finals"})
    assert [(kept.name, kept.rules.bonus) for kept in society.club.rule_sets.all()] == [("Finals", 4)]
    client.post(f"{one}delete/")
    assert "No sets yet" in client.get(sets).text


def test_every_problem_with_a_set_is_reported_and_nothing_is_stored(client, society, fridays):
    body = {"name": "FRIDAYS", "rules": {"preset": "majority", "failure": "shortfall"}}
    response = society.api(client, "post", "rule-sets/", body)
    assert response.status_code == 400
    assert "name_taken" in response.text
    assert "contradictory_options" in response.text
    assert society.api(client, "get", "rule-sets/").json()["count"] == 1


def test_a_club_keeps_only_so_many_sets(client, society):
    for number in range(MAX_SETS):
        create_rule_set(by=society.by(), data={"name": f"Set {number}"})
    assert society.api(client, "post", "rule-sets/", FRIDAYS).status_code == 409


def test_editing_or_deleting_a_set_never_changes_a_game_already_started(client, society, fridays):
    before = society.play(facts(), rule_set=fridays.pk)
    edited = society.api(client, "patch", f"rule-sets/{fridays.pk}/", {"rules": {"bonus": 9}})
    assert edited.json()["name"] == "Fridays"
    after = society.play(facts(), rule_set=fridays.pk)
    assert society.api(client, "delete", f"rule-sets/{fridays.pk}/").status_code == 204
    assert [Game.objects.get(pk=game.pk).rules.bonus for game in (before, after)] == [4, 9]


def test_another_clubs_set_cannot_be_chosen(client, society):
    theirs = create_rule_set(by=Society("kings").by(), data=FRIDAYS)
    for wrong in (theirs.pk, 10**30, [1], "1"):
        response = society.api(client, "post", "games/", {"players": NAMES, "rule_set": wrong})
        assert (response.status_code, "rule_set_not_found" in response.text) == (400, True)


def test_a_set_can_be_chosen_for_the_club_a_season_a_tournament_and_a_game(client, society, fridays):
    season = society.season("Then", "2020-01-01", "2020-06-01")
    tournament = Cup(5, society=society).tournament
    client.post(f"{society.url}games/new/", {"guests": ",".join(NAMES), "length": "5", "rule_set": fridays.pk})
    assert Game.objects.get().rules == fridays.rules
    pages = {
        "rules/": society.club,
        f"seasons/{season.pk}/edit/": season,
        f"tournaments/{tournament.pk}/settings/": tournament,
    }
    for address, owner in pages.items():
        url = society.url + address
        assert client.post(url, filled_in(client.get(url)) | {"preset": f"set:{fridays.pk}"}).status_code == 302
        owner.refresh_from_db()
        assert owner.options == fridays.options
        assert filled_in(client.get(url))["preset"] == f"set:{fridays.pk}"


def test_the_leaderboards_filter_calls_a_set_by_its_name(client, society, fridays):
    society.play(facts())
    society.play(facts(), rule_set=fridays.pk)
    assert "Fridays" in client.get(society.url + "ranking/").text
