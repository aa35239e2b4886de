"""Fills a club with simulated history, straight into the database. Run it inside `manage.py shell`."""

import json
import random
import time
from datetime import timedelta
from statistics import median

from django.db import connection, transaction
from django.db.models import Sum
from django.test import Client
from django.test.utils import CaptureQueriesContext

from clubs.models import Club, Player, Season
from leaderboards.ratings import bring_up_to_date
from scoring.engine.cards import Trump
from scoring.engine.deal import Played
from scoring.engine.options import read_rules
from scoring.engine.sheet import score_sheet
from scoring.models import Deal, Game, Seat

SEASON_DAYS = 180
DEALS_A_GAME = 10


def prepare(*, seasons: int) -> None:
    """Prints, as JSON, the pages to time and the figures that can only be taken from inside."""
    club = fill("big", players=500, seasons=seasons, deals_a_season=9_100)
    busiest, rival = club.players.annotate(deals=Sum("seats__deals", default=0)).order_by("-deals")[:2]
    cookie = f"me-{club.pk}={busiest.pk}"  # every page is read by the busiest player, whose standing costs the most
    seconds = []
    for _ in range(3):
        club.ratings.all().delete()
        start = time.perf_counter()
        bring_up_to_date(club)
        seconds.append(time.perf_counter() - start)
    paths = {
        "The club's home": "/c/big/",
        "This season": "/c/big/ranking/",
        "All time": "/c/big/ranking/?season=all",
        "All time, by recent form": "/c/big/ranking/?season=all&sort=form",
        "The busiest player, this season": f"/c/big/players/{busiest.pk}/",
        "The busiest player, all time": f"/c/big/players/{busiest.pk}/?season=all",
        "The busiest player's other figures": f"/c/big/players/{busiest.pk}/figures/?season=all",
        "The busiest player's badges": f"/c/big/players/{busiest.pk}/badges/",
        "The two busiest, head to head": f"/c/big/players/{busiest.pk}/versus/{rival.pk}/",
        "Records": "/c/big/records/",
    }
    queries = {}
    for name, path in paths.items():
        with CaptureQueriesContext(connection) as made:
            Client(headers={"Host": "127.0.0.1", "Cookie": cookie}).get(path)
        queries[name] = len(made)
    figures = {"deals": Deal.objects.count(), "busiest": busiest.deals, "ratings": median(seconds)}
    print(json.dumps(figures | {"cookie": cookie, "paths": paths, "queries": queries}))


@transaction.atomic
def fill(slug: str, *, players: int, seasons: int, deals_a_season: int) -> Club:
    """The first player is the busiest: each is drawn with a weight of 1 / (10 + their number)."""
    chance = random.Random(1)
    club = Club.objects.create(slug=slug, name=slug, time_zone="Asia/Seoul", public=True, simulated=True)
    roster = Player.objects.bulk_create(Player(club=club, name=f"Player {number}") for number in range(players))
    weights = [1 / (10 + number) for number in range(players)]
    for age in reversed(range(seasons)):
        ends = club.today() - timedelta(days=age * SEASON_DAYS)
        starts = ends - timedelta(days=SEASON_DAYS - 1)
        Season.objects.create(club=club, name=f"Season {seasons - age}", starts=starts, ends=ends, min_deals=20)
        games, seats, deals = [], [], []
        count = deals_a_season // DEALS_A_GAME
        for number in range(count):
            day = starts + timedelta(days=number * SEASON_DAYS // count)
            game = Game(club=club, time_zone=club.time_zone, played_on=day)
            game.length = game.row_count = game.deal_count = DEALS_A_GAME
            game.rules = read_rules("standard" if number % 10 else "unit")
            table: list[Player] = []
            while len(table) < 5:
                table = list(dict.fromkeys([*table, *chance.choices(roster, weights)]))
            facts = [_deal(chance) for _ in range(DEALS_A_GAME)]
            sheet = score_sheet(game.rules, len(table), facts)
            games.append(game)
            for index, (player, tally) in enumerate(zip(table, sheet.tallies, strict=True)):
                seats.append(
                    Seat(game=game, index=index, position=index, total=tally.score, **vars(tally)).take(player)
                )
            for place, (played, result) in enumerate(zip(facts, sheet.results, strict=True), 1):
                deal = Deal(game=game, key=f"d{place}", place=place, seat_count=len(table))
                deal.facts = played
                deal.take_result(result)
                deals.append(deal)
        Game.objects.bulk_create(games)
        Seat.objects.bulk_create(seats)
        Deal.objects.bulk_create(deals)
    return club


def _deal(chance: random.Random) -> Played:
    declarer, friend = chance.sample(range(5), 2)
    bid = chance.choice([14, 14, 14, 15, 15, 16, 17])
    trump = chance.choice(list(Trump))
    return Played(
        playing=(0, 1, 2, 3, 4), declarer=declarer, friend=friend, bid=bid, trump=trump, points=chance.randint(11, 20)
    )
