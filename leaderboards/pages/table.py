"""A club's home page: its table."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.models import Club
from clubs.pages.access import club_page
from common.forms import Day, Form
from common.refusals import Missing, Refusal
from common.tabular.writing import FileType
from common.text import Text
from leaderboards.board import BY_NAME, BY_RANK, Board, board_download, read_order
from leaderboards.columns import page_columns
from leaderboards.ratings import RECOMPUTE
from leaderboards.scope import RulesPlayed, Scope, current_season, read_scope, rule_sets
from scoring.sheets.words import rules_name

PAGE_SIZE = 50


@dataclass(frozen=True)
class Heading:
    order: str
    label: Text
    sort: str  # what tapping it asks for
    direction: str  # as aria-sort has it; empty unless the table is in this order


class RangeForm(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["from"] = Day(label=gettext("First day"), required=False)
        self.fields["to"] = Day(label=gettext("Last day"), required=False)


@require_safe
@club_page(read=None)
def table(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = RangeForm(request.GET)
    context: dict[str, Any] = {"form": form, "seasons": visit.club.seasons.values_list("pk", "name")}
    try:
        scope = _chosen(request, visit)
        order, reverse = read_order(request.GET.dict())
    except Missing:
        raise
    except Refusal as refusal:
        if form.is_valid():
            with form.showing_refusals():
                raise refusal
        return render(request, "leaderboards/table.html", context, status=400)
    board = Board(visit, scope, order, reverse=reverse)
    page = Paginator(board.lines, PAGE_SIZE).get_page(request.GET.get("page"))
    columns = page_columns()
    labels = {BY_RANK: Text("Rank"), BY_NAME: Text("Player")}
    labels |= {column.name: column.heading for column in columns if column.heading}
    context |= {
        "scope": scope,
        "closing": board.closing,
        "page": page,
        "lines": [(line, [column.on_page(line.row) for column in columns]) for line in board.with_form(list(page))],
        "headings": [_heading(name, label, order, reverse) for name, label in labels.items()],
        "rule_sets": _labelled(rule_sets(replace(scope, rules_key="")), scope.club),
        "updating": RECOMPUTE.is_pending(visit.club.pk) and not board.closing,
        "too_many_to_rate": board.too_many_to_rate,
        "is_new": not board.lines and not visit.club.games.exists(),
    }
    return render(request, "leaderboards/table.html", context)


@require_safe
@club_page(read=None)
def table_file(request: HttpRequest, visit: Visit, file_type: FileType) -> HttpResponse:
    order, reverse = read_order(request.GET.dict())
    return board_download(Board(visit, _chosen(request, visit), order, reverse=reverse), file_type)


def _chosen(request: HttpRequest, visit: Visit) -> Scope:
    scope = read_scope(visit.club, request.GET.dict())
    if request.GET.keys().isdisjoint({"season", "from", "to"}) and (season := current_season(visit.club)):
        return Scope.of(season, scope.rules_key)
    return scope


def _heading(name: str, label: Text, order: str, reverse: bool) -> Heading:
    if name != order:
        return Heading(name, label, name, "")
    rising = (name in (BY_RANK, BY_NAME)) != reverse
    return Heading(name, label, name if reverse else f"-{name}", "ascending" if rising else "descending")


def _labelled(sets: list[RulesPlayed], club: Club) -> list[tuple[RulesPlayed, str]]:
    """Two sets of house rules can go by one name, so the later ones are numbered."""
    seen: Counter[str] = Counter()
    named = {one.rules: one.name for one in club.rule_sets.all()} if len(sets) > 1 else {}
    labelled = []
    for rule_set in sets:
        name = named.get(rule_set.rules) or rules_name(rule_set.rules).render(gettext)
        seen[name] += 1
        labelled.append((rule_set, name if seen[name] == 1 else f"{name} {seen[name]}"))
    return labelled
