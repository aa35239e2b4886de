"""Puts badges on other apps' pages."""

from typing import Any

from django import template
from django.db.models import Sum
from django.utils.html import format_html
from django.utils.safestring import SafeString

from clubs.access import Visit
from clubs.models import Player
from leaderboards.badges.catalogue import Badge
from leaderboards.badges.progress import badges_of
from scoring.templatetags.scores import said

register = template.Library()

MAX_DEALS_AT_ONCE = 1000


@register.inclusion_tag("leaderboards/_badges_card.html")
def badges_card(visit: Visit, player: Player) -> dict[str, Any]:
    """A long career takes a while to read, so its card is fetched after the page and does not hold the page up."""
    deals = player.seats.aggregate(deals=Sum("deals", default=0))["deals"]
    return {"visit": visit, "player": player, "badges": badges_of(player) if deals <= MAX_DEALS_AT_ONCE else None}


@register.filter
def mark(badge: Badge) -> SafeString:
    shown = said(badge.mark)
    html = '<span class="face badge-mark hue-{}{}" data-initials="{}" aria-hidden="true"></span>'
    return format_html(html, badge.hue, " single" if len(shown) == 1 else "", shown)
