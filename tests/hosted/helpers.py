import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.builders import NAMES, call, facts

OWNER = "mighty_secretary"


def wait_for(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def at_once(actions):
    start = threading.Barrier(len(actions))

    def act(action):
        start.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(act, actions))


def save(web, game, number, key=None):
    """Under the unit rules it gives seat 0 six points."""
    deal = {"key": key or f"d{number}", "number": number, **facts()}
    return call(web, "POST", f"games/{game['id']}/deals/", deal, game.get("token") or OWNER)


def keys_in(web, game):
    sheet = call(web, "GET", f"games/{game['id']}/", token=game.get("token") or OWNER)
    return [deal["key"] for deal in sheet.json()["deals"]]


class Club:
    """A new club, run through the API by its owner."""

    def __init__(self, web):
        self.web, self.slug = web, f"c{secrets.token_hex(4)}"
        call(web, "POST", "clubs/", {"name": "Aces", "slug": self.slug}, OWNER).raise_for_status()

    def __call__(self, method, path, body=None):
        answer = call(self.web, method, f"clubs/{self.slug}/{path}", body, OWNER)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def start_game(self):
        return self("POST", "games/", {"players": NAMES, "rules": "unit"})

    def leader(self, query=""):
        return self("GET", f"leaderboard/{query}")["results"][0]
