"""Writes a tournament's answers, and describes the bodies that the services check."""

from datetime import UTC
from typing import Any, NamedTuple

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s
from rest_framework.fields import SkipField

from common.api.serializers import OPTIONAL, QuickSerializer, Serializer, TextField
from scoring.api.serializers import RulesField, SecretLinks
from scoring.engine.options import read_rules, rules_data
from tournaments import consequences, models
from tournaments.draw import seating
from tournaments.draw.cuts import Way
from tournaments.draw.formats import StageKind, suggestions
from tournaments.draw.ranking import Criterion, Ranked
from tournaments.event import RoundState, Sitter, TableState
from tournaments.models import Round, Ruling, Tournament
from tournaments.services import undoing
from tournaments.services.draws import DRAW, compromises_of, is_stale


class EntrantIdField(s.IntegerField):
    def to_representation(self, value: Any) -> int:
        entrant: models.Entrant = value
        return entrant.pk


def ids_field(**options: Any) -> s.ListField:
    return s.ListField(child=s.IntegerField(), **options)


def entrants_field() -> s.ListField:
    return s.ListField(child=EntrantIdField())


_STAGE = {
    "type": "object",
    "required": ["kind"],
    "properties": {
        "kind": {"type": "string", "enum": [kind.value for kind in StageKind]},
        **{name: {"type": "integer", "nullable": True} for name in ("rounds", "deals", "size", "min_deals")},
        **{name: {"type": "boolean"} for name in ("carry_over", "placement")},
        "seeding": {"type": "string", "enum": ["standing", "rating"]},
    },
}


@extend_schema_field({"oneOf": [{"type": "string", "enum": list(suggestions(5))}, {"type": "array", "items": _STAGE}]})
class StagesField(s.JSONField):
    pass


class TournamentSettings(Serializer):
    name = s.CharField()
    expected = s.IntegerField(help_text="The head count, which chooses a suggested format.")
    starts_at = s.DateTimeField(required=False, format=None)  # answered in the zone that it has
    stages = StagesField(source="format", required=False)
    rules = RulesField(required=False)
    rank_by = s.ChoiceField(Tournament.RankBy.values, required=False)
    tie_breaks = s.ListField(child=s.ChoiceField([one.value for one in Criterion]), required=False)
    team_best = s.IntegerField(required=False)
    registration_open = s.BooleanField(required=False)
    counts = s.BooleanField(required=False, help_text="Whether its players' deals enter the club's season.")
    minutes_a_deal = s.IntegerField(required=False)
    changeover = s.IntegerField(required=False)
    seed = s.IntegerField(required=False)
    venue = s.CharField(required=False, allow_blank=True)
    notice = s.CharField(required=False, allow_blank=True, help_text="It keeps its line breaks.")
    contact = s.CharField(required=False, allow_blank=True)
    fee = s.CharField(required=False, allow_blank=True, help_text="In words. A whole number is taken too.")
    capacity = s.IntegerField(help_text="Whoever registers past it joins the waiting list.", **OPTIONAL)
    universities = s.ListField(child=s.CharField(), required=False, help_text="Whoever registers must choose one.")


class StoredTournament(TournamentSettings):
    id = s.IntegerField()
    key = s.CharField()
    url = s.URLField(help_text="Its public page.")

    def get_rules(self, tournament: Tournament) -> dict[str, Any]:
        return rules_data(read_rules(tournament.options))

    def get_url(self, tournament: Tournament) -> object:
        return self.context["request"].build_absolute_uri(tournament.get_absolute_url())


class _Named(Serializer):
    name = s.CharField()
    team = s.CharField(required=False, allow_blank=True, help_text="The university.")


class Registration(_Named):
    for_someone_else = s.BooleanField(required=False, help_text="Keeps it apart from the personal token's player.")


class _Matched(_Named):
    player = s.IntegerField(source="player_id", help_text="The id of the club's player who this is.", **OPTIONAL)


def fixed_table_field() -> s.IntegerField:
    return s.IntegerField(help_text="The table that every draw should give them. Never public.", **OPTIONAL)


class NewEntrant(_Matched):
    fixed_table = fixed_table_field()


class _Presence(_Matched):
    checked_in = s.BooleanField()
    withdrawn = s.BooleanField()


class EntrantChange(_Presence):
    fixed_table = fixed_table_field()
    paid = s.BooleanField(required=False)
    waiting = s.BooleanField(required=False, help_text="False lets them in, even past the capacity.")
    reseat = s.BooleanField(
        required=False,
        help_text="For someone who is back: whether they take their seat from whoever has been promoted to it or has "
        "played in it. Without it, that case is refused as `decision_needed`.",
    )


class KeptRank(Serializer):
    reason = s.CharField()


class RegisteredEntrant(_Presence):
    id = s.IntegerField()
    substitute = s.BooleanField()
    waiting = s.BooleanField(help_text="Whether they are on the waiting list.")
    url = s.URLField(required=False, help_text="Their secret pass. Registering gives it only for a new name.")

    def get_url(self, entrant: models.Entrant) -> object:
        if not self.context.get("with_pass"):
            raise SkipField
        return self.context["request"].build_absolute_uri(entrant.pass_url)


# Only for directors.
class Entrant(RegisteredEntrant):
    paid = s.BooleanField()
    fixed_table = fixed_table_field()

    def get_player(self, entrant: models.Entrant) -> int | None:
        return None if self.context.get("for_staff") else entrant.player_id  # the roster is the club's


class NewEntrants(Serializer):
    entrants = NewEntrant(many=True)


class AddedEntrants(Serializer):
    added = Entrant(many=True)
    already_there = Entrant(many=True)


class CheckIn(Serializer):
    entrants = ids_field()


class AboutEntrant(QuickSerializer):
    entrant = s.IntegerField(source="entrant.id")
    name = s.CharField(source="entrant.name")
    team = s.CharField(source="entrant.team", required=False, allow_blank=True, help_text="The university.")


class TableSeat(AboutEntrant):
    way = s.ChoiceField([way.value for way in Way], allow_null=True, help_text="How they made the cut.")
    left = s.BooleanField(source="place.left")
    deals = s.IntegerField()
    total = s.IntegerField()

    def get_way(self, sitter: Sitter) -> str | None:
        return sitter.place.way or None


# A key is left out where the member that it is read from is None.
class _Table(NamedTuple):
    drawn: TableState
    played: TableState | None  # None in a draft
    judged: TableState | None  # None for the public too
    directed: TableState | None  # None for a judge too


class RoundTable(QuickSerializer):
    number = s.IntegerField(source="drawn.number")
    seats = TableSeat(source="drawn.sitters", many=True)
    length = s.IntegerField(source="played.game.length", required=False)
    deals = s.IntegerField(source="played.game.deal_count", required=False)
    over = s.BooleanField(source="played.game.over", required=False)
    stopped_early = s.BooleanField(source="played.stopped_early", required=False)
    is_signed = s.BooleanField(source="played.is_signed", required=False)
    on_paper = s.BooleanField(source="played.table.on_paper", required=False)
    amended = s.BooleanField(source="played.amended", required=False)
    deadline = s.DateTimeField(source="played.game.deadline", default_timezone=UTC, **OPTIONAL)
    heard_at = s.DateTimeField(source="played.heard_at", default_timezone=UTC, **OPTIONAL)
    dispute = s.CharField(source="judged.table.dispute", required=False, allow_blank=True)
    game = SecretLinks(source="directed.game", required=False)


class Compromise(Serializer):
    kind = s.CharField()
    table = s.IntegerField()
    players = ids_field()
    times = s.IntegerField()
    fixed_table = s.IntegerField(required=False, help_text="For that kind: the table that the player should have.")

    def get_fixed_table(self, compromise: seating.Compromise) -> int:
        if compromise.fixed_table is None:
            raise SkipField
        return compromise.fixed_table + 1

    def get_table(self, compromise: seating.Compromise) -> int:
        return compromise.table + 1


# With no context it writes what the public may see. For a director, give it `directing`, the `event` and the `request`.
class TournamentRound(Serializer):
    number = s.IntegerField()
    phase = s.IntegerField(source="round.phase")
    stage = s.IntegerField(source="round.stage")
    kind = s.CharField(source="stage.kind")
    state = s.ChoiceField(Round.State.values, source="round.state")
    progress = s.IntegerField(source="round.progress")
    seed = s.IntegerField(source="round.seed")
    ends_at = s.DateTimeField(allow_null=True, default_timezone=UTC)
    tables = RoundTable(many=True)
    compromises = Compromise(many=True, required=False)
    stale = s.BooleanField(required=False)
    set_aside = s.BooleanField(required=False, help_text="Its drawing kept failing. Draw again.")

    def get_tables(self, state: RoundState) -> list[_Table]:
        played = [table if table.table.game else None for table in state.tables]
        directed = played if self.context.get("directing") else [None] * len(played)
        judged = played if self.context.get("judging") else directed
        return list(map(_Table, state.tables, played, judged, directed))

    def get_compromises(self, state: RoundState) -> list[seating.Compromise]:
        self._only_for_director(state, Round.State.DRAFT)
        return compromises_of(self.context["event"], state)

    def get_stale(self, state: RoundState) -> bool:
        self._only_for_director(state, Round.State.DRAFT)
        return is_stale(self.context["event"], state)

    def get_set_aside(self, state: RoundState) -> bool:
        self._only_for_director(state, Round.State.DRAWING)
        return DRAW.is_set_aside(state.round.pk)

    def _only_for_director(self, state: RoundState, during: Round.State) -> None:
        if not self.context.get("directing") or state.round.state != during:
            raise SkipField


class Draw(Serializer):
    seed = s.IntegerField(required=False)


class DraftSwap(Serializer):
    one = s.IntegerField()
    other = s.IntegerField()


class Confirmation(Serializer):
    override = s.BooleanField(required=False)


class Clock(Serializer):
    running = s.BooleanField()


class ExtraTime(Serializer):
    minutes = s.IntegerField()
    table = s.IntegerField(help_text="Every table unless given.", **OPTIONAL)


class PaperSheet(Serializer):
    totals = s.ListField(
        child=s.IntegerField(allow_null=True),
        help_text="By seat. Null leaves the total of someone who has left as it is.",
    )


class Refill(Serializer):
    entrant = s.IntegerField(required=False)
    substitute = s.CharField(required=False)


class Amendment(PaperSheet):
    reason = s.CharField()
    preview = s.BooleanField(required=False)
    redraw = s.BooleanField(required=False)


class _Move(NamedTuple):
    entrant: models.Entrant
    old: Ranked
    new: Ranked


class RankMove(Serializer):
    entrant = s.IntegerField(source="entrant.id")
    old_rank = s.IntegerField(source="old.rank")
    new_rank = s.IntegerField(source="new.rank")


class Consequences(Serializer):
    moves = RankMove(many=True)
    gains_place = entrants_field()
    loses_place = entrants_field()
    champions = entrants_field()
    makes_tie = s.BooleanField()
    needs_decision = s.BooleanField()
    can_redraw = s.BooleanField()

    def get_moves(self, found: consequences.Consequences) -> list[_Move]:
        return [_Move(*move) for move in found.moves]

    def get_champions(self, found: consequences.Consequences) -> list[models.Entrant]:
        _, after = found.champions
        return after


class Penalty(Serializer):
    id = s.IntegerField(read_only=True)
    entrant = s.IntegerField(source="entrant_id")
    amount = s.IntegerField(min_value=1)
    reason = s.CharField()
    key = s.CharField(required=False, help_text="Makes a retry harmless.")


class WeighedPenalty(Penalty):
    consequences = Consequences(allow_null=True, help_text="Null while the first phase is being played.")

    def get_consequences(self, penalty: models.Penalty) -> object:
        return self.context["consequences"]


class DirectorStep(Serializer):
    id = s.IntegerField(source="entry.id")
    at = s.DateTimeField(source="entry.at", default_timezone=UTC)
    author = s.CharField(source="entry.author.username", allow_null=True)
    staff = s.CharField(source="entry.staff", allow_null=True, help_text="The name of the staff link that took it.")
    action = s.CharField(source="entry.action", help_text="Stable; the sentence may change.")
    sentence = TextField()
    undone = s.BooleanField(source="is_undone")
    can_undo = s.BooleanField()
    why_not = TextField(source="obstacle", allow_null=True)

    def get_can_undo(self, step: undoing.RecordedStep) -> bool:
        return step.obstacle is None


class Settlement(Serializer):
    entrants = ids_field(source="order", help_text="Best first.")
    lot = s.BooleanField(required=False)
    reason = s.CharField(required=False, allow_blank=True)

    def get_lot(self, ruling: Ruling) -> bool:
        return ruling.kind == Ruling.Kind.LOT
