from typing import Any

from django import template
from django.utils import timezone

from clubs.pages.me import me_of
from nights.pages.tonight import tonight_card
from scoring.sheets.words import contract_words

register = template.Library()
register.filter(contract_words)


@register.inclusion_tag("nights/_open_nights.html", takes_context=True)
def open_nights(context: template.Context) -> dict[str, Any]:
    """Tonight's card, and for members the other nights that are open, such as a coming retreat."""
    visit = context["visit"]
    card = tonight_card(visit, me := me_of(context["request"], visit))
    nights = visit.club.nights.filter(closed_at=None, closes_at__gt=timezone.now()).order_by("starts")
    others = [night for night in nights if night != card.night] if visit.is_member else []
    return {"request": context["request"], "visit": visit, "me": me, "tonight": card, "others": others}
