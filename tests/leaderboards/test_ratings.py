import random
import time
from fractions import Fraction

import httpx
import numpy as np
import pytest

from clubs.models import Job
from leaderboards import ratings
from leaderboards.rating_model import NOBODY, solve
from leaderboards.ratings import RECOMPUTE, bring_up_to_date
from scoring.services.corrections import correct_deal
from scoring.services.games import delete_game
from tests.builders import NAMES, facts, misdeal
from tests.club_builders import Society
from tests.databases import database_of


def by_iteration(deals):
    """The equation just as it is written, repeated until it settles. A deal is {player: score}."""
    rating = {player: 0.0 for deal in deals for player in deal}
    for _ in range(300):
        means = [sum(rating[player] for player in deal) / len(deal) for deal in deals]
        own = {p: [deal[p] + mean for deal, mean in zip(deals, means, strict=True) if p in deal] for p in rating}
        rating = {player: sum(terms) / (len(terms) + 20) for player, terms in own.items()}
    return rating


def random_deals(count, players):
    chance = random.Random(3)
    deals = []
    for _ in range(count):
        table = chance.sample(range(1, players + 1), chance.choice([3, 4, 5]))
        scores = [chance.randint(-9, 9) + player for player in table[1:]]
        deals.append(dict(zip(table, [-sum(scores), *scores], strict=True)))
    return deals


def solved(deals):
    players = [[*deal, NOBODY, NOBODY][:5] for deal in deals]
    return solve(np.array(players), np.array([[*deal.values(), 0, 0][:5] for deal in deals], dtype=float))


def stored(club, season=None, rules_key=""):
    figures = club.ratings.get(season=season, rules_key=rules_key).figures
    return {player.name: figures[str(player.pk)][0] for player in club.players.all() if str(player.pk) in figures}


def test_the_rating_solves_its_equation():
    deals = random_deals(80, 9)
    assert {player: rating for player, (rating, _) in solved(deals).items()} == pytest.approx(by_iteration(deals))


def test_the_errors_are_those_of_a_ridge_regression_written_out_in_full():
    deals = random_deals(40, 7)
    design = np.array([[(p == me) - (p in deal) / len(deal) for p in range(1, 8)] for deal in deals for me in deal])
    scores = np.array([score for deal in deals for score in deal.values()])
    inverse = np.linalg.inv(design.T @ design + 20 * np.eye(7))
    hat = design @ inverse @ design.T
    variance = np.sum((scores - hat @ scores) ** 2) / (len(scores) - len(deals) - np.trace(hat))
    assert [error for _, error in solved(deals).values()] == pytest.approx(np.sqrt(variance * np.diag(inverse)))


def test_only_the_deals_of_games_that_count_enter_it_and_never_a_pot(db):
    aces = Society()
    aces.play(misdeal(1), facts(), rules={"preset": "unit", "misdeal_cost": 5})
    aces.play(facts(sitting_out=[1]), players=[*NAMES, "Yuri"], rules="unit")
    aces.play(facts(bid=20, points=20), counts=False)
    bring_up_to_date(aces.club)
    first = {"Mina": 6, "Joon": -3, "Sora": -3, "Hyun": 3, "Dami": -3}
    second = {"Mina": 6, "Sora": -3, "Hyun": 3, "Dami": -3, "Yuri": -3}
    assert stored(aces.club) == pytest.approx(by_iteration([first, second]))


def test_each_season_and_each_set_of_rules_has_its_own(db):
    aces = Society()
    spring = aces.season("Spring", "2020-03-01", "2020-05-31")
    unit = aces.play(facts(), on="2020-05-31", rules="unit")
    aces.play(facts(), on="2020-06-01", rules="flat")
    bring_up_to_date(aces.club)
    assert stored(aces.club)["Mina"] == pytest.approx(Fraction(6 + 2, 22))
    assert stored(aces.club, spring)["Mina"] == pytest.approx(Fraction(6, 21))
    assert stored(aces.club, None, unit.rules_key)["Mina"] == pytest.approx(Fraction(6, 21))


def test_a_burst_asks_once_and_a_deletion_asks_again(db, django_capture_on_commit_callbacks):
    aces = Society()
    with django_capture_on_commit_callbacks(execute=True):
        game = aces.play(facts(), facts(), facts())
    Job.objects.get(task="ratings", argument=aces.club.pk).delete()
    bring_up_to_date(aces.club)
    RECOMPUTE.catch_up()
    assert not RECOMPUTE.is_pending(aces.club.pk)
    with django_capture_on_commit_callbacks(execute=True):
        delete_game(game=game, author=aces.users["owner"])
    RECOMPUTE.work(Job.objects.get(task="ratings").argument)
    assert stored(aces.club) == {}


def test_a_slow_run_does_not_overwrite_a_later_one(db, monkeypatch):
    aces = Society()
    game = aces.play(facts(), rules="unit")
    read_history = ratings.read_history

    def overtaken(club):
        history = read_history(club)
        monkeypatch.undo()
        correct_deal(game=game, key="d1", data={"version": 1, "points": 14})
        bring_up_to_date(club)
        return history

    monkeypatch.setattr(ratings, "read_history", overtaken)
    bring_up_to_date(aces.club)
    assert stored(aces.club)["Mina"] == pytest.approx(-6 / 21)


PLAY = """
from clubs.access import as_administrator, token_digest
from clubs.models import Club, User
from scoring.services.club_games import start_club_game
user = User.objects.create(username="mina")
user.tokens.create(name="tests", digest=token_digest("mighty_mina"))
for slug in ("queued", "unasked"):
    Club.objects.create(slug=slug, name=slug, time_zone="UTC", public=True).memberships.create(user=user, role="owner")
    game = start_club_game(by=as_administrator(slug), data={"players": list("ABCDE"), "rules": "unit"})
    print(game.public_id)
"""


@pytest.mark.slow
def test_the_worker_rates_a_deal_and_after_a_kill_finishes_what_was_lost(own_site):
    games = own_site.run("shell", "-v0", "-c", PLAY).stdout.split()

    def save(number):
        for game in games:
            deal = {"key": f"d{number}", "number": number, **facts()}
            url = f"{own_site.url}/api/v1/games/{game}/deals/"
            httpx.post(url, json=deal, headers={"Authorization": "Bearer mighty_mina"}).raise_for_status()

    def wait_for(rating):
        for slug in ("queued", "unasked"):
            for _ in range(300):
                best = httpx.get(f"{own_site.url}/api/v1/clubs/{slug}/leaderboard/").json()["results"][0]
                if best["rating"] == pytest.approx(rating):
                    break
                time.sleep(0.1)
            assert best["rating"] == pytest.approx(rating)

    save(1)
    wait_for(6 / 21)
    save(2)
    own_site.kill()
    with database_of(own_site) as database:
        # As if one job had gone down with the broker, and the kill had come before the other was asked for.
        database.execute("UPDATE clubs_job SET due_at = '2200-01-01'")
        database.execute("DELETE FROM clubs_job WHERE argument = (SELECT id FROM clubs_club WHERE slug = 'unasked')")
    own_site.start()
    wait_for(12 / 22)
    assert own_site.log.read_text() == ""
