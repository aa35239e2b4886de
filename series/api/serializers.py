from typing import Any

from rest_framework import serializers
from rest_framework.fields import SkipField

from common.addresses import shareable_url
from common.api.serializers import OPTIONAL, QuickSerializer, Serializer
from series import models
from series.points import Score, plain
from series.publishing import name_in
from series.results import LegResults
from series.standings import Row


class _Points(serializers.FloatField):
    def to_representation(self, value: Any) -> Any:
        """A whole number stays one."""
        return value if isinstance(value, int | float) else plain(value)


class NewSeries(Serializer):
    name = serializers.CharField()
    tournaments = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Their public keys or links. Only organisers read it."
    )
    best = serializers.IntegerField(**OPTIONAL, help_text="How many results count. Null for all.")
    points = serializers.ListField(
        child=_Points(), **OPTIONAL, help_text="By place. Null for the number of ranked entrants at or below it."
    )


class ClubSeries(NewSeries):
    id = serializers.IntegerField()
    key = serializers.CharField()
    url = serializers.URLField(help_text="Its public page.")

    def get_tournaments(self, series: models.Series) -> list[str]:
        if not self.context["visit"].organises:
            raise SkipField
        return [leg.key for leg in series.legs.all()]

    def get_url(self, series: models.Series) -> str:
        return shareable_url(self.context["request"], series.get_absolute_url())


class SeriesScore(QuickSerializer):
    tournament = serializers.IntegerField(source="leg", help_text="Its `number`.")
    points = _Points()
    counted = serializers.BooleanField()


class SeriesTeam(QuickSerializer):
    rank = serializers.IntegerField()
    team = serializers.CharField()
    points = _Points()
    results = SeriesScore(many=True)

    def get_results(self, row: Row) -> list[Score]:
        return row.scores


class SeriesPlayer(SeriesTeam):
    """Someone hidden has a number for a name, and no `results`."""

    name = serializers.CharField()

    def get_name(self, row: Row) -> str:
        return name_in(row)


class SeriesTournament(Serializer):
    number = serializers.IntegerField(help_text="From 1, in the order of play.")
    name = serializers.CharField()
    starts_at = serializers.DateTimeField()
    finished = serializers.BooleanField()
    deleted = serializers.BooleanField()
    ranked = serializers.IntegerField(help_text="How many entrants have a final rank.")

    def get_finished(self, leg: LegResults) -> bool:
        return leg.ranked > 0


class SeriesStandings(Serializer):
    name = serializers.CharField(source="series.name")
    best = serializers.IntegerField(source="series.best", allow_null=True)
    points = serializers.ListField(source="series.points", child=_Points(), allow_null=True)
    tournaments = SeriesTournament(source="legs", many=True)
    players = SeriesPlayer(source="standings.players", many=True)
    teams = SeriesTeam(source="standings.teams", many=True)


class SeriesEntry(Serializer):
    id = serializers.IntegerField()
    tournament = serializers.CharField(help_text="Its name.")
    rank = serializers.IntegerField()
    name = serializers.CharField()
    team = serializers.CharField()


class SeriesPerson(Serializer):
    """Someone whom another club hides has a number for a name, and no `entries`."""

    id = serializers.IntegerField(help_text="That of one of their entries.")
    name = serializers.CharField()
    team = serializers.CharField()
    hidden = serializers.BooleanField()
    entries = SeriesEntry(source="results", many=True)


class SeriesSuggestions(Serializer):
    people = serializers.ListField(child=SeriesPerson(many=True), help_text="Pairs that may be one person.")
    teams = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))


class NewSeriesDecision(Serializer):
    kind = serializers.ChoiceField(models.Decision.Kind.values)
    entries = serializers.ListField(
        child=serializers.IntegerField(), required=False, help_text="Two ids. `part` takes the first from the second."
    )
    teams = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="For `join_teams`: two names. The second is kept."
    )


class SeriesDecision(Serializer):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(models.Decision.Kind.values)
    one = serializers.CharField()
    other = serializers.CharField()
    in_effect = serializers.BooleanField(help_text="False if a later decision or a shared tournament overrules it.")
