"""Reads a page as its user would."""

import re
from html import unescape
from html.parser import HTMLParser


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def table_rows(response, name):
    """The text of each cell of the table with this class, row by row."""
    table = re.search(rf'<table class="{name}">(.*?)</table>', response.text, re.S)[1]
    rows = re.findall(r"<tr.*?</tr>", table, re.S)
    return [[words(cell) for cell in re.findall(r"<t[hd][ >].*?</t[hd]>", row, re.S)] for row in rows]


def error_beside(response, field):
    found = re.search(rf'<ul class="errorlist" id="id_{re.escape(field)}_error">(.*?)</ul>', response.text, re.S)
    return words(found[1]) if found else ""


def filled_in(response):
    """What a browser would send from the page's forms if nobody touched them."""
    return fields_of(response.text)


def fields_of(html):
    reader = _Fields()
    reader.feed(html)
    return reader.values


def button_value(response, name):
    return unescape(re.search(rf'<button[^>]* name="{name}" value="([^"]*)"', response.text)[1])


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values = {}

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        ticks = given.get("type") in ("radio", "checkbox")
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.values):
            self.values[self.select] = given["value"]
        elif tag == "input" and "name" in given and (not ticks or "checked" in given):
            self.values[given["name"]] = given.get("value", "on" if ticks else "")


def submit(client, path, changes=()):
    """Opens the page, changes some fields, and sends its form."""
    return client.post(path, filled_in(client.get(path)) | dict(changes))
