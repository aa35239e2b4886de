"""The databases that earlier releases made, and what they must still add up to. Never change these figures."""

import csv
import gzip
from pathlib import Path

import httpx

from tests.builders import call, facts

SAMPLES = sorted(Path(__file__).parent.glob("*.sqlite3.gz"))
FIRST = Path(__file__).with_name("1.0.0.sqlite3.gz")

SPRING = {"Mina": (5, 23), "Hyun": (5, 3), "Sora": (5, -4), "Dami": (5, -13), "Joon": (5, -14)}
AUTUMN = {"Mina": (2, 15), "Hyun": (2, 11), "Sora": (2, 1), "Joon": (2, -10), "Dami": (2, -20)}
ALL_TIME = {"Mina": (7, 38), "Hyun": (7, 14), "Sora": (7, -3), "Joon": (7, -24), "Dami": (7, -33)}
OWNER = "mighty_aces_owner"


def unpack(sample, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.decompress(sample.read_bytes()))
    return path


def leaderboard(site, *arguments):
    result = site.run("leaderboard", "--club", "aces", *arguments)
    assert result.returncode == 0, result.stderr
    return {row["player"]: (int(row["deals"]), int(row["total"])) for row in csv.DictReader(result.stdout.splitlines())}


def client_of(site):
    return httpx.Client(base_url=site.url, timeout=30, trust_env=False)


def play_a_new_game(web):
    """Adds 6, -3, -3, 3 and -3 to the table of all time."""
    game = call(
        web, "POST", "clubs/aces/games/", {"players": ["Mina", "Joon", "Sora", "Hyun", "Dami"], "rules": "unit"}, OWNER
    )
    assert game.status_code == 201, game.text
    deal = {"key": "new", "number": 1, **facts()}
    assert call(web, "POST", f"games/{game.json()['id']}/deals/", deal, game.json()["token"]).status_code == 201
