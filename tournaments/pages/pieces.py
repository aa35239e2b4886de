"""Rows of the public pages, each rendered once for what it shows. A deal changes only a few of a large event's rows."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

MAX_KEPT = 16_000  # the largest event has about 9,000, in both languages


def renderer(name: str, folder: str = "public") -> Callable[[Hashable], SafeString]:
    """The template gets `row` and nothing else, so it cannot show anything that has since changed."""
    return partial(_render, f"tournaments/{folder}/_{name}.html", get_language())


@lru_cache(maxsize=MAX_KEPT)
def _render(template: str, language: str, row: Hashable) -> SafeString:
    return render_to_string(template, {"row": row})
