"""A private club on a real server, whose past is written through the API."""

import httpx

from tests.builders import call


def sign_up(phone, username):
    phone.fill("Username", username)
    phone.fill("Password", "jack of diamonds")
    phone.tap("Sign up")


def personal_token(phone, site):
    phone.open(site.url + "/account/tokens/").page.locator("main input[type=text]").fill("script")
    phone.page.locator("main button.main").tap()
    return phone.page.locator("[data-copy]").get_attribute("data-copy")


class Club:
    """Its owner signs up on the phone that it is given, and stays signed in there."""

    def __init__(self, owner, site, username, **fields):
        sign_up(owner.open(site.url + "/sign-up/?next=/account/"), username)
        owner.page.wait_for_url(site.url + "/account/")
        self.token = personal_token(owner, site)
        self.web = httpx.Client(base_url=site.url, limits=httpx.Limits(max_keepalive_connections=0))
        self.slug = self._send("POST", "clubs/", fields)["slug"]
        self.url = f"{site.url}/c/{self.slug}/"

    def _send(self, method, path, body):
        answer = call(self.web, method, path, body, self.token)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def call(self, method, path, body=None):
        return self._send(method, f"clubs/{self.slug}/{path}", body)

    def play(self, players, *deals, on=None):
        game = self.call("POST", "games/", {"players": players, "played_on": on})
        for number, deal in enumerate(deals, 1):
            self._send("POST", f"games/{game['id']}/deals/", {"key": f"d{number}", "number": number, **deal})
        return game
