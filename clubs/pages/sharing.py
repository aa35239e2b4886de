"""Share and a link's preview, for any page.

A page puts a `Share` in its context as `share`, and its frame does the rest. Its picture is a second view, at the
page's address followed by `card.png`, which builds the same card and returns `picture_of` it. That view reads the
data afresh and admits its reader as the page does, so an old address shows nothing that has since been hidden.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import get_conditional_response
from django.utils.http import urlencode

from clubs.access import Visit
from clubs.models import Role
from clubs.sharing.card import PICTURE, Card
from clubs.sharing.drawing import HEIGHT, WIDTH, draw
from common.addresses import shareable_origin, shareable_url


@dataclass
class Share:
    request: HttpRequest
    build: Callable[[], Card]  # called in the language that is wanted
    path: str  # of the page that the link opens
    query: Mapping[str, object] = field(default_factory=dict)
    only_members_of: Visit | None = None  # the reader's visit, when the link opens for no outsider
    has_picture: bool = True

    width, height = WIDTH, HEIGHT

    @cached_property
    def card(self) -> Card:
        return self.build()

    @cached_property
    def link(self) -> str:
        """Names the sharer's language, because a chat's server fetches the preview and has no language of its own."""
        return shareable_url(self.request, self._address(self.path, lang=_language()))

    @property
    def message(self) -> str:
        return f"{self.card.text}\n{self.link}"

    @property
    def picture(self) -> str:
        return self._picture(self.card, _language())

    @property
    def preview(self) -> dict[str, str]:
        own = _language()
        with translation.override(language := _language_asked(self.request)):
            card = self.card if language == own else self.build()
        picture = shareable_url(self.request, self._picture(card, language)) if self.has_picture else ""
        return {"title": card.preview_title, "description": card.description, "picture": picture}

    @property
    def only_this_machine(self) -> bool:
        return shareable_origin(self.request) is None

    @cached_property
    def organisers(self) -> list[str]:
        """Whom a member can ask for a share link."""
        if not (self.only_members_of and self.only_members_of.is_member):
            return []
        officers = self.only_members_of.club.memberships.exclude(role=Role.MEMBER).order_by("pk")
        return list(officers.values_list("user__username", flat=True)[:3])

    def _picture(self, card: Card, language: str) -> str:
        """A chat keeps a picture by its address, so `v` makes a new one for new content. The view ignores it."""
        return self._address(self.path + PICTURE, lang=language, v=card.digest)

    def _address(self, path: str, **more: str) -> str:
        return f"{path}?{urlencode({name: str(value) for name, value in self.query.items() if value} | more)}"


def share_in_club(
    request: HttpRequest,
    visit: Visit,
    build: Callable[[], Card],
    *,
    path: str | None = None,
    query: Mapping[str, object] | None = None,
    for_outsiders: bool = True,
) -> Share:
    """For this page, or another `path` of the club. A private club's goes under its share link, if it has one.

    `for_outsiders` is False for a page that even a public club keeps to its members, such as a hidden player's.
    """
    club = visit.club
    holds_link = for_outsiders and (visit.by_share_link or (visit.is_member and not club.public))
    slug = (holds_link and club.share_slug) or club.slug
    is_open = for_outsiders and (club.public or slug != club.slug)
    inside = (path or request.path).split("/", 3)[3]
    closed = None if is_open else visit
    return Share(request, build, f"/c/{slug}/{inside}", query or {}, closed, has_picture=is_open or visit.is_member)


def picture_of(request: HttpRequest, build: Callable[[], Card]) -> HttpResponse:
    with translation.override(language := _language_asked(request)):
        card = build()
    tag = f'"{card.digest}"'
    response = get_conditional_response(request, etag=tag) or HttpResponse(draw(card), content_type="image/png")
    response["ETag"] = tag
    response["Content-Language"] = language
    return response


def _language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def _language_asked(request: HttpRequest) -> str:
    asked = request.GET.get("lang", "")
    return asked if asked in dict(settings.LANGUAGES) else _language()
