"""A page as a chat and its readers meet it: its preview, what its Share offers, and where it leads."""

import io
from html.parser import HTMLParser

from django.test import Client
from PIL import Image


class SharedPage(HTMLParser):
    def __init__(self, response):
        super().__init__()
        assert response.status_code == 200, response.request["PATH_INFO"]
        self.html, self.preview, self.addresses, self.posts = response.text, {}, [], []
        self.text = self.link = self.picture = None
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if has.get("property", "").startswith("og:"):
            self.preview[has["property"].removeprefix("og:")] = has["content"]
        if tag == "share-sheet":
            self.text, self.link = has["data-text"], has["data-url"]
        if tag == "img" and "card.png" in has["src"]:
            self.picture = has["src"]
        if has.get("method") == "post" or "hx-post" in has:
            self.posts.append(has.get("action") or has.get("hx-post") or "")
        else:
            self.addresses += [has[name] for name in ("href", "src", "action", "hx-get", "data-live") if has.get(name)]


def picture_at(address, client=None):
    """With no cookie, unless a client is given."""
    response = (client or Client()).get(address, follow=bool(client))
    assert (response.status_code, response["Content-Type"]) == (200, "image/png")
    picture = Image.open(io.BytesIO(response.content))
    assert (picture.format, picture.size) == ("PNG", (800, 400))
    return response.content
