"""Describes the seasons' bodies and answers for the OpenAPI document."""

from rest_framework import serializers as s

from common.inputs import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from scoring.api.serializers import RulesField, Shape
from seasons.awards import KINDS
from seasons.services.seasons import MAX_MIN_DEALS


class NewSeason(Shape):
    name = s.CharField(max_length=MAX_NAME_LENGTH)
    starts = s.DateField(required=False)
    ends = s.DateField(required=False)
    rules = RulesField(required=False)
    min_deals = s.IntegerField(min_value=0, max_value=MAX_MIN_DEALS, required=False)


class MentionedPlayer(Shape):
    id = s.IntegerField()
    name = s.CharField()


class SeasonAward(Shape):
    award = s.ChoiceField(list(KINDS))
    value = s.FloatField()
    players = MentionedPlayer(many=True)


class ClubSeason(NewSeason):
    id = s.IntegerField()
    closed = s.BooleanField()
    awards = SeasonAward(many=True, help_text="Empty unless it is closed.")


class SeasonChecklist(Shape):
    open_games = s.ListField(child=s.CharField())
    duplicate_players = s.ListField(child=MentionedPlayer(many=True))
    duplicate_games = s.ListField(child=s.ListField(child=s.CharField()))
    early_end = s.DateField(allow_null=True, help_text="The last day that `end_early` would set; null once it is over.")


class SeasonClosing(Shape):
    end_early = s.BooleanField(required=False, help_text="Required until the last day has passed.")


class SeasonReopening(Shape):
    reason = s.CharField(max_length=MAX_NOTE_LENGTH)


class ComparedFigures(Shape):
    rank = s.IntegerField(allow_null=True)
    total = s.IntegerField()
    deals = s.IntegerField()


class SeasonDifference(Shape):
    player = MentionedPlayer()
    before = ComparedFigures(allow_null=True)
    after = ComparedFigures(allow_null=True)


class SeasonChanges(Shape):
    closed_at = s.DateTimeField()
    reopened_at = s.DateTimeField()
    reason = s.CharField(help_text="Empty unless you are a member.")
    changes = SeasonDifference(many=True)


class ClubRules(Shape):
    rules = RulesField()
    season = s.IntegerField(allow_null=True, read_only=True, help_text="Today's season, whose rules win.")
