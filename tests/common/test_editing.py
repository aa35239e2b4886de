"""A form that was opened before someone else's change undoes nobody's work."""

import json

import pytest
from django.test import Client

from clubs.services.clubs import change_club
from scoring.engine.options import read_rules
from scoring.models import Game
from scoring.services.rule_sets import create_rule_set, edit_rule_set
from scoring.services.rules import change_rules
from tests.builders import NAMES, Table, facts
from tests.club_builders import Society
from tests.forms import forms_on, open_form
from tests.scoring.pages.reading import button_value, error_beside
from tests.tournament_builders import Cup
from tournaments.services.tournaments import change_tournament

pytestmark = pytest.mark.django_db


def shown_again(form, response):
    return next(one for one in forms_on(form.client, response) if one.action == form.action)


def test_renaming_a_club_leaves_it_private(client):
    society = Society(public=True)
    form = open_form(society.sign_in(client, "owner"), f"{society.url}settings/")
    change_club(by=society.by("owner"), data={"public": False})
    assert form.send(name="Kings").status_code == 302
    society.club.refresh_from_db()
    assert (society.club.name, society.club.public) == ("Kings", False)


def test_a_change_to_what_has_changed_meanwhile_says_so_and_goes_through_when_saved_again(client):
    society = Society(public=True)
    form = open_form(society.sign_in(client, "owner"), f"{society.url}settings/")
    change_club(by=society.by("owner"), data={"name": "Queens", "public": False})

    told = form.send(name="Kings", time_zone="Asia/Tokyo")
    assert "Someone changed this to “Queens”" in error_beside(told, "name")
    society.club.refresh_from_db()
    assert (told.status_code, society.club.name, society.club.time_zone) == (400, "Queens", "Asia/Seoul")

    assert shown_again(form, told).values["public"] == "no"
    shown_again(form, told).send()
    society.club.refresh_from_db()
    assert (society.club.name, society.club.time_zone, society.club.public) == ("Kings", "Asia/Tokyo", False)


def test_making_the_same_change_as_someone_else_is_no_clash(client):
    society = Society()
    form = open_form(society.sign_in(client, "owner"), f"{society.url}settings/")
    change_club(by=society.by("owner"), data={"name": "Kings"})
    assert form.send(name="Kings").status_code == 302


def test_a_form_that_comes_back_with_a_mistake_still_saves_only_what_was_changed(client):
    society = Society(public=True)
    form = open_form(society.sign_in(client, "owner"), f"{society.url}settings/")
    change_club(by=society.by("owner"), data={"public": False})
    shown_again(form, form.send(slug="no spaces")).send(slug="kings")
    society.club.refresh_from_db()
    assert (society.club.slug, society.club.public) == ("kings", False)


@pytest.mark.parametrize("opened", [None, "", "[", "[1]", '{"name": 5}'])
def test_a_sender_that_does_not_say_what_it_saw_still_saves(client, opened):
    society = Society()
    form = open_form(society.sign_in(client, "owner"), f"{society.url}settings/")
    answer = form.send(name="Kings", opened=opened)
    if answer.status_code == 400:
        shown_again(form, answer).send()
    society.club.refresh_from_db()
    assert society.club.name == "Kings"


def test_renaming_a_tournament_keeps_its_rounds_its_ranking_and_its_rules(client):
    cup = Cup(0, expected=30)
    form = open_form(cup.society.sign_in(client), f"{cup.url}settings/")
    theirs = {"stages": [{"kind": "swiss", "rounds": 7}], "rank_by": "placing", "rules": "flat", "tie_breaks": []}
    cup.do(change_tournament, data=theirs | {"starts_at": "2027-03-01T19:30:15+09:00"})
    assert form.send(name="Autumn Open").status_code == 302

    kept = cup.event.tournament
    assert (kept.name, [(one.kind, one.rounds) for one in kept.stages]) == ("Autumn Open", [("swiss", 7)])
    assert (kept.rank_by, kept.options["preset"], kept.tie_breaks) == ("placing", "flat", [])
    assert kept.starts_at.second == 15


def test_two_changes_to_a_tournaments_stages_are_never_mixed(client):
    cup = Cup(0, expected=30)
    form = open_form(cup.society.sign_in(client), f"{cup.url}settings/")
    cup.do(change_tournament, data={"stages": [{"kind": "swiss", "rounds": 7}]})
    assert "Someone changed this" in error_beside(form.send(**{"stages.0.deals": 15}), "stages.0.kind")
    assert cup.event.tournament.stages[0].deals != 15


def test_renaming_a_set_of_rules_keeps_an_edit_of_its_options(client):
    society = Society()
    made = create_rule_set(by=society.by(), data={"name": "Fridays", "rules": "unit"})
    form = open_form(society.sign_in(client), f"{society.url}rule-sets/{made.pk}/edit/")
    edit_rule_set(by=society.by(), set_id=made.pk, data={"rules": {"preset": "flat", "min_bid": 15}})
    assert "Someone changed this" in error_beside(form.send(min_bid=12), "preset")
    form.send(name="Mondays")
    made.refresh_from_db()
    assert (made.name, made.rules.preset, made.rules.min_bid) == ("Mondays", "flat", 15)


def test_an_untouched_role_does_not_demote_someone_promoted_since(client):
    society = Society()
    member = society.club.memberships.get(role="member")
    form = open_form(society.sign_in(client, "owner"), f"{society.url}members/{member.pk}/")
    society.club.memberships.filter(pk=member.pk).update(role="organiser")
    form.send()
    member.refresh_from_db()
    assert member.role == "organiser"


def test_two_phones_rename_different_players_while_a_sixth_joins(client):
    table = Table(client)
    mine, theirs = (open_form(one, f"{table.page}rename/") for one in (client, Client()))
    theirs.send(**{"players.1": "Jun"})
    seating = [{"seat": seat, "away": False} for seat in range(5)] + [{"seat": 5, "name": "Yuna", "away": False}]
    assert table.call("PUT", "seating/", {"seating": seating}).status_code == 200
    assert mine.send(**{"players.0": "Minah"}).status_code == 302
    assert table.read()["players"] == ["Minah", "Jun", *NAMES[2:], "Yuna"]


def test_a_games_length_and_rules_are_not_set_back_unasked(client):
    table = Table(client, facts(), length=10)
    length, rules = (open_form(client, f"{table.page}{page}/") for page in ("length", "rules"))
    preview = rules.send(preset="flat")
    open_form(Client(), f"{table.page}length/").send(length=20)
    change_rules(game=Game.objects.get(), rules=read_rules({"preset": "unit", "min_bid": 12}))

    assert "changed this to “20”" in error_beside(length.send(), "length")
    confirmed = shown_again(rules, preview).send(confirm=button_value(preview, "confirm"))
    assert "Someone changed this" in error_beside(confirmed, "preset")
    assert (Game.objects.get().length, Game.objects.get().rules.min_bid) == (20, 12)


@pytest.mark.parametrize(
    ("page", "typed", "after"),
    [("end/", {}, (True, 2)), ("agreed/", {"score0": 2, "score1": -1, "score2": -1, "note": "Cards fell"}, (False, 3))],
)
def test_a_form_for_the_end_of_the_sheet_asks_once_if_another_phone_has_played_on(client, page, typed, after):
    table = Table(client, facts())
    form = open_form(client, table.page + page)
    table.play(facts())
    asked = form.send(**typed)
    assert "since you opened this" in asked.text
    assert (table.read()["over"], len(table.keys)) == (False, 2)

    assert shown_again(form, asked).send().status_code == 302
    assert (table.read()["over"], len(table.keys)) == after


def test_a_value_that_is_put_back_on_a_form_reached_by_back_is_not_taken_for_untouched(client):
    society = Society()
    form = open_form(society.sign_in(client, "owner"), f"{society.url}settings/")
    form.send(public="yes")
    asked = form.send(public="no", opened=json.dumps(json.loads(form.values["opened"]) | {"*": ["public"]}))
    assert "changed this to “Anyone”" in error_beside(asked, "public")
    shown_again(form, asked).send()
    society.club.refresh_from_db()
    assert not society.club.public
