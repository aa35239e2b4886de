"""Creates a tournament, and changes its format and settings."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, fields
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Role
from common.inputs import quoted, read_choice, read_date, read_flag, read_name, read_whole
from common.refusals import Problem, Problems, Refusal
from common.text import Text
from scoring.engine.options import read_rules, rules_data
from scoring.house_rules.club_rules import rules_on
from tournaments.draw.formats import Seeding, Stage, StageKind, outline, suggestions
from tournaments.draw.ranking import Criterion
from tournaments.draw.sizes import TABLE
from tournaments.event import Event
from tournaments.models import MAX_ENTRANTS, MAX_ROUNDS, Tournament
from tournaments.services.change import audit, directing, resulting
from tournaments.services.counting import count_tables
from tournaments.services.discarding import clear_tournament
from tournaments.services.invitation import READERS
from tournaments.services.seats import push_deadlines
from tournaments.services.shelving import take_away
from tournaments.services.table_links import provide_links
from tournaments.services.universities import follow_the_list
from tournaments.services.waiting import move_up
from tournaments.signals import tournaments_deleting

CREATED = Action("tournament_created", Text("Created the tournament %(name)s."))
CHANGED = Action("tournament_changed", Text("Changed the settings of %(name)s."))
DELETED = Action("tournament_deleted", Text("Deleted the tournament %(name)s."))

MAX_STAGES = 8
MAX_DEALS = 50
USUAL_TIE_BREAKS = ["previous", "placing", "score", "table_wins", "contracts_made", "best_game"]
_WHOLE = {
    "expected": (TABLE, MAX_ENTRANTS),
    "team_best": (1, 100),
    "minutes_a_deal": (1, 30),
    "changeover": (0, 120),
    "seed": (0, 999_999_999),
}
_PUBLISHED = ("rules", "rank_by", "tie_breaks", "seed")  # what a result depends on


def create_tournament(*, by: Visit, data: Mapping[str, Any]) -> Tournament:
    """`data` holds a `name` and the `expected` head count. `stages` is a list, or the name of a suggestion."""
    with by.changing(Role.ORGANISER) as club:
        options = rules_data(rules_on(club, club.today()))
        tournament = Tournament(club=club, starts_at=timezone.now(), options=options, tie_breaks=USUAL_TIE_BREAKS)
        _fill(tournament, {"name": None, "expected": None, "stages": "rounds", **data})
        tournament.save()
        provide_links(tournament)
        audit(by, tournament, CREATED, name=tournament.name)
        return tournament


def change_tournament(*, by: Visit, tournament: Tournament, data: Mapping[str, Any]) -> None:
    """Once a round is out, how results are ranked is fixed, and so are the stages that have begun."""
    with directing(by, tournament) as event:
        # An option that is newer than the tournament must not pass for a change of rules.
        tournament.options = rules_data(read_rules(tournament.options))
        before = settings_of(tournament)
        try_settings(event, tournament, data)
        new = {name: value for name, value in settings_of(tournament).items() if value != before[name]}
        if "counts" in new or (is_seeded_by_rating(tournament.format) and not is_seeded_by_rating(before["stages"])):
            by.require(Role.ORGANISER)  # the one changes the club's ranking, and the other shows its ratings' order
        shelved = take_away(event, event.draft.round) if event.draft and new.keys() & {"stages", "seed"} else None
        tournament.save()
        provide_links(tournament)
        if "minutes_a_deal" in data and event.in_play:
            push_deadlines(event.in_play.tables)
        if "counts" in new:
            count_tables(tournament)
        if "universities" in new:
            follow_the_list(by, event)
        if new:
            old = {name: before[name] for name in new}
            audit(by, tournament, CHANGED, name=tournament.name, old=old, new=new, shelved=shelved)
        if "capacity" in new:
            with resulting(tournament):
                move_up(by, tournament)


def is_seeded_by_rating(stages: list[dict[str, Any]]) -> bool:
    return any(stage["seeding"] == Seeding.RATING for stage in stages)


def try_settings(event: Event, tournament: Tournament, data: Mapping[str, Any]) -> None:
    """Sets them on `tournament`, which is not saved, and refuses what it is too late for."""
    before = settings_of(tournament)
    event.rounds  # noqa: B018 (read while the old format still explains them)
    _fill(tournament, data)
    problems, after = Problems(), settings_of(tournament)
    for name in _PUBLISHED if event.released else ():
        if after[name] != before[name]:
            problems.add(name, "already_published", Text("This cannot change once a round has been released."))
    with problems.gathering():
        _require_begun_stages_kept(event, tournament.stages)
    problems.refuse_if_any()


def settings_of(tournament: Tournament) -> dict[str, Any]:
    """As `change_tournament` takes them."""
    plain = ("name", "registration_open", "counts", "rank_by", "tie_breaks", *_WHOLE, *READERS)
    return {name: getattr(tournament, name) for name in plain} | {
        "starts_at": tournament.starts_at.astimezone(UTC).isoformat(),
        "rules": rules_data(read_rules(tournament.options)),
        "stages": tournament.format,
    }


def delete_tournament(*, by: Visit, tournament: Tournament) -> None:
    by.require(Role.ORGANISER)
    with directing(by, tournament):
        audit(by, tournament, DELETED, name=tournament.name)
        tournaments_deleting.send(Tournament, tournaments=Tournament.objects.filter(pk=tournament.pk))
        clear_tournament(tournament)
        tournament.delete()


def _fill(tournament: Tournament, data: Mapping[str, Any]) -> None:
    problems = Problems()
    for name, value in data.items():
        with problems.gathering():
            if name in _WHOLE:
                setattr(tournament, name, read_whole(value, name, *_WHOLE[name]))
            elif name in READERS:
                setattr(tournament, name, READERS[name](value, name))
            elif name == "name":
                tournament.name = read_name(value, name)
            elif name == "starts_at":
                tournament.starts_at = _read_moment(value, ZoneInfo(tournament.club.time_zone))
            elif name in ("registration_open", "counts"):
                setattr(tournament, name, read_flag(value, name))
            elif name == "rules":
                tournament.options = rules_data(read_rules(value))
            elif name == "rank_by":
                tournament.rank_by = read_choice(value, name, Tournament.RankBy).value
            elif name == "tie_breaks":
                tournament.tie_breaks = _read_tie_breaks(value)
            elif name != "stages":
                problems.add(quoted(name), "unknown_field", Text("A tournament has no such setting."))
    if "stages" in data and not problems.about("expected"):
        with problems.gathering():
            tournament.format = [asdict(stage) for stage in read_stages(data["stages"], tournament.expected)]
    problems.refuse_if_any()


def read_stages(value: object, entrants: int) -> list[Stage]:
    if isinstance(value, str) and value in (suggested := suggestions(entrants)):
        return suggested[value]
    if not isinstance(value, list) or not 1 <= len(value) <= MAX_STAGES:
        raise Refusal(Problem("stages", "bad_stages", Text("List one to %(most)s stages.", most=MAX_STAGES)))
    problems = Problems()
    stages = []
    for index, data in enumerate(value):
        with problems.gathering(f"stages.{index}"):
            stages.append(_read_stage(data, first=index == 0))
    problems.refuse_if_any()

    kinds = [stage.kind for stage in stages]
    for index, (kind, following) in enumerate(zip(kinds, [*kinds[1:], None], strict=True)):
        if kind is StageKind.FINAL and (following or index == 0):
            problems.add(f"stages.{index}.kind", "final_misplaced", Text("A final comes last, after another stage."))
        if kind is StageKind.KNOCKOUT and following is not StageKind.FINAL:
            problems.add(f"stages.{index}.kind", "knockout_without_final", Text("A knockout must lead to a final."))
    if not problems.found and len(list(outline(stages, MAX_ENTRANTS, 0))) > MAX_ROUNDS:
        problems.add("stages", "too_many_rounds", Text("A tournament has at most 50 rounds."))
    problems.refuse_if_any()
    return stages


def _read_stage(data: object, *, first: bool) -> Stage:
    names = {field.name for field in fields(Stage)}
    if not isinstance(data, Mapping) or not data.keys() <= names:
        raise Refusal(Problem(None, "bad_stage", Text("A stage may have: %(all)s.", all=", ".join(sorted(names)))))
    kind = read_choice(data.get("kind"), "kind", StageKind)
    given = asdict(Stage(kind)) | {name: value for name, value in data.items() if value is not None}
    if (deals := read_whole(given["deals"], "deals", TABLE, MAX_DEALS)) % TABLE:
        message = Text("Choose a multiple of five, so that everyone plays as many deals at a table of any size.")
        raise Refusal(Problem("deals", "uneven_deals", message))
    has_cut = not first and kind is not StageKind.FINAL and given["size"] is not None
    return Stage(
        kind,
        rounds=read_whole(given["rounds"], "rounds", 1, MAX_ROUNDS)
        if kind in (StageKind.ROUNDS, StageKind.SWISS)
        else 1,
        deals=deals,
        size=read_whole(given["size"], "size", TABLE, MAX_ENTRANTS) if has_cut else None,
        min_deals=0 if first else read_whole(given["min_deals"], "min_deals", 0, MAX_DEALS * MAX_ROUNDS),
        carry_over=read_flag(given["carry_over"], "carry_over") and not first and kind is not StageKind.KNOCKOUT,
        placement=read_flag(given["placement"], "placement") and kind is StageKind.FINAL,
        seeding=read_choice(given["seeding"], "seeding", Seeding) if kind is StageKind.KNOCKOUT else Seeding.STANDING,
    )


def _require_begun_stages_kept(event: Event, stages: list[Stage]) -> None:
    """The stage in progress may still gain or lose rounds that have not been released."""
    if not event.released:
        return
    current = event.released[-1].round.stage
    done = sum(state.round.stage == current for state in event.released)
    kept = len(stages) > current and stages[:current] == event.stages[:current]
    if kept and stages[current] != event.stages[current]:
        same = asdict(stages[current]) | {"rounds": 0} == asdict(event.stages[current]) | {"rounds": 0}
        kept = same and stages[current].rounds >= done
    if not kept:
        message = Text("A stage that has begun cannot change, except for its number of rounds to come.")
        raise Refusal(Problem("stages", "stage_begun", message))


def _read_tie_breaks(value: object) -> list[str]:
    if not isinstance(value, list):
        raise Refusal(Problem("tie_breaks", "bad_tie_breaks", Text("List the tie-breaks in their order.")))
    chosen = dict.fromkeys(read_choice(one, "tie_breaks", Criterion) for one in value)
    return [criterion.value for criterion in chosen if criterion is not Criterion.TOTAL]


def _read_moment(value: object, zone: ZoneInfo) -> datetime:
    if isinstance(value, str):
        with suppress(ValueError):
            value = datetime.fromisoformat(value)
    if not isinstance(value, datetime):
        raise Refusal(Problem("starts_at", "bad_time", Text("Give a time such as 2026-03-01T19:30:00+09:00.")))
    read_date(value.date(), "starts_at")
    return value if value.tzinfo else value.replace(tzinfo=zone)
