"""Schemathesis sends each route of a real server what its schema allows, and what it does not."""

import json
import re
from collections import Counter

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode

pytestmark = pytest.mark.sweep

EXAMPLES = 5  # for each route, of valid and of invalid requests
SETTINGS = settings(
    max_examples=EXAMPLES,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
ONE_OF_EVERYTHING = """
import json
from tests.builders import facts
from tests.mighty_site.test_access import World
world = World(None, public=True)
game, club = world.society.play(facts(), facts()), world.society.club
print(json.dumps({
    "ids": world.ids | {"games": game.public_id, "deals": "d1"},
    "key": club.tournaments.get().key,
    "game": game.token,
    "personal": world.society.token("owner"),
}))
"""


def ask(web, world, case):
    """Sent by our own client, which follows no redirect or proxy, to things that exist."""
    ids = world["ids"] | ({"tournaments": world["key"]} if case.path.startswith("/api/v1/tournaments/") else {})
    path = re.sub(r"([\w-]+)/{\w+}", lambda found: f"{found[1]}/{ids.get(found[1], 1)}", case.path)
    headers = {"Authorization": f"Bearer {world['game' if path.startswith('/api/v1/games/') else 'personal']}"}
    body = None
    if case.media_type:
        body, headers["Content-Type"] = json.dumps(case.body, default=repr), "application/json"
    query = {name: str(value).encode(errors="replace").decode() for name, value in (case.query or {}).items()}
    return web.request(case.method, path, params=query, content=body, headers=headers)


def last_if_it_destroys(operation):
    """Parts go before the whole, and the club stays its owner's until the end."""
    ends_it = operation.path.endswith(("/hand-over/", "/end/"))
    return (operation.method.upper() == "DELETE" or ends_it, operation.method.upper() != "GET", -len(operation.path))


def test_no_request_to_the_api_causes_an_error(own_site):
    made = own_site.run("shell", "--no-imports", "--command", ONE_OF_EVERYTHING)
    assert made.returncode == 0, made.stderr
    world, statuses, served, failures = json.loads(made.stdout), Counter(), set(), []

    with httpx.Client(base_url=own_site.url, trust_env=False, timeout=20) as web:
        schema = schemathesis.openapi.from_dict(web.get("/api/v1/schema/?format=json").json())
        operations = sorted((result.ok() for result in schema.get_all_operations()), key=last_if_it_destroys)

        def send(case):
            answer = ask(web, world, case)
            statuses[answer.status_code] += 1
            if answer.is_success:
                served.add(case.operation.label)
                if case.path == "/api/v1/games/{id}/token/":
                    world["game"] = answer.json()["token"]
            elif answer.is_server_error or "errors" not in answer.json():
                failures.append((case.operation.label, case.query, case.body))

        for operation in operations:
            modes = [GenerationMode.POSITIVE, GenerationMode.NEGATIVE] if operation.body else [GenerationMode.POSITIVE]
            for mode in modes:
                SETTINGS(given(operation.as_strategy(generation_mode=mode))(send))()

    assert (failures, own_site.log.read_text()) == ([], "")
    assert len(served) > len(operations) / 2
    assert statuses[400] > len(operations)
    assert statuses[401] + statuses[429] == 0
