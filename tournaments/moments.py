"""What a director's page showed, so that a step which is sent from it later undoes nobody's work.

Every form of the page carries its `moment`: the value of each fact, as the page was made. A step rests on a few of
those facts, and is refused only if one of them has changed. So a deal or a check-in elsewhere stops nothing.
"""

import hashlib
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Max, Q, QuerySet

from clubs.audit import sentence_of
from clubs.models import AuditEntry
from common.refusals import Conflict, Problem
from common.text import Text
from tournaments.event import Event
from tournaments.models import Penalty, Place, Round, Table, Tournament

MAX_STEPS_TOLD = 3
_RECORD = "record"
_TURNS = ("round_released", "round_confirmed", "round_forced")  # even if undone since, someone else has been at work

# The numbers in the step's address, and the `team` or the `entrant` that its form names.
About = Mapping[str, Any]


@dataclass(frozen=True)
class Fact:
    key: str
    read: Callable[[Event, About], object]
    changed: Text
    steps: Callable[[Event, About], Q] | None = None  # the entries of the record that may have changed it
    of: tuple[str, ...] = ()  # the numbers in a page's address that say which one is meant
    differs: Callable[[str, str], bool] = operator.ne  # given the value that was seen and the present one
    leads_to: str | None = None  # the page that shows it, if what was typed makes no sense after its change

    def key_for(self, about: About) -> str:
        return ".".join([self.key, *(str(about[name]) for name in self.of)])


class Stale(Conflict):
    def __init__(self, *problems: Problem, leads_to: str | None) -> None:
        super().__init__(*problems)
        self.leads_to = leads_to


def subject_of(tournament: Tournament) -> str:
    return f"tournament:{tournament.pk}"


def record_of(tournament: Tournament) -> QuerySet[AuditEntry]:
    """The latest first."""
    return AuditEntry.objects.filter(subject=subject_of(tournament))


def written_from_now(tournament: Tournament) -> QuerySet[AuditEntry]:
    """For a caller that holds the tournament's lock: the entries that it goes on to write."""
    return record_of(tournament).filter(pk__gt=_latest(record_of(tournament)))


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:10]


def _latest(rows: QuerySet[Any]) -> int:
    return int(rows.aggregate(latest=Max("pk", default=0))["latest"])


def _is_newer(seen: str, now: str) -> bool:
    return (len(now), now) > (len(seen), seen)


def _round(event: Event, about: About) -> str:
    return _digest([(state.round.pk, state.round.state) for state in event.released[-1:]])


def _draw(event: Event, about: About) -> str:
    seats = event.draft and event.draft.round.places.order_by("table", "seat").values_list("entrant")
    turn = _latest(record_of(event.tournament).filter(action__in=_TURNS))
    return _digest(_round(event, about), turn, event.draft and event.draft.round.pk, list(seats or ()))


def _table(event: Event, about: About) -> QuerySet[Table]:
    played = {"round__tournament": event.tournament, "round__number": about["round_number"]}
    return Table.objects.filter(**played, number=about["number"]).exclude(game=None)


def _players(event: Event, about: About) -> str:
    seated = Place.objects.filter(table__in=_table(event, about)).values_list("entrant", flat=True)
    return "".join(f"{entrant}-" for entrant in seated)


def _are_others(seen: str, now: str) -> bool:
    """A seat that was added at the end, or taken off it, leaves the others as they were."""
    return not (now and (now.startswith(seen) or seen.startswith(now)))


def _table_state(event: Event, about: About) -> str:
    columns = ("pk", "round__state", "typed", "dispute", "places__entrant", "places__left")
    return _digest(list(_table(event, about).order_by("places__seat").values_list(*columns)))


def _entrant(event: Event, about: About) -> str:
    stored = event.tournament.entrants.filter(pk=about["entrant_id"])
    seat = Place.objects.filter(entrant__in=stored, round__state=Round.State.RELEASED, left=False)
    return _digest(list(stored.values_list("checked_in", "withdrawn")), list(seat.values_list("table")))


def _newest_absentee(event: Event, about: About) -> int:
    absent = event.tournament.entrants.all()
    if "team" in about:  # a step, for which None is everyone; a page counts all whom it lists
        absent = absent.filter(checked_in=False, withdrawn=False, waiting=False)
        absent = absent if about["team"] is None else absent.filter(team=about["team"].replace("\0", ""))
    return _latest(absent)


def _newest_penalty(event: Event, about: About) -> int:
    given = Penalty.objects.filter(entrant__tournament=event.tournament)
    if "entrant" in about:
        named = str(about["entrant"])
        given = (
            given.filter(revoked=False, entrant=int(named)) if named.isdecimal() and len(named) < 18 else given.none()
        )
    return _latest(given)


def _of_rounds(event: Event, about: About) -> Q:
    return Q(details__has_key="round") & ~Q(details__has_key="table") & ~Q(action__startswith="clock_")


def _of_the_table(event: Event, about: About) -> Q:
    names = Place.objects.filter(table__in=_table(event, about)).values_list("entrant__name", flat=True)
    here = (Q(details__table=about["number"]) & ~Q(action__startswith="call_")) | _of_rounds(event, about)
    return (here & Q(details__round=about["round_number"])) | Q(details__name__in=list(names))


def _of_the_entrant(event: Event, about: About) -> Q:
    entrant = event.entrants.get(about["entrant_id"])
    return Q(details__name=entrant.name) | Q(details__names=entrant.name) if entrant else Q(action="entrant_removed")


def _starting(code: str) -> Callable[[Event, About], Q]:
    return lambda event, about: Q(action__startswith=code)


_A_TABLE = ("round_number", "number")

DRAW = Fact(
    "draw",
    _draw,
    Text("Nothing was changed, because the draw has changed since you opened that page. Look again."),
    _of_rounds,
    leads_to="director",
)
ROUND = Fact(
    "round",
    _round,
    Text("Nothing was changed, because a round has begun or ended since you opened that page. Look again."),
    _of_rounds,
)
STAGE = Fact(
    "stage",
    lambda event, about: len(event.phases),
    Text("Nothing was changed, because the tournament is in another stage than when you opened that page."),
    _of_rounds,
)
CLOCK = Fact(
    "clock",
    lambda event, about: _digest(event.in_play and event.in_play.round.clock_started_at),
    Text("Nothing was changed, because the clock was started or stopped after you opened that page."),
    _starting("clock_"),
)
_TIME_GIVEN = Text("Nothing was changed, because someone gave extra time after you opened that page.")
TIME = Fact(
    "time", lambda event, about: event.in_play and event.in_play.round.extra_minutes, _TIME_GIVEN, _starting("time_")
)
TABLE_TIME = Fact(
    "minutes",
    lambda event, about: _table(event, about).values_list("extra_minutes", flat=True).first(),
    _TIME_GIVEN,
    _starting("time_"),
    of=_A_TABLE,
)
PLAYERS = Fact(
    "players",
    _players,
    Text("Nothing was changed, because other people sit at that table than when you opened the page. Look again."),
    _of_rounds,
    of=_A_TABLE,
    differs=_are_others,
    leads_to="director",
)
TABLE = Fact(
    "table",
    _table_state,
    Text("Nothing was changed, because this table has changed since you opened that page. Check it, and try again."),
    _of_the_table,
    of=_A_TABLE,
)
ENTRANT = Fact(
    "entrant",
    _entrant,
    Text("Nothing was changed, because that entrant has arrived, left or changed seats since you opened the page."),
    _of_the_entrant,
    of=("entrant_id",),
    leads_to="director-entrants",
)
ABSENTEES = Fact(
    "listed",
    _newest_absentee,
    Text("Nobody was checked in, because more people have entered since you opened that page. Look again."),
    _starting("entrants_added"),
    differs=_is_newer,
)
PENALTIES = Fact(
    "penalty",
    _newest_penalty,
    Text("Nothing was changed, because this entrant was given a penalty after you opened that page."),
    _starting("entrant_penalised"),
    differs=_is_newer,
)
RULINGS = Fact(
    "ruling",
    lambda event, about: _digest([one.pk for one in event.rulings]),
    Text("Nothing was changed, because a tie was settled or reopened after you opened that page. Look again."),
    _starting("tie_"),
    leads_to="director",
)

FACTS = (DRAW, ROUND, STAGE, CLOCK, TIME, TABLE_TIME, PLAYERS, TABLE, ENTRANT, ABSENTEES, PENALTIES, RULINGS)


def usual_facts(about: About) -> tuple[Fact, ...]:
    """What a step rests on unless it says otherwise: the table or the entrant in its address, or else the draw."""
    if "number" in about:
        return PLAYERS, TABLE
    return (ENTRANT,) if "entrant_id" in about else (DRAW,)


def moment_of(event: Event, about: About) -> str:
    """Read it before the page's contents, so that it is never newer than they are."""
    values = {_RECORD: _latest(record_of(event.tournament))}
    shown = {fact.key_for(about): fact.read(event, about) for fact in FACTS if about.keys() >= set(fact.of)}
    return " ".join(f"{key}:{value}" for key, value in (values | shown).items())


@dataclass(frozen=True)
class SeenPage:
    moment: str
    facts: Sequence[Fact]  # those that the step rests on
    about: About
    readable: Q = field(default_factory=Q)  # the entries of the record that its sender may be told of

    def outdated(self, event: Event) -> Stale | None:
        seen = {key: value for key, _, value in (part.partition(":") for part in self.moment.split())}
        # A page about something else, such as the board, says nothing of one table. It did show the draw.
        facts = dict.fromkeys(fact if fact.key_for(self.about) in seen else DRAW for fact in self.facts)
        for fact in facts:
            if fact.differs(seen.get(fact.key_for(self.about), ""), str(fact.read(event, self.about))):
                told = [fact.changed, *self._steps_since(event, fact, seen.get(_RECORD, ""))]
                return Stale(*(Problem(None, "board_changed", one) for one in told), leads_to=fact.leads_to)
        return None

    def _steps_since(self, event: Event, fact: Fact, entry: str) -> list[Text]:
        if not (fact.steps and entry.isdecimal() and len(entry) < 18):
            return []
        entries = record_of(event.tournament).filter(fact.steps(event, self.about), self.readable, pk__gt=int(entry))
        return [
            Text("%(who)s: %(step)s", who=one.actor, step=sentence_of(one)) if one.actor else sentence_of(one)
            for one in list(entries.select_related("author")[:MAX_STEPS_TOLD])[::-1]
        ]
