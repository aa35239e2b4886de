"""The pages of "Ask the referee": every tap is a link, and nothing is stored."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.text import Text
from scoring.engine.cards import JOKER, RANKS, SUITS, SYMBOLS, Trump, mighty, ripper
from scoring.engine.presets import PRESETS
from scoring.engine.rules import Rules
from scoring.models import Game
from scoring.pages.access import scorekeeper_only
from scoring.pages.referee_questions import (
    NUMBERS,
    QUESTIONS,
    Prompt,
    Taps,
    card_name,
    link_of,
    read_taps,
    trump_name,
    trumps,
    undone,
)
from scoring.sheets.words import PRESET_NAMES


@dataclass(frozen=True)
class Choice:
    id: str
    label: Text | str
    link: str
    chosen: bool = False


@dataclass(frozen=True)
class Card:
    code: str
    label: Text | str
    red: bool
    role: Text | None
    link: str
    state: str


@require_safe
def from_home(request: HttpRequest) -> HttpResponse:
    def read(query: QueryDict) -> Taps:
        preset = query.get("rules", "") if query.get("rules") in PRESETS else Rules.preset
        return read_taps(query, PRESETS[preset], preset)

    taps = _all_taps(request.GET, read)
    presets = [Choice(name, label, taps.link(rules=name), name == taps.rules) for name, label in PRESET_NAMES.items()]
    return render(request, "scoring/referee/home.html", _context(PRESETS[taps.rules], taps) | {"presets": presets})


@require_safe
@scorekeeper_only
def in_game(request: HttpRequest, game: Game) -> HttpResponse:
    taps = _all_taps(request.GET, lambda query: read_taps(query, game.rules, ""))
    return render(request, "scoring/referee/game.html", _context(game.rules, taps) | {"game": game})


def _all_taps(query: QueryDict, read: Callable[[QueryDict], Taps]) -> Taps:
    """Each `tap` is a key that was tapped before the one ahead of it had been answered."""
    taps = read(query)
    for key in query.getlist("tap"):
        taps = read(QueryDict(link_of(key, taps).removeprefix("?")))
    return taps


def _context(rules: Rules, taps: Taps) -> dict[str, Any]:
    step = QUESTIONS[taps.ask].step(rules, taps)
    before = undone(taps)
    return {
        "rules": rules,
        "taps": taps,
        "step": step,
        "questions": [
            Choice(ask, question.name, taps.link(ask=ask, cards=(), hand=(), lead=""), ask == taps.ask)
            for ask, question in QUESTIONS.items()
        ],
        "trumps": [Choice(one, trump_name(one), taps.link(trump=one), one is taps.trump) for one in trumps(rules)],
        "numbers": [Choice(str(n), label, taps.link(number=n), n == taps.number) for n, label in NUMBERS.items()],
        "bids": [Choice(str(n), str(n), taps.link(bid=n), n == taps.bid) for n in rules.bids(taps.trump)],
        "leads": [Choice(lead, label, taps.link(lead=lead)) for lead, label in step.choices.items()],
        "named": SYMBOLS.get(taps.trick.joker_suit or Trump.NONE),
        "played": [_card(code, taps, step) for code in taps.cards],
        "hand": [_card(code, taps, step) for code in taps.hand],
        "pack": [
            [_card(code, taps, step) for code in [suit + rank for rank in RANKS[::-1]] + [JOKER] * (suit == "S")]
            for suit in SUITS
        ],
        "undo": before and before.link(),
        "clear": taps.link(cards=(), hand=(), lead=""),
    }


def _card(code: str, taps: Taps, step: Prompt) -> Card:
    roles = {mighty(taps.trump): Text("mighty"), ripper(taps.trump): Text("ripper")}
    is_free = step.into and code not in taps.cards + taps.hand
    return Card(
        code=code,
        label=card_name(code),
        red=code[0] in "DH",
        role=None if taps.ask == "misdeal" else roles.get(code),  # before the auction there is no trump
        link=taps.link(**{step.into: (*getattr(taps, step.into), code)}) if is_free else "",
        state="yes" if code in step.good else "no" if code in step.bad else "",
    )
