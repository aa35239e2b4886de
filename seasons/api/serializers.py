"""Writes the seasons' answers, and describes the bodies that the services check."""

from datetime import UTC
from typing import Any, NamedTuple

from rest_framework import serializers as s

from clubs.models import Club, Season
from common.api.serializers import Serializer
from common.inputs import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from scoring.api.serializers import RulesField
from scoring.engine.options import read_rules, rules_data
from seasons.awards import KINDS, Award
from seasons.checklist import Checklist
from seasons.services.closing import Difference
from seasons.services.seasons import MAX_MIN_DEALS


class _Mention(NamedTuple):
    id: int
    name: str


class FigureField(s.FloatField):
    def to_representation(self, value: float) -> Any:
        return value  # a count of deals is answered as 12, not 12.0


class NewSeason(Serializer):
    name = s.CharField(max_length=MAX_NAME_LENGTH)
    starts = s.DateField(required=False)
    ends = s.DateField(required=False)
    rules = RulesField(required=False)
    min_deals = s.IntegerField(min_value=0, max_value=MAX_MIN_DEALS, required=False)


class MentionedPlayer(Serializer):
    id = s.IntegerField()
    name = s.CharField()


class SeasonAward(Serializer):
    award = s.ChoiceField(list(KINDS), source="code")
    value = FigureField()
    players = MentionedPlayer(many=True)

    def get_players(self, award: Award) -> list[_Mention]:
        return [_Mention(*winner) for winner in award.winners.items()]


# Its context is the `awards` of `awards_of`, in which hidden names are masked already.
class ClubSeason(NewSeason):
    id = s.IntegerField()
    closed = s.BooleanField()
    planned_ends = s.DateField(allow_null=True, help_text="Its last day before it was ended early; otherwise null.")
    awards = SeasonAward(many=True, help_text="Empty unless it is closed.")

    def get_rules(self, season: Season) -> dict[str, Any]:
        return rules_data(read_rules(season.options))

    def get_awards(self, season: Season) -> object:
        return self.context["awards"].get(season, ())


class SeasonChecklist(Serializer):
    open_games = s.ListField(child=s.CharField())
    duplicate_players = s.ListField(child=MentionedPlayer(many=True))
    duplicate_games = s.ListField(child=s.ListField(child=s.CharField()))
    early_end = s.DateField(allow_null=True, help_text="The last day that `end_early` would set; null once it is over.")

    def get_open_games(self, checks: Checklist) -> list[str]:
        return [game.public_id for game in checks.open_games]

    def get_duplicate_players(self, checks: Checklist) -> list[list[_Mention]]:
        return [[_Mention(player.pk, str(player)) for player in pair] for pair in checks.duplicate_players]

    def get_duplicate_games(self, checks: Checklist) -> list[list[str]]:
        return [[game.public_id for game in games] for games in checks.duplicate_games]


class SeasonClosing(Serializer):
    end_early = s.BooleanField(required=False, help_text="Required until the last day has passed.")


class SeasonReopening(Serializer):
    reason = s.CharField(max_length=MAX_NOTE_LENGTH)
    ends = s.DateField(required=False, help_text="A later last day, such as its `planned_ends`. Left out, it stays.")


class ComparedFigures(Serializer):
    rank = s.IntegerField(allow_null=True)
    total = s.IntegerField()
    deals = s.IntegerField()


class SeasonDifference(Serializer):
    player = MentionedPlayer()
    before = ComparedFigures(allow_null=True)
    after = ComparedFigures(allow_null=True)

    def get_player(self, difference: Difference) -> _Mention:
        return _Mention(difference.player_id, difference.name)


class SeasonChanges(Serializer):
    closed_at = s.DateTimeField(source="closing.closed_at", default_timezone=UTC)
    reopened_at = s.DateTimeField(source="closing.reopened_at", default_timezone=UTC)
    reason = s.CharField(help_text="Empty unless you are a member.")
    changes = SeasonDifference(source="differences", many=True)


class ClubRules(Serializer):
    rules = RulesField()
    season = s.IntegerField(allow_null=True, read_only=True, help_text="Today's season, whose rules win.")

    def get_rules(self, club: Club) -> dict[str, Any]:
        return rules_data(read_rules(club.options))

    def get_season(self, club: Club) -> int | None:
        season = club.season_on(club.today())
        return season.pk if season else None
