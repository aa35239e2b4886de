"""The ranking's result card, and the rows that other cards take from a table."""

from collections.abc import Mapping, Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext

from clubs.sharing.card import TOP, Card, CardLine, dotted, leaders
from clubs.short_names import public_names
from common.text import signed
from leaderboards.board import Board, BoardRow
from leaderboards.scope import ALL_TIME, Scope
from scoring.sheets.card import players_words


def ranking_card(board: Board) -> Card:
    """Of the whole club, whatever label the page is narrowed to."""
    scope, rows = board.scope, board.by_rank
    title = dotted(scope.club.name, period_words(scope))
    if not (top := top_rows(rows)):
        return Card(title, gettext("Ranking"), CardLine(gettext("Nobody is ranked yet")))
    places, _, climber = max((one.row.moved or 0, one.row.total, one.player.id) for one in rows)
    names = public_names(scope.club, [climber, *(one.player.id for one in top)])
    climb = gettext("Biggest climb: %(name)s ▲%(places)s") % {"name": names[climber], "places": places}
    caption = gettext("Champion") if scope.season and scope.season.closed else gettext("Top of the ranking")
    lines = card_lines(top, names)
    return Card(title, caption, leaders(lines), lines, climb if places > 0 else "", players_words(len(rows)))


def top_rows(rows: Sequence[BoardRow]) -> list[BoardRow]:
    """Those who are level go by id, since the alphabet would tell something of a hidden name."""
    return sorted((one for one in rows if one.row.rank), key=lambda one: (one.row.rank, one.player.id))[:TOP]


def card_lines(rows: Sequence[BoardRow], names: Mapping[int | None, str]) -> tuple[CardLine, ...]:
    return tuple(CardLine(names[one.player.id], signed(one.row.total), one.row.rank) for one in rows)


def period_words(scope: Scope) -> str:
    if scope.is_range:
        return " – ".join(date_format(day) if day else "" for day in (scope.starts, scope.ends)).strip()
    return scope.season.name if scope.season else gettext("All time")


def period_query(scope: Scope) -> dict[str, object]:
    """For a shared link, which must go on showing this period when another season has begun."""
    if scope.is_range:
        return {"from": scope.starts, "to": scope.ends, "rules": scope.rules_key}
    return {"season": scope.season.pk if scope.season else ALL_TIME, "rules": scope.rules_key}
