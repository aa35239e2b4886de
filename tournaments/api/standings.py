"""Writes a tournament's standings."""

from fractions import Fraction
from typing import Any, NamedTuple

from rest_framework import serializers as s
from rest_framework.fields import SkipField

from common.api.serializers import OPTIONAL, Serializer
from tournaments import consequences, models
from tournaments.api.serializers import AboutEntrant, entrants_field, ids_field
from tournaments.draw.cuts import Cut, Way
from tournaments.draw.ranking import Ranked
from tournaments.services import decisions
from tournaments.standings import Phase, Standings


class FractionField(s.FloatField):
    def to_representation(self, value: Any) -> Any:
        fraction: Fraction = value
        return fraction.numerator if fraction.denominator == 1 else round(float(fraction), 2)


class _Row(NamedTuple):
    rank: int
    entrant: models.Entrant
    ranked: Ranked
    cut: Cut | None = None
    overall: bool = False


class TournamentRow(AboutEntrant):
    rank = s.IntegerField()
    withdrawn = s.BooleanField(source="entrant.withdrawn")
    left = s.BooleanField(source="ranked.record.left", help_text="Before the stage's end, so they rank lower.")
    kept_rank = s.BooleanField(source="ranked.record.kept_rank", help_text="They do not, by the director's ruling.")
    total = FractionField(source="ranked.record.total")
    score = s.IntegerField(source="ranked.record.score")
    placing = FractionField(source="ranked.record.placing")
    carried = FractionField(source="ranked.record.carried")
    penalty = s.IntegerField(source="ranked.record.penalty")
    deals = s.IntegerField(source="ranked.record.deals")
    table = s.IntegerField(source="ranked.record.table")
    tie_break = s.CharField(source="ranked.tie_break", allow_null=True)
    goes_on = s.CharField(help_text="How they would make the cut, as things stand.", **OPTIONAL)

    def get_goes_on(self, row: _Row) -> Way | None:
        if row.overall:
            raise SkipField
        return row.cut.ways.get(row.entrant.id) if row.cut else None


class CutGap(Serializer):
    gains_place = ids_field(source="gains", help_text="They would go on as the standings are now, but did not.")
    loses_place = ids_field(source="loses", help_text="They went on, but would not now.")
    level = ids_field(help_text="They would now be level at the cut.")


class TournamentPhase(Serializer):
    number = s.IntegerField()
    rounds = ids_field()
    rows = TournamentRow(many=True)
    cut_stands = CutGap(allow_null=True, help_text="Null unless those who went on differ from what the rows give.")

    def get_cut_stands(self, phase: Phase) -> consequences.CutGap | None:
        return consequences.gap_after(self.context["standings"], phase) or None

    def get_rounds(self, phase: Phase) -> list[int]:
        return [state.number for state in phase.rounds]

    def get_rows(self, phase: Phase) -> list[_Row]:
        standings: Standings = self.context["standings"]
        entrants, cut = standings.event.entrants, standings.cut_after(phase)
        return [_Row(row.rank, entrants[row.record.entrant], row, cut) for row in phase.rows]


class TeamRow(Serializer):
    rank = s.IntegerField(allow_null=True)
    team = s.CharField()
    total = FractionField()


# Its phases need the `standings` in the context too.
class TournamentStandings(Serializer):
    finished = s.BooleanField(source="event.finished")
    phases = TournamentPhase(many=True)
    overall = TournamentRow(many=True)
    teams = TeamRow(many=True)
    ties = s.ListField(child=entrants_field(), help_text="Those that wait for a lot or a ruling.")

    def get_overall(self, standings: Standings) -> list[_Row]:
        return [_Row(one.rank, one.entrant, one.row, overall=True) for one in standings.overall]

    def get_ties(self, standings: Standings) -> list[list[models.Entrant]]:
        return decisions.open_ties(standings.event)
