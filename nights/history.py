"""What a seating takes into account: who has met, who has sat out, and how strong and practised people are."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from datetime import date, datetime

from django.db.models import Q, Sum

from leaderboards.scope import Scope
from leaderboards.table import stored_ratings
from nights.days import games_of_night
from nights.models import Night
from nights.seating import MET_LATELY, Meetings, Method, Person
from scoring.engine.deal import MAX_PLAYING, Kind
from scoring.models import Deal, Game, Seat

MAX_RECENT_GAMES = 300  # an imported sheet with no dates puts a club's whole history on one day


def read_history(
    night: Night, waiting_since: Mapping[int, datetime | None], method: Method
) -> tuple[list[Person], Meetings]:
    """For the players whose ids are the keys of `waiting_since`."""
    tables, sat_out = _tonight(night)
    careers = {} if method is Method.MIX else _careers(night, waiting_since.keys())
    people = [Person(pk, since, sat_out[pk], *careers.get(pk, ())) for pk, since in waiting_since.items()]
    return people, Meetings(tables, _lately(night))


def _tonight(night: Night) -> tuple[list[list[int]], Counter[int]]:
    """A game with no deals counts as a meeting too, since its table may have no signal."""
    games = games_of_night(night).exclude(row_count=0, at_night_table__undone=True)
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(Q(away=False) | Q(deals__gt=0), game__in=games, player__isnull=False):
        seats[seat.game_id].append(seat)
    deals: dict[int, list[tuple[int, list[int | None]]]] = defaultdict(list)
    played = Deal.objects.filter(game__in=games, removed=False).exclude(kind=Kind.MISDEAL.value)
    for game_id, seat_count, scores in played.values_list("game", "seat_count", "scores"):
        deals[game_id].append((seat_count, scores))

    sat_out: Counter[int] = Counter()
    for game_id, table in seats.items():
        for seat in table:
            if seat.player_id and not seat.away:
                missed = sum(seat.index < count and _sat_out(seat, scores) for count, scores in deals[game_id])
                sat_out[seat.player_id] += missed if deals[game_id] else len(table) > MAX_PLAYING
    return [[seat.player_id for seat in table if seat.player_id] for table in seats.values()], sat_out


def _sat_out(seat: Seat, scores: list[int | None]) -> bool:
    return seat.index >= len(scores) or scores[seat.index] is None


def _lately(night: Night) -> list[list[list[int]]]:
    earlier = Game.objects.filter(club=night.club_id, played_on__lt=night.starts, row_count__gt=0)
    day_of = dict(earlier.order_by("-played_on", "-pk").values_list("pk", "played_on")[:MAX_RECENT_GAMES])
    days: dict[date, dict[int, list[int]]] = {
        day: defaultdict(list) for day in list(dict.fromkeys(day_of.values()))[: len(MET_LATELY)]
    }
    recent = [pk for pk, day in day_of.items() if day in days]
    seats = Seat.objects.filter(game__in=recent, deals__gt=0, player__isnull=False)
    for game_id, player_id in seats.values_list("game", "player"):
        days[day_of[game_id]][game_id].append(player_id)
    return [list(tables.values()) for tables in days.values()]


def _careers(night: Night, players: Collection[int]) -> dict[int, tuple[float, int, int]]:
    """The rating, total and deals of all time. Someone with no rating yet counts as average."""
    scope = Scope(night.club)
    ratings = stored_ratings(scope).values_list("figures", flat=True).first() or {}
    seats = scope.seats_by_player().filter(player__in=list(players))
    sums = seats.values_list("player").annotate(Sum("total"), Sum("deals"))
    return {pk: ((ratings.get(str(pk)) or [0])[0], total, deals) for pk, total, deals in sums}
