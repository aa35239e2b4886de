"""A page's forms, as a browser would send them."""

from dataclasses import dataclass
from urllib.parse import urljoin

from tests.scoring.pages.reading import fields_of

_END = "</form>"


@dataclass
class OpenForm:
    """A form that is open in some browser. It can be sent any number of times."""

    client: object
    action: str
    values: dict

    def send(self, **changes):
        """A change to None unticks a box."""
        values = {name: value for name, value in (self.values | changes).items() if value is not None}
        return self.client.post(self.action, values)


def forms_on(client, response):
    """Those that post, apart from the switches of language and colour."""
    path, found = response.request["PATH_INFO"], []
    for html in response.text.split(_END)[:-1]:
        tag, _, inside = html.rpartition("<form")[2].partition(">")
        action = tag.partition(' action="')[2].partition('"')[0]
        if 'method="post"' in tag and action != "/preferences/":
            found.append(OpenForm(client, urljoin(path, action), fields_of(inside)))
    return found


def open_form(client, path, action=None):
    """The form of this page that posts to `action`, or to the page itself."""
    return next(form for form in forms_on(client, client.get(path)) if form.action == (action or path))
