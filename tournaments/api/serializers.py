"""Describes bodies and answers for the OpenAPI document. The services do the checking."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from scoring.api.serializers import OPTIONAL, RulesField, SecretLinks, Shape
from tournaments.draw.cuts import Way
from tournaments.draw.formats import StageKind, suggestions
from tournaments.draw.ranking import Criterion
from tournaments.models import Round, Tournament


def _ids(**options: Any) -> s.ListField:
    return s.ListField(child=s.IntegerField(), **options)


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


class TournamentSettings(Shape):
    name = s.CharField()
    expected = s.IntegerField(help_text="The head count, which chooses a suggested format.")
    starts_at = s.DateTimeField(required=False)
    stages = StagesField(required=False)
    rules = RulesField(required=False)
    rank_by = s.ChoiceField(Tournament.RankBy.values, required=False)
    tie_breaks = s.ListField(child=s.ChoiceField([one.value for one in Criterion]), required=False)
    team_best = s.IntegerField(required=False)
    registration_open = s.BooleanField(required=False)
    minutes_a_deal = s.IntegerField(required=False)
    changeover = s.IntegerField(required=False)
    seed = s.IntegerField(required=False)


class StoredTournament(TournamentSettings):
    id = s.IntegerField()
    key = s.CharField()
    url = s.URLField(help_text="Its public page.")


class Registration(Shape):
    name = s.CharField()
    team = s.CharField(required=False, allow_blank=True, help_text="The university.")


class EntrantChange(Registration):
    checked_in = s.BooleanField()
    withdrawn = s.BooleanField()


class Entrant(EntrantChange):
    id = s.IntegerField()
    substitute = s.BooleanField()


class NewEntrants(Shape):
    entrants = Registration(many=True)


class AddedEntrants(Shape):
    added = Entrant(many=True)
    already_there = Entrant(many=True)


class CheckIn(Shape):
    entrants = _ids()


class TableSeat(Registration):
    entrant = s.IntegerField()
    way = s.ChoiceField([way.value for way in Way], allow_null=True, help_text="How they made the cut.")
    left = s.BooleanField()
    deals = s.IntegerField()
    total = s.IntegerField()


class RoundTable(Shape):
    number = s.IntegerField()
    seats = TableSeat(many=True)
    length = s.IntegerField(required=False)
    deals = s.IntegerField(required=False)
    over = s.BooleanField(required=False)
    stopped_early = s.BooleanField(required=False)
    is_signed = s.BooleanField(required=False)
    on_paper = s.BooleanField(required=False)
    deadline = s.DateTimeField(**OPTIONAL)
    heard_at = s.DateTimeField(**OPTIONAL)
    dispute = s.CharField(required=False, allow_blank=True)
    game = SecretLinks(required=False)


class Compromise(Shape):
    kind = s.CharField()
    table = s.IntegerField()
    players = _ids()
    times = s.IntegerField()


class TournamentRound(Shape):
    number = s.IntegerField()
    phase = s.IntegerField()
    stage = s.IntegerField()
    kind = s.CharField()
    state = s.ChoiceField(Round.State.values)
    progress = s.IntegerField()
    seed = s.IntegerField()
    ends_at = s.DateTimeField(allow_null=True)
    tables = RoundTable(many=True)
    compromises = Compromise(many=True, required=False)
    stale = s.BooleanField(required=False)
    set_aside = s.BooleanField(required=False, help_text="Its drawing kept failing. Draw again.")


class Draw(Shape):
    seed = s.IntegerField(required=False)


class DraftSwap(Shape):
    one = s.IntegerField()
    other = s.IntegerField()


class Confirmation(Shape):
    override = s.BooleanField(required=False)


class Clock(Shape):
    running = s.BooleanField()


class ExtraTime(Shape):
    minutes = s.IntegerField()
    table = s.IntegerField(help_text="Every table unless given.", **OPTIONAL)


class PaperSheet(Shape):
    totals = _ids(help_text="By seat.")


class Refill(Shape):
    entrant = s.IntegerField(required=False)
    substitute = s.CharField(required=False)


class Amendment(PaperSheet):
    reason = s.CharField()
    preview = s.BooleanField(required=False)
    redraw = s.BooleanField(required=False)


class RankMove(Shape):
    entrant = s.IntegerField()
    old_rank = s.IntegerField()
    new_rank = s.IntegerField()


class Consequences(Shape):
    moves = RankMove(many=True)
    gains_place = _ids()
    loses_place = _ids()
    champions = _ids()
    makes_tie = s.BooleanField()
    needs_decision = s.BooleanField()
    can_redraw = s.BooleanField()


class Penalty(Shape):
    id = s.IntegerField(read_only=True)
    entrant = s.IntegerField()
    amount = s.IntegerField(min_value=1)
    reason = s.CharField()
    key = s.CharField(required=False, help_text="Makes a retry harmless.")


class Settlement(Shape):
    entrants = _ids(help_text="Best first.")
    lot = s.BooleanField(required=False)
    reason = s.CharField(required=False, allow_blank=True)


class TournamentRow(Registration):
    rank = s.IntegerField()
    entrant = s.IntegerField()
    withdrawn = s.BooleanField()
    total = s.FloatField()
    score = s.IntegerField()
    placing = s.FloatField()
    carried = s.FloatField()
    penalty = s.IntegerField()
    deals = s.IntegerField()
    table = s.IntegerField()
    tie_break = s.CharField(allow_null=True)
    goes_on = s.CharField(help_text="How they would make the cut, as things stand.", **OPTIONAL)


class TournamentPhase(Shape):
    number = s.IntegerField()
    rounds = _ids()
    rows = TournamentRow(many=True)


class TeamRow(Shape):
    rank = s.IntegerField(allow_null=True)
    team = s.CharField()
    total = s.FloatField()


class TournamentStandings(Shape):
    finished = s.BooleanField()
    phases = TournamentPhase(many=True)
    overall = TournamentRow(many=True)
    teams = TeamRow(many=True)
    ties = s.ListField(child=_ids(), help_text="Those that wait for a lot or a ruling.")
