"""Filters that every template has."""

from django import template
from django.utils.translation import gettext

from common import text
from scoring.sheets.words import rules_name

register = template.Library()
register.filter(rules_name)


@register.filter
def signed(number: float | None, places: int = 0) -> str:
    return "–" if number is None else text.signed(number, places)


@register.filter
def tone(number: float | None) -> str:
    return "" if not number else "up" if number > 0 else "down"


@register.filter
def said(words: text.Text | str) -> str:
    return words.render(gettext) if isinstance(words, text.Text) else words
