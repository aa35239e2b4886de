"""The small parts that every template has: avatars, ranks, movement and icons. Their styles are in parts.css."""

import re
import zlib
from datetime import date

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from clubs.access import hidden_name, visitor_name

register = template.Library()

HUES = 12
_KOREAN_NAME = re.compile(r"([가-힣]+)( \(.*\))?")
_LAST_NUMBER = re.compile(r"[0-9]+$")
_ICONS = {
    "back": "M15 5l-7 7 7 7",
    "book": "M12 6v14M12 6C10 4 6 4 3 5v13c3-1 7 0 9 2 2-2 6-3 9-2V5c-3-1-7-1-9 1",
    "calendar": "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4",
    "cards": "M9 4h11v14H9zM9 7H4v14h11v-3",
    "clock": "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3 2",
    "cup": "M7 4h10v5a5 5 0 01-10 0zM12 14v6M8 20h8M7 6H4v2l3 3M17 6h3v2l-3 3",
    "edit": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "flag": "M5 21V4h14l-3 5 3 5H5",
    "home": "M4 11l8-7 8 7v9H4z",
    "key": "M8 11a4.5 4.5 0 100 9 4.5 4.5 0 000-9M11.5 12L20 4M16 8l3 3",
    "lock": "M5 11h14v9H5zM8 11V8a4 4 0 018 0v3",
    "mail": "M3 6h18v13H3zM3 7l9 7 9-7",
    "megaphone": "M3 9v6h5l10 5V4L8 9zM8 15v5M21 10v4",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "people": "M9 5a3.5 3.5 0 100 7 3.5 3.5 0 000-7M2 20a7 5 0 0114 0M16 5a3.5 3.5 0 010 7M18 15c2.5.7 4 2.5 4 5",
    "person": "M12 4a4 4 0 100 8 4 4 0 000-8M4 21a8 6 0 0116 0",
    "plus": "M12 5v14M5 12h14",
    "question": "M12 3a9 9 0 100 18 9 9 0 000-18M9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1-1.5 2M12 17v.1",
    "ranking": "M4 20v-8h5v8M9 20V5h6v15M15 20v-6h5v6M3 20h18",
    "screen": "M3 5h18v11H3zM12 16v4M8 20h8",
    "settings": "M4 7h9M17 7h3M15 5v4M4 17h3M11 17h9M9 15v4",
    "share": "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
    "sheet": "M4 4h16v16H4zM4 10h16M4 15h16M10 4v16",
    "star": "M12 3l2.8 6 6.2.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.8 9.2 9z",
    "trash": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
}


def initials(name: str) -> str:
    """Koreans know each other by the given name, which comes last. A hidden player has no initials to give."""
    if (number := _LAST_NUMBER.search(name)) and name in (hidden_name(int(number[0])), visitor_name(number[0])):
        return "?"
    return korean[1][-2:] if (korean := _KOREAN_NAME.fullmatch(name)) else name[:2].rstrip()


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


@register.filter(expects_localtime=True)
def day_name(day: date) -> str:
    """With its weekday, and with its year unless that is this one."""
    return dateformat.format(day, gettext("D j M") if day.year == timezone.localdate().year else gettext("D j M Y"))


@register.filter(expects_localtime=True)
def short_day(day: date | None) -> str:
    """With its year unless that is this one."""
    if not day:
        return ""
    return dateformat.format(day, gettext("j M") if day.year == timezone.localdate().year else gettext("j M Y"))


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', _ICONS[name])
