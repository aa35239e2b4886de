"""Students, from the sign-up sheet to the champion."""

from random import Random

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.club import personal_token
from tests.browser.phone import DESKTOP
from tests.browser.test_a_club import sign_up_and_found_a_club
from tests.builders import call, facts

ENTRANTS = {f"Student {number:02}": f"University {number % 8 + 1}" for number in range(1, 64)}


class Script:
    """Does through the API what twelve phones would."""

    def __init__(self, director, site):
        self.web = httpx.Client(base_url=site.url)
        board = director.page.url
        self.path = "clubs/" + board.partition("/c/")[2]
        self.token = personal_token(director, site)
        director.open(board)
        self.key = self.call("GET")["key"]
        self.rng = Random(5)

    def call(self, method, path="", body=None):
        return call(self.web, method, self.path + path, body, self.token).raise_for_status().json()

    def tables(self, round_number):
        return self.call("GET", f"rounds/{round_number}/")["tables"]

    def standings(self):
        return call(self.web, "GET", f"tournaments/{self.key}/standings/").json()

    def play(self, round_number):
        for table in self.tables(round_number):
            present = [seat for seat, sitter in enumerate(table["seats"]) if not sitter["left"]]
            for number in range(table["deals"] + 1, table["length"] + 1):
                playing = (present * 2)[number % len(present) :][:5]
                declarer, friend = self.rng.sample(playing, 2)
                deal = facts(declarer=declarer, friend=friend, playing=playing, bid=self.rng.randint(13, 18))
                path, token = f"games/{table['game']['id']}/deals/", table["game"]["token"]
                call(self.web, "POST", path, {"key": f"d{number}", "number": number, **deal}, token).raise_for_status()


def keep_score_with_no_signal_and_sign(phone, table):
    names = [seat["name"] for seat in table["seats"]]
    phone.open(table["game"]["url"]).sees("Table 1")
    phone.lose_signal()
    for _ in range(5):
        phone.deal(names[0], friend=names[1])
    phone.find_signal()
    phone.has_sent_everything()
    phone.tap("Confirm the sheet")
    phone.panel.get_by_label(names[2]).check()
    phone.panel.locator("button.main").first.tap()


@pytest.mark.everyday
def test_ten_players_are_run_to_a_champion(new_phone, site):
    director, student = new_phone(**DESKTOP), new_phone()
    sign_up_and_found_a_club(director, site, "organiser")
    director.tap("Events", "New tournament")
    director.fill("Name", "Friday Cup")
    director.fill("Players expected", 10)
    director.tap("Create the tournament")
    director.sees("Entrants")
    script = Script(director, site)
    script.call("PATCH", "", {"seed": 1, "stages": [{"kind": "rounds", "rounds": 1}, {"kind": "final"}]})

    director.tap("Entrants")
    director.fill("Names and universities", "\n".join(list(ENTRANTS)[:10]))
    director.tap("Add entrants", "Check in everyone", "Board")
    for number in (1, 2):
        director.tap(f"Draw round {number}", f"Release round {number}")
        director.sees("Start the clock")
        script.play(number)
        director.page.reload()
        director.tap(f"Confirm round {number}")
    expect(director.page.locator("h1")).to_have_text("Champion")
    champion = max(script.tables(2)[0]["seats"], key=lambda seat: seat["total"])["name"]
    director.sees(champion)
    student.open(f"{site.url}/t/{script.key}/standings/").sees(champion)
    director.tap("Events")
    expect(director.page.get_by_role("link", name="Friday Cup")).to_contain_text(champion)


def test_an_entrant_who_has_found_their_seat_is_pinned_and_an_update_folds_nothing_away(new_phone, site):
    director, student = new_phone(), new_phone()
    sign_up_and_found_a_club(director, site, "pocket")
    director.tap("Events", "New tournament")
    director.fill("Name", "Pocket Cup")
    director.tap("Create the tournament")
    director.sees("Before the start")
    script = Script(director, site)
    script.call("PATCH", "", {"seed": 1, "stages": [{"kind": "rounds", "rounds": 1}, {"kind": "final"}]})
    script.call("POST", "entrants/", {"entrants": [{"name": name} for name in list(ENTRANTS)[:10]]})
    director.tap("Entrants", "Check in everyone", "Board")
    director.tap("Draw round 1", "Release round 1")
    expect(director.page.get_by_role("button", name="Start the clock")).to_be_in_viewport()
    director.is_accessible()
    script.play(1)
    director.sees("2 of 2 tables finished")
    director.tap("Confirm round 1", "Draw round 2", "Release round 2")
    director.sees("Start the clock")

    finalist = script.tables(2)[0]["seats"][2]["name"]
    student.open(f"{site.url}/t/{script.key}/").page.get_by_role("searchbox").fill(finalist)
    expect(student.page.locator(".felt")).to_contain_text("Table 1")
    student.is_accessible()
    student.tap("Standings", "Round 1")
    script.play(2)
    expect(student.page.locator("#phase-2 tr.mine [data-label=Deals]")).to_have_text("5")
    expect(student.page.locator("#phase-2 tr.mine")).to_contain_text(finalist)
    expect(student.page.locator("#phase-1 table")).to_be_visible()
    student.is_accessible()


def test_a_director_on_a_phone_takes_back_each_slip(new_phone, site):
    director = new_phone()
    page = director.page
    sign_up_and_found_a_club(director, site, "butterfingers")
    director.tap("Events", "New tournament")
    director.fill("Name", "Second Thoughts Cup")
    director.tap("Create the tournament")
    director.sees("Before the start")
    script = Script(director, site)
    stages = [{"kind": "rounds", "rounds": 1}, {"kind": "final"}]
    script.call("PATCH", "", {"seed": 1, "stages": stages, "tie_breaks": []})
    script.call("POST", "entrants/", {"entrants": [{"name": name} for name in list(ENTRANTS)[:11]]})

    def names(round_number):
        return [[one["name"] for one in table["seats"] if not one["left"]] for table in script.tables(round_number)]

    director.tap("Entrants", "Check in everyone", "Undo Student 11")
    director.sees("Check in Student 11")
    director.tap("Board", "Draw round 1", "Release round 1")
    expect(page.locator(".latest", has_text="Released the draw")).to_be_in_viewport()
    director.tap("Undo")
    director.sees("Round 1 becomes a draft again")
    director.tap("Undo", "Release round 1")
    director.sees("Start the clock")
    drawn = script.tables(1)

    director.tap("Entrants", "Check in Student 11")
    director.sees("Show them there")
    director.tap("Board", "Unseat Student 11")
    director.sees("Student 11 is no longer checked in.")
    assert script.tables(1) == drawn

    script.call("PUT", "rounds/1/tables/1/paper/", {"totals": [9, 7, 1, -8, -9]})
    page.locator("#table-1").tap()
    director.tap("Take back the paper sheet")
    director.sees("goes back to what its phone saved")
    director.tap("Take back the paper sheet")
    director.sees("The table has its saved deals back.")
    assert script.tables(1) == drawn

    script.call("POST", "rounds/1/confirm/", {"override": True})
    director.tap("Board", "Reopen round 1")
    director.sees("These tables play on")
    director.tap("Reopen round 1")
    director.sees("0 of 2 tables finished")

    for number, totals in ((1, [9, 7, 1, -8, -9]), (2, [8, 6, 1, -5, -10])):
        script.call("PUT", f"rounds/1/tables/{number}/paper/", {"totals": totals})
    director.sees("2 of 2 tables finished")
    director.tap("Confirm round 1", "Draw lots")
    director.sees("The tie is settled")
    director.tap("Decisions")
    page.get_by_role("link", name="Undo Settled a tie by lot").tap()
    director.sees("Undo this step?")
    director.tap("Undo")
    director.sees("There would be a tie at the cut.")
    director.tap("Save")
    director.sees("Undone:")
    director.is_accessible()

    director.tap("Board", "Draw lots", "Draw round 2", "Release round 2")
    director.sees("Start the clock")
    [finalists] = names(2)
    director.tap("Entrants")
    page.get_by_role("link", name=finalists[0]).tap()
    director.tap("Withdraw")
    director.sees("Fetch")
    director.tap("Board")
    director.sees("The latest step")
    director.is_accessible()
    director.tap("Undo")
    page.get_by_label(f"{finalists[0]} takes the seat").check()
    director.tap("Undo")
    director.sees("Undone:")
    assert names(2) == [finalists]


def test_sixty_three_players_are_run_to_a_champion(new_phone, site):
    director, student = new_phone(**DESKTOP), new_phone()
    sign_up_and_found_a_club(director, site, "director")
    director.tap("Events", "New tournament")
    director.fill("Name", "Spring Open")
    director.fill("Players expected", 63)
    director.sees("Everyone plays 20 deals")
    director.tap("Create the tournament")
    director.sees("Entrants")
    script = Script(director, site)
    script.call("PATCH", "", {"seed": 1, "tie_breaks": []})

    director.tap("Entrants")
    director.fill("Names and universities", "\n".join(f"{name}\t{team}" for name, team in ENTRANTS.items()))
    director.tap("Add entrants", "Check in all University 1", "Check in everyone", "Undo Student 63")
    director.sees("Check in Student 63")
    director.tap("Board", "Draw round 1", "Release round 1", "Start the clock", "Entrants", "Check in Student 63")
    director.sees("63 of 63 checked in")
    tables = script.tables(1)
    assert sorted(len(table["seats"]) for table in tables) == [5] * 9 + [6] * 3
    student.open(f"{site.url}/t/{script.key}/").page.get_by_role("searchbox").fill("Student 63")
    student.sees(f"Table {next(t['number'] for t in tables if t['seats'][-1]['name'] == 'Student 63')}")
    student.is_accessible()

    keep_score_with_no_signal_and_sign(student, tables[0])
    director.tap("Board")
    for number in range(1, 5):
        if number == 3:
            director.tap("Entrants")
            director.page.get_by_role("link", name="Student 07").tap()
            director.tap("Withdraw", "Board")
        if number > 1:
            director.tap(f"Draw round {number}", f"Release round {number}")
            director.sees("Start the clock")
        script.play(number)
        director.page.reload()
        director.is_accessible()
        director.tap(f"Confirm round {number}")
        director.sees(f"Draw round {number + 1}")
    assert script.tables(1)[0]["is_signed"]
    rows = script.standings()["phases"][0]["rows"]
    assert {row["name"]: row["deals"] for row in rows} == dict.fromkeys(ENTRANTS, 20) | {"Student 07": 10}

    fifth, sixth = rows[4:6]
    director.tap("Penalties")
    director.page.get_by_label("Entrant", exact=True).select_option(str(fifth["entrant"]))
    director.fill("Amount to take off", fifth["total"] - sixth["total"])
    director.fill("Reason", "Signalling")
    director.tap("Give the penalty")
    director.sees("There would be a tie at the cut.")
    director.tap("Save", "Board", "Draw lots", "Draw round 5", "Release round 5")
    director.sees("Start the clock")
    finalists = [seat["name"] for seat in script.tables(5)[0]["seats"]]
    assert finalists[:4] == [row["name"] for row in rows[:4]]
    assert finalists[4] in (fifth["name"], sixth["name"])

    table = next(table for table in tables if not {seat["name"] for seat in table["seats"]} & set(finalists))
    gainer, loser = script.tables(1)[table["number"] - 1]["seats"][1:3]
    director.tap("Round 1")
    director.page.get_by_role("link", name=f"Table {table['number']}").first.tap()
    director.tap("Amend the result")
    for seat, change in ((gainer, 300), (loser, -300)):
        director.page.get_by_label(seat["name"]).fill(str(seat["total"] + change))
    director.fill("Reason", "Miscopied")
    director.tap("Show the consequences", "Amend and take back round 5", "Board", "Draw round 5", "Release round 5")
    director.sees("Start the clock")
    assert script.tables(5)[0]["seats"][0]["name"] == gainer["name"]

    script.play(5)
    director.page.reload()
    director.tap("Confirm round 5")
    expect(director.page.locator("h1")).to_have_text("Champion")
    director.sees(gainer["name"])
    assert sorted(row["name"] for row in script.standings()["overall"]) == sorted(ENTRANTS)
    for page in ("standings/", "bracket/", ""):
        student.open(f"{site.url}/t/{script.key}/{page}").sees(gainer["name"])
        student.is_accessible()
