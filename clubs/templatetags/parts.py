"""The small parts that every template has: avatars, ranks, movement and icons. Their styles are in parts.css."""

import re
import zlib

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

register = template.Library()

HUES = 12
_KOREAN_NAME = re.compile(r"([가-힣]+)( \(.*\))?")
_ICONS = {
    "back": "M15 5l-7 7 7 7",
    "calendar": "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4",
    "cup": "M7 4h10v5a5 5 0 01-10 0zM12 14v6M8 20h8M7 6H4v2l3 3M17 6h3v2l-3 3",
    "home": "M4 11l8-7 8 7v9H4z",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "person": "M12 4a4 4 0 100 8 4 4 0 000-8M4 21a8 6 0 0116 0",
    "ranking": "M4 20v-8h5v8M9 20V5h6v15M15 20v-6h5v6M3 20h18",
    "settings": "M4 7h9M17 7h3M15 5v4M4 17h3M11 17h9M9 15v4",
    "share": "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
}


def initials(name: str) -> str:
    """Koreans know each other by the given name, which comes last."""
    return korean[1][-2:] if (korean := _KOREAN_NAME.fullmatch(name)) else name[:2]


@register.filter
def face(name: object, size: str = "") -> SafeString:
    """Give it the name as the reader may see it. The letters are drawn by CSS, so that they are not read out twice."""
    hue = zlib.crc32(str(name).encode()) % HUES
    html = '<span class="face hue-{} {}" data-initials="{}" aria-hidden="true"></span>'
    return format_html(html, hue, size, initials(str(name)))


@register.filter
def place(rank: int | None) -> SafeString:
    medal = f" place-{rank}" if rank and rank <= 3 else ""
    return format_html('<span class="place{}">{}</span>', medal, rank or "–")


@register.filter
def ordinal(rank: int | None) -> str:
    if not rank:
        return "–"
    endings = {1: gettext("%(rank)sst"), 2: gettext("%(rank)snd"), 3: gettext("%(rank)srd")}
    ending = None if rank % 100 in (11, 12, 13) else endings.get(rank % 10)
    return (ending or gettext("%(rank)sth")) % {"rank": rank}


@register.filter
def move(places: int | None) -> str:
    if not places:
        return ""
    count = abs(places)
    if places > 0:
        tone, sign, words = "up", "▲", ngettext("Up %(count)s place", "Up %(count)s places", count)
    else:
        tone, sign, words = "down", "▼", ngettext("Down %(count)s place", "Down %(count)s places", count)
    html = '<span class="move {}" role="img" aria-label="{}">{}{}</span>'
    return format_html(html, tone, words % {"count": count}, sign, count)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', _ICONS[name])
