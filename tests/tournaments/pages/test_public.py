"""What anyone with a tournament's link sees."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest
from django.utils.html import strip_tags

from tests.builders import csv_rows, facts
from tests.marks import slow
from tests.tournament_builders import Cup
from tournaments.models import Tournament
from tournaments.pages import public
from tournaments.services.decisions import give_penalty, open_ties, settle_tie
from tournaments.services.draws import draw_next_round
from tournaments.services.rounds import confirm_round, give_time, run_clock
from tournaments.words import figure

pytestmark = pytest.mark.django_db

PAGES = ["", "standings/", "bracket/", "projector/"]
FEEDS = ["live/seats/", "live/standings/", "live/bracket/", "live/projector/"]
EVERYTHING = [*PAGES, *FEEDS, "register/", "standings.csv", "seating.csv", "deals.csv"]
SHORT = [{"kind": "rounds", "rounds": 1}, {"kind": "final", "min_deals": 5, "carry_over": True}]


def html(client, url):
    response = client.get(url)
    assert response.status_code == 200, url
    return response.content.decode()


def words(markup):
    return " ".join(strip_tags(markup.replace("<", " <")).split())


def rows(page, phase=1):
    """By name, with "---" after the row that the cut line runs under."""
    section = page.split(f'id="phase-{phase}"')[1].split("</section>")[0]
    found = [
        words(row) + (" ---" if "last-in" in row else "") for row in re.findall(r"<tr.*?</tr>", section, re.DOTALL)
    ]
    return {row.split()[1]: row for row in found}


def qualified(first=(9, 7, 5, -10, -11), second=(8, 6, 4, -6, -12)):
    """One round of two tables, and who sat at them."""
    cup = Cup(10, SHORT)
    cup.start_round()
    one, two = cup.names_at(1), cup.names_at(2)
    cup.finish_round(dict(zip(one + two, first + second, strict=True)))
    return cup, one, two


@pytest.mark.parametrize(
    ("number", "shown"), [(0, "0"), (10, "+10"), (-100, "−100"), (Fraction(5, 2), "+2.5"), (Fraction(-1, 3), "−0.33")]
)
def test_a_figure_has_its_sign_and_only_the_places_that_it_needs(number, shown):
    assert figure(number) == shown


@pytest.mark.parametrize("stages", [slow("rounds"), "rounds_and_knockout", slow("knockout")])
def test_every_page_opens_at_every_point_and_none_gives_away_a_game(client, stages):
    cup = Cup(15, stages, teams=3)
    for step in (lambda: None, cup.start_round, cup.finish_round, cup.play_to_the_end):
        step()
        shown = "".join(html(client, cup.public + path) for path in EVERYTHING)
        games = [table.game for state in cup.event.released for table in state.tables]
        assert not [game for game in games if game.token in shown or game.watch_key in shown]
        assert cup.society.url not in shown
    assert f"Champion {cup.standings.champions[0]}" in words(html(client, cup.public))


def test_a_draft_changes_nothing_that_the_public_sees(client):
    cup, _, _ = qualified()
    paths = [*FEEDS, "standings.csv", "seating.csv", "deals.csv"]
    before = [html(client, cup.public + path) for path in paths]
    cup.do(draw_next_round, data={})
    assert [html(client, cup.public + path) for path in paths] == before


@pytest.mark.parametrize("key", ["nothing", "%00", "한글"])
def test_a_wrong_link_is_not_found(client, key):
    assert {client.get(f"/t/{key}/{path}").status_code for path in EVERYTHING} == {404}


def test_a_table_shows_its_players_its_own_clock_and_a_deal_as_it_is_saved(client, django_capture_on_commit_callbacks):
    cup = Cup(10)
    cup.start_round()
    cup.do(run_clock, round_number=1, running=True)
    cup.do(give_time, round_number=1, number=2, minutes=5)
    assert "1 of 5 deals" not in html(client, cup.public + "live/seats/")
    with django_capture_on_commit_callbacks(execute=True):
        cup.play(cup.event.in_play.tables[1], facts())
    _, first, second = html(client, cup.public + "live/seats/").split("data-table")
    assert re.findall(r'data-name="(.*?)"', second) == cup.names_at(2)
    assert "1 of 5 deals" in second
    assert [table.game.deadline.isoformat() in first for table in cup.event.in_play.tables] == [True, False]


def test_the_cut_line_runs_under_the_last_who_goes_on(client):
    cup, one, two = qualified()
    shown = rows(html(client, cup.public + "standings/"))
    assert shown[one[2]] == f"5 {one[2]} ✓ Through by rank The cut line 5 +5 ---"
    assert shown[two[2]] == f"6 {two[2]} 5 +4"


def test_a_promotion_is_shown_with_its_reason(client):
    cup, one, two = qualified()
    cup.withdraw(one[0])
    cup.start_round()
    page = html(client, cup.public + "standings/")
    assert "Withdrew" in rows(page)[one[0]]
    assert "Promoted In place of someone who withdrew" in rows(page)[two[2]]
    assert rows(page, phase=2)[two[2]].endswith("0 +4 +4")  # deals, carried, total
    assert f"{two[2]} Promoted" in words(html(client, cup.public))


def test_a_latecomer_above_the_line_is_told_of_the_minimum(client):
    cup, _, _ = qualified((9, 7, -1, -4, -11), (8, -2, -2, -2, -2))
    cup.arrive("Late")
    page = html(client, cup.public + "standings/")
    assert rows(page)["Late"] == "4 Late Fewer than 5 deals 0 0"
    assert "The top 5 with at least 5 deals go on." in page


def test_a_penalty_has_a_column_and_a_reason(client):
    cup, one, _ = qualified()
    assert "<th>Penalty</th>" not in html(client, cup.public + "standings/")
    cup.do(give_penalty, data={"entrant": cup.id_of(one[0]), "amount": 20, "reason": "<b>Late</b>"})
    page = html(client, cup.public + "standings/")
    assert rows(page)[one[0]].endswith("5 −20 −11")
    assert "&lt;b&gt;Late" in page


def test_a_tie_at_the_cut_sends_nobody_on_until_it_is_ruled_on(client):
    cup, one, two = qualified((9, 7, 5, -10, -11), (9, 7, 5, -10, -11))
    shown = rows(html(client, cup.public + "standings/"))
    assert all("Level at the cut" in shown[name] and "Through" not in shown[name] for name in (one[2], two[2]))
    order = open_ties(cup.event)[0]
    cup.do(settle_tie, data={"entrants": [one.pk for one in order], "reason": "Played a hand"})
    page = html(client, cup.public + "standings/")
    assert f"{order[0]} › {order[1]}. Played a hand" in page
    assert "Through" in rows(page)[order[0].name]


def test_a_table_that_stopped_early_is_flagged(client):
    cup = Cup(5)
    cup.play(cup.start_round().tables[0], facts())
    cup.do(confirm_round, round_number=1, data={"override": True})
    assert "Table 1 of round 1 stopped early." in html(client, cup.public + "standings/")


def test_the_bracket_has_the_tables_to_come_and_a_line_for_each_who_went_on(client):
    cup = Cup(20, "knockout")
    page = html(client, cup.public + "live/bracket/")
    assert re.findall(r"<h2>(.*?)</h2>", page) == ["Round 1, knockout", "Semi-final", "Final"]
    assert page.count('<section class="to-come">') == 4 + 2 + 1
    cup.play_to_the_end()
    paths = re.findall(r'<path d="(.*?)"', html(client, cup.public + "live/bracket/"))
    assert [path.count("C") for path in paths] == [10, 5]


def test_the_projector_seats_everyone_until_the_first_deal_and_then_ranks_them(
    client, django_capture_on_commit_callbacks
):
    cup = Cup(35)
    state = cup.start_round()
    seated = dict(re.findall(r"(P\d\d) Table (\d+)", words(html(client, cup.public + "live/projector/"))))
    assert seated == {name: str(table) for table in range(1, 8) for name in cup.names_at(table)}
    with django_capture_on_commit_callbacks(execute=True):
        cup.play(state.tables[0], facts())
    shown = words(html(client, cup.public + "live/projector/"))
    assert (len(re.findall(r"P\d\d", shown)), shown.count("0 of 5 deals"), shown.count("1 of 5 deals")) == (35, 6, 1)


def test_the_files_hold_the_standings_the_tables_and_the_deals(client):
    cup, one, two = qualified()
    cup.play(cup.start_round().tables[0], facts(note="private"))
    standings, seating, deals = (
        csv_rows(client.get(f"{cup.public}{name}.csv")) for name in ("standings", "seating", "deals")
    )
    assert [standings[5][column] for column in ("rank", "name", "total")] == ["6", two[2], "4"]
    assert [seating[0][column] for column in ("round", "table", "name", "score")] == ["1", "1", one[0], "9"]
    last = deals[-1]
    assert (last["round"], last["bid"], last["score_1"]) == ("2", "15", "6")
    assert last["declarer"] == last["player_1"] == cup.names_at(1)[0]
    assert "private" not in last.values()


def test_registering_twice_enters_once_and_suggests_the_university(client):
    cup = Cup(0)
    for said in ("is registered", "was already registered"):
        response = client.post(cup.public + "register/", {"name": "<i>민아", "team": "North"}, follow=True)
        assert f"&lt;i&gt;민아 {said}" in response.content.decode()
    assert cup.tournament.entrants.count() == 1
    assert '<option value="North">' in html(client, cup.public + "register/")


@pytest.mark.parametrize("name", ["", "a\0", "x" * 500])
def test_a_bad_name_is_refused_and_the_university_kept(client, name):
    cup = Cup(0)
    response = client.post(cup.public + "register/", {"name": name, "team": "North"})
    assert (response.status_code, list(response.context["form"].errors)) == (400, ["name"])
    assert b'value="North"' in response.content
    assert not cup.tournament.entrants.exists()


def test_registration_stops_at_the_limit_and_when_it_is_closed(client, monkeypatch):
    cup = Cup(0)
    monkeypatch.setattr(public, "REGISTRATIONS", replace(public.REGISTRATIONS, most=1, seconds=10**10))
    client.post(cup.public + "register/", {"name": "Mina"})
    assert b"The limit is" in client.post(cup.public + "register/", {"name": "Joon"}).content
    Tournament.objects.update(registration_open=False)
    assert b"is closed" in client.post(cup.public + "register/", {"name": "Sora"}, REMOTE_ADDR="127.0.0.2").content
    assert [one.name for one in cup.tournament.entrants.all()] == ["Mina"]
