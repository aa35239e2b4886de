"""A club's Events tab."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.models import Player
from roster.services.roster import change_player
from tests.club_builders import Society
from tests.marks import slow
from tests.tournament_builders import Cup
from tests.tournaments.pages.test_public import html, words
from tests.tournaments.test_crowds import queries
from tournaments.champions import champions_of
from tournaments.programme import programme_of
from tournaments.services.amendments import amend_table
from tournaments.services.decisions import give_penalty

pytestmark = pytest.mark.django_db

ONE_ROUND = [{"kind": "rounds"}]


def planned(society, name, days, players=0):
    return Cup(players, ONE_ROUND, society=society, name=name, starts_at=timezone.now() + timedelta(days=days))


def won_by_p03(society, name="Spring Open", days=-30):
    cup = planned(society, name, days, players=5)
    cup.start_round()
    cup.finish_round({"P03": 6, "P01": 2, "P02": -1, "P04": -3, "P05": -4})
    return cup


def tab(client, society):
    return words(html(client, society.url + "tournaments/"))


def test_what_is_under_way_comes_first_then_the_soonest_then_the_latest_past(client):
    society = Society(public=True)
    planned(society, "Far", 60)
    planned(society, "Called off", -10)
    planned(society, "Given up", -20, players=5).start_round()
    won_by_p03(society, "Won")
    planned(society, "Near", 3, players=2)
    planned(society, "Today", 0, players=5).start_round()
    page = tab(client, society)
    order = ["Today", "Round 1 · 5 entrants", "Near", "2 registered", "Far", "Past tournaments", "Called off"]
    places = [page.index(said) for said in [*order, "Not played", "Given up", "Not finished", "Won", "Champion P03"]]
    assert places == sorted(places)


def test_an_empty_tab_says_what_comes_next_and_only_an_organiser_is_offered_a_new_one(client):
    society = Society(public=True)
    assert "will appear here" in tab(client, society)
    assert "New tournament" not in tab(society.sign_in(client, "member"), society)
    assert "New tournament" in tab(society.sign_in(client), society)


def test_a_tournaments_link_is_shown_to_members_and_its_board_to_organisers(client):
    society = Society(public=True)
    cups = [planned(society, "Coming", 3), planned(society, "Today", 0, players=5), won_by_p03(society)]
    cups[1].start_round()
    society.club.share_key = "0123456789abcdef"
    society.club.save()
    for club in (society.url, f"/c/{society.club.share_slug}/"):
        page = html(client, club + "tournaments/")
        assert all(cup.tournament.name in page and cup.tournament.key not in page for cup in cups)
    page = html(society.sign_in(client, "member"), society.url + "tournaments/")
    assert all(cup.public in page and cup.url not in page for cup in cups)
    page = html(society.sign_in(client), society.url + "tournaments/")
    assert all(cup.url in page for cup in cups)


def test_the_champion_follows_a_penalty_and_an_amendment(client):
    society = Society(public=True)
    cup = won_by_p03(society)
    assert "Champion P03" in tab(client, society)
    cup.do(give_penalty, data={"entrant": cup.id_of("P03"), "amount": 5, "reason": "Table talk"})
    assert "Champion P01" in tab(client, society)
    totals = [{"P05": 4, "P02": 4, "P01": -8}.get(name, 0) for name in cup.names_at(1)]
    cup.do(amend_table, round_number=1, number=1, data={"totals": totals, "reason": "Wrong sheet"})
    assert any(f"Level for first place {names}" in tab(client, society) for names in ("P02, P05", "P05, P02"))


def test_a_champion_who_hides_their_name_is_named_to_organisers_only(client):
    society = Society(public=True)
    cup = won_by_p03(society)
    assert "Champion P03" in tab(client, society)
    player = Player.objects.create(club=society.club, name="P03")
    change_player(by=society.by(), player_id=player.pk, data={"hidden": True})
    assert "P0" not in html(client, society.url + "tournaments/").split("<footer")[0]
    assert f"Champion Hidden {cup.id_of('P03')}" in tab(society.sign_in(client, "member"), society)
    assert "Champion P03" in tab(society.sign_in(client), society)


def test_three_finished_tournaments_take_as_many_queries_as_one(client):
    society = Society(public=True)
    won_by_p03(society)
    for_one = [queries(lambda: tab(client, society)) for _ in range(2)]
    for name in ("Second", "Third"):
        won_by_p03(society, name)
    planned(society, "Coming", 3)
    assert [queries(lambda: tab(client, society)) for _ in range(2)] == for_one
    assert for_one[1] < for_one[0]


@pytest.mark.parametrize("stages", [slow("rounds"), slow("swiss"), "rounds_and_knockout", slow("knockout")])
def test_the_list_agrees_with_the_tournament_on_when_it_is_over_and_who_won(stages):
    cup = Cup(15, stages)
    cup.start_round()
    cup.finish_round()
    assert [one.finished for one in programme_of(cup.society.club).under_way] == [False]
    cup.play_to_the_end()
    [listing] = programme_of(cup.society.club).past
    assert champions_of([listing.tournament]) == {cup.tournament.pk: cup.standings.champions}


@pytest.mark.slow
def test_a_tournament_is_past_once_too_few_of_those_who_made_its_cut_are_left():
    cup = Cup(6, [*ONE_ROUND, {"kind": "rounds", "rounds": 2, "size": 5}])
    cup.start_round()
    cup.finish_round(dict(zip(cup.names_at(1), [5, 3, 1, -1, -3, -5], strict=True)))
    cup.start_round()
    cup.finish_round()
    for name in cup.names_at(1)[:3]:
        assert len(programme_of(cup.society.club).under_way) == 1
        cup.withdraw(name)
    assert [one.finished for one in programme_of(cup.society.club).past] == [True]
