"""What every page's frame needs."""

from functools import cache
from typing import Any

from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JavaScriptCatalog

THEME_COOKIE = "theme"
THEMES = ("light", "dark")


def page(request: HttpRequest) -> dict[str, Any]:
    theme = request.COOKIES.get(THEME_COOKIE)
    return {
        # A game's pages load beside its entry pad, which must never be unloaded: there may be no signal to get it back.
        "frame": "panel.html" if request.headers.get("HX-Target") == "panel" else "base.html",
        "theme": theme if theme in THEMES else "",
        "script_words": _script_words(get_language()),
    }


@cache
def _script_words(language: str) -> dict[str, Any]:
    catalog = JavaScriptCatalog()
    catalog.translation = DjangoTranslation(language, domain="djangojs")
    return catalog.get_catalog()
