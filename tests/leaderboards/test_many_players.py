"""A roster of thousands gets the same ratings as the dense equation gives, or is told why it gets none."""

import random
import tracemalloc

import numpy as np
import pytest

from leaderboards import elimination, rating_model
from leaderboards.rating_model import NOBODY, solve
from leaderboards.ratings import bring_up_to_date
from tests.builders import NAMES, facts
from tests.club_builders import Society


def history(seed, regulars, guests, deals):
    """Tables of three to five. Guests play a few deals each, with regulars or with one another."""
    chance, rows = random.Random(seed), []
    for _ in range(deals):
        table = {chance.randrange(regulars) for _ in range(chance.randint(0, 5) if regulars else 0)}
        while len(table) < chance.choice([3, 4, 5]):
            table.add(regulars + chance.randrange(guests))
        scores = [chance.randint(-9, 9) for _ in range(len(table) - 1)]
        rows.append(dict(zip(table, [-sum(scores), *scores], strict=True)))
    return rows


def solved(deals):
    players = np.array([[*deal, NOBODY, NOBODY][:5] for deal in deals])
    return solve(players, np.array([[*deal.values(), 0, 0][:5] for deal in deals], dtype=float))


def by_ridge_regression(deals):
    ids = sorted({player for deal in deals for player in deal})
    design = np.array([[(p == me) - (p in deal) / len(deal) for p in ids] for deal in deals for me in deal])
    scores = np.array([score for deal in deals for score in deal.values()])
    inverse = np.linalg.inv(design.T @ design + 20 * np.eye(len(ids)))
    ratings = inverse @ design.T @ scores
    freedom = len(scores) - len(deals) - np.trace(inverse @ design.T @ design)
    errors = np.sqrt(np.sum((scores - design @ ratings) ** 2) / freedom * np.diag(inverse))
    return dict(zip(ids, zip(ratings, errors, strict=True), strict=True))


@pytest.mark.parametrize("shape", [(0, 300, 40), (0, 200, 120), (25, 150, 250), (30, 3, 300)])
def test_elimination_gives_the_ratings_and_errors_of_the_regression_written_out_in_full(monkeypatch, shape):
    monkeypatch.setattr(elimination, "QUICK_WHEN_DENSE", 0)
    deals = history(1, *shape)
    expected, found = by_ridge_regression(deals), solved(deals)
    assert found.keys() == expected.keys()
    np.testing.assert_allclose([found[player] for player in expected], list(expected.values()), rtol=0, atol=1e-10)


@pytest.mark.slow
def test_eight_thousand_names_are_rated_in_little_memory():
    deals = [dict(zip(range(at, at + 5), (4, 2, -2, -2, -2), strict=True)) for at in range(0, 8000, 5)]
    tracemalloc.start()
    try:
        figures = solved(deals)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert [figures[player][0] for player in (0, 7996, 7999)] == pytest.approx([4 / 21, 2 / 21, -2 / 21])
    assert peak < 50e6  # one dense matrix would be 512 MB


@pytest.mark.parametrize(
    ("players", "deals", "most_dense"),
    [(6000, 12_000, 3000), (3000, 2000, 500), (100_000, 9000, 3000)],
    ids=["busy from the start", "made busy by elimination", "too many in all"],
)
def test_too_many_players_are_refused_before_anything_is_inverted(monkeypatch, players, deals, most_dense):
    monkeypatch.delattr(np.linalg, "inv")
    monkeypatch.setattr(elimination, "MAX_DENSE", most_dense)
    with pytest.raises(elimination.TooLarge):
        solved(history(2, 0, players, deals))


def test_a_club_past_the_limit_is_told_so_and_can_still_close_its_season(client, db, monkeypatch):
    monkeypatch.setattr(rating_model, "MAX_PLAYERS", 5)
    aces = Society()
    small = aces.season("Small", "2019-01-01", "2019-12-31")
    large = aces.season("Large", "2020-01-01", "2020-12-31")
    for day, fifth in [("2019-06-01", "Dami"), ("2020-06-01", "Dami"), ("2020-06-02", "Yuri")]:
        aces.play(facts(), players=[*NAMES[:4], fifth], on=day, rules="unit")
    assert aces.api(client, "POST", f"seasons/{large.pk}/close/").status_code == 200
    bring_up_to_date(aces.club)

    for season, total, rating in [(large, 12, None), (small, 6, pytest.approx(6 / 21))]:
        table = aces.api(client, "GET", f"leaderboard/?season={season.pk}").json()
        assert (table["results"][0]["total"], table["results"][0]["rating"]) == (total, rating)
        page = aces.sign_in(client).get(f"{aces.url}ranking/?season={season.pk}").text
        assert table["too_many_to_rate"] == ("too many players to rate" in page) == (season == large)
