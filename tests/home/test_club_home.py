"""Under the usual rules `facts()` gives seat 0 +6, seat 3 +3, and the other three −3 each."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from clubs.models import Club, Membership
from clubs.services.invitations import invite
from scoring.models import Game
from scoring.services.games import end_game
from tests.builders import NAMES, facts
from tests.club_builders import Society
from tests.forms import forms_on
from tests.marks import slow
from tests.tournament_builders import Cup
from tournaments.services.tournaments import create_tournament

pytestmark = pytest.mark.django_db

JOON_DECLARES = facts(declarer=1, friend=2)


@pytest.fixture
def aces():
    """The member is Joon."""
    aces = Society(public=True)
    aces.players["Joon"].user = aces.users["member"]
    aces.players["Joon"].save()
    return aces


def home(client, aces, who="member"):
    return aces.sign_in(client, who).get(aces.url).text


def words(html):
    return " ".join(strip_tags(re.search("<main.*</main>", html, re.S)[0].replace("><", "> <")).split())


def days_ago(aces, days):
    return aces.club.today() - timedelta(days=days)


def announce(aces, name, days_ahead):
    starts_at = f"{days_ago(aces, -days_ahead)}T13:00"
    return create_tournament(by=aces.by(), data={"name": name, "expected": 10, "starts_at": starts_at})


def test_the_home_has_tonight_my_standing_the_top_three_and_the_next_event_in_that_order(client, aces):
    aces.season("Autumn", days_ago(aces, 10), days_ago(aces, -10))
    aces.play(facts(), facts(), facts(), on=days_ago(aces, 20))  # before the season
    aces.play(facts(), on=days_ago(aces, 7))
    end_game(game=aces.play(JOON_DECLARES, JOON_DECLARES, on=days_ago(aces, 1)))
    aces.play(length=10)
    for name, days_ahead in (("Old Cup", -3), ("Far Cup", 20), ("Near Cup", 5)):
        announce(aces, name, days_ahead)
    expected = (
        "Aces Tonight Under way 5 people · 1 table .* My table · 0 of 10 deals played Keep score .* "
        "New game Open tonight "
        r"Joon Autumn My record 1st ▲2 of 5 \+9 Total \+12 Last night "
        r"Autumn See all 1 Joon \+9 2 Sora \+3 3 Mina 0 "
        r"Near Cup [\w ]+ 13:00 Register"
    )
    assert re.fullmatch(expected, words(home(client, aces)))


def test_with_no_season_it_is_all_time_and_the_morning_after_names_the_winner(client, aces):
    end_game(game=aces.play(facts(), on=days_ago(aces, 1)))
    page = home(client, aces, "anonymous")
    assert "1 Mina +6 5 people · 1 game See the results Which one are you?" in words(page)
    assert words(page).endswith("All time See all 1 Mina +6 2 Hyun +3 3 Joon −3 2 more have the same rank.")
    assert (f'href="{aces.url}me/' in page, "New game" in page) == (True, False)


def test_under_the_seasons_minimum_my_standing_says_how_many_deals_are_missing(client, aces):
    aces.season("Autumn", days_ago(aces, 10), days_ago(aces, -10), min_deals=5)
    aces.play(facts(), facts())
    assert "– 3 deals to a rank −6 Total −6 Today" in words(home(client, aces))


def test_an_open_game_leads_its_scorekeepers_to_the_pad_and_everyone_else_to_watch(client, aces):
    theirs, own, cup = aces.play(who="organiser"), aces.play(who="member"), announce(aces, "Cup", 1)
    for who, kept in (("anonymous", []), ("member", [own]), ("organiser", [theirs, own])):
        page = home(client, aces, who)
        for game in (theirs, own):
            assert (game.token in page, game.watch_key in page) == (game in kept, game not in kept)
        assert (cup.key in page) == (who != "anonymous")

    Club.objects.update(public=False, share_key="k" * 32)
    page = aces.sign_in(client, "anonymous").get(f"/c/_{'k' * 32}/").text
    assert f"/c/_{'k' * 32}/games/{own.public_id}/" in page
    assert [secret for secret in (own.token, own.watch_key, cup.key, aces.url) if secret in page] == []


def test_a_game_is_being_played_until_it_ends_or_after_midnight_until_it_goes_quiet(client, aces):
    late, forgotten = aces.play(on=days_ago(aces, 1)), aces.play(on=days_ago(aces, 1))
    Game.objects.filter(pk=forgotten.pk).update(changed_at=timezone.now() - timedelta(hours=3))
    others = [forgotten, aces.play(on=days_ago(aces, 2)), aces.play(facts(), length=1), stopped := aces.play()]
    end_game(game=stopped)
    page = home(client, aces)
    assert [game for game in (late, *others) if game.token in page] == [late]


def test_a_tournament_in_play_stands_before_the_next_one(client, aces):
    announce(aces, "Next Cup", 2)
    Cup(5, society=aces).start_round()
    assert re.search("Under way .* 5 people Standings Next Cup .* Register", words(home(client, aces)))


@pytest.mark.parametrize("query", ["season=all", slow("from=2025-01-01&to="), "sort=-name", slow("rules=a&label=24")])
def test_a_released_link_to_the_table_leads_to_the_ranking(client, aces, query):
    assert client.get(f"{aces.url}?{query}").url == f"{aces.url}ranking/?{query}"
    assert client.get(f"{aces.url}?utm_source=chat").status_code == 200


@pytest.mark.parametrize("length", [None, slow(1)], ids=["while playing", "afterwards"])
def test_the_home_asks_no_more_of_the_database_as_the_club_grows(client, aces, length):
    def grow(number):
        aces.play(facts(), on=days_ago(aces, number + 2), length=1)
        aces.play(facts(), players=[f"Guest {number}", *NAMES[1:]], length=length)
        announce(aces, f"Cup {number}", number + 1)

    def queries():
        with CaptureQueriesContext(connection) as asked:
            client.get(aces.url)
        return len(asked)

    aces.sign_in(client, "member")
    grow(0)
    few = queries()
    for number in range(1, 6):
        grow(number)
    assert queries() == few <= 20


def step_for(client, aces):
    found = re.search(r"Step (\d of \d) (\w+)", words(client.get(aces.url).text))
    return found and found.groups()


def test_a_new_club_is_led_through_its_first_hour_by_what_it_has_done(client):
    aces = Society(names=[])
    Membership.objects.exclude(role="owner").delete()
    aces.sign_in(client, "owner")
    steps = [step_for(client, aces)]
    for do in (
        lambda: client.post(aces.url + "players/", {"names": "\n".join(NAMES)}),
        lambda: aces.play(facts(), who="owner"),
        lambda: invite(by=aces.by("owner"), data={}),
        lambda: aces.season("Spring", "2025-03-01", "2025-06-30"),
    ):
        assert "games/new/" in client.get(aces.url).text
        do()
        steps.append(step_for(client, aces))
    assert steps == [("1 of 4", "Add"), ("2 of 4", "Play"), ("3 of 4", "Invite"), ("4 of 4", "Crown"), None]


def test_an_optional_step_can_be_skipped_or_left_to_fade_and_is_only_for_officers(client, aces):
    aces.sign_in(client, "organiser").post(aces.url + "first-hour/skip/", {"task": "game"})
    assert step_for(client, aces) == ("2 of 3", "Play")
    aces.play(facts())
    assert step_for(client, aces) == ("3 of 3", "Crown")
    [skip] = [form for form in forms_on(client, client.get(aces.url)) if "skip" in form.action]
    assert [skip.send()["Location"], skip.send()["Location"], step_for(client, aces)] == [aces.url, aces.url, None]

    assert step_for(aces.sign_in(client, "member"), aces) is None
    assert step_for(aces.sign_in(client, "owner"), aces) == ("4 of 4", "Crown")
    Club.objects.update(created_at=timezone.now() - timedelta(days=31))
    assert step_for(client, aces) is None


def test_a_member_of_one_club_lands_there_and_can_still_reach_the_front_page(client, aces):
    landed = client.post("/sign-in/", {"username": "aces-member", "password": "ten of spades"}, follow=True)
    assert landed.redirect_chain[-1] == (aces.url, 302)
    assert 'id="unsent"' in landed.text
    for page in (aces.url + "more/", "/account/"):
        assert 'href="/start/"' in client.get(page).text
    front = client.get("/start/").text
    assert ('action="/new/"' in front, 'href="/clubs/new/"' in front) == (True, True)

    Membership.objects.create(club=Club.objects.create(slug="kings"), user=aces.users["member"], role="member")
    assert client.get("/").status_code == aces.sign_in(client, "outsider").get("/").status_code == 200


def test_between_seasons_a_tap_on_a_player_keeps_the_season_that_the_home_shows(client, aces):
    spring = aces.season("Spring", "2025-03-01", "2025-06-30")
    aces.play(facts(), on="2025-04-01", length=1)
    periods = re.findall(r'href="/c/aces/players/\d+/([^"]*)"', home(client, aces))
    assert periods == [f"?season={spring.pk}"] * 4  # my standing, and the top three
