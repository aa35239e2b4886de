"""Describes the roster's and the seasons' bodies and answers for the OpenAPI document."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from clubs.models import LABEL_LIMIT, Player
from common.inputs import NAME_LIMIT, NOTE_LIMIT
from leaderboards.services.awards import KINDS
from leaderboards.services.seasons import HIGHEST_MINIMUM
from scoring.api.shapes import RulesField, Shape

_NAME = {"type": "string", "maxLength": NAME_LIMIT}
_LABELLED = {"type": "object", "properties": {"name": _NAME, "label": {"type": "string", "maxLength": LABEL_LIMIT}}}


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "array", "items": {"oneOf": [_NAME, _LABELLED]}}]})
class NamesField(s.JSONField):
    pass


def _status() -> s.ChoiceField:
    return s.ChoiceField(Player.Status.values, required=False)


class MergeUndoing(Shape):
    name = s.CharField(max_length=NAME_LIMIT, required=False)
    label: Any = s.CharField(max_length=LABEL_LIMIT, required=False, allow_blank=True)


class NewPlayer(MergeUndoing):
    name = s.CharField(max_length=NAME_LIMIT)
    status = _status()


class NewPlayers(Shape):
    names = NamesField(help_text="Pasted text, or a list.")
    status = _status()


class PlayerChange(NewPlayer):
    hidden = s.BooleanField(required=False)


class RosterPlayer(PlayerChange):
    id = s.IntegerField()
    claimed = s.BooleanField(allow_null=True, help_text="Null unless you are a member.")
    yours = s.BooleanField()


class AddedPlayers(Shape):
    added = RosterPlayer(many=True)
    known = RosterPlayer(many=True, help_text="Already on the roster, or earlier in the list.")


class PlayerClaim(Shape):
    member = s.IntegerField(required=False, help_text="For organisers: the id of the member to claim for.")


class NewMerge(Shape):
    into = s.IntegerField(help_text="The player who stays.")
    preview = s.BooleanField(required=False, help_text="Change nothing; only say what the result would be.")


class Merged(Shape):
    merged = s.BooleanField()
    into = s.IntegerField()
    games = s.IntegerField()
    deals = s.IntegerField()
    hidden = s.BooleanField()


class PastMerge(Shape):
    player = s.IntegerField()
    name = s.CharField()
    into = s.IntegerField()
    at = s.DateTimeField()


class NewSeason(Shape):
    name = s.CharField(max_length=NAME_LIMIT)
    starts = s.DateField(required=False)
    ends = s.DateField(required=False)
    rules = RulesField(required=False)
    min_deals = s.IntegerField(min_value=0, max_value=HIGHEST_MINIMUM, required=False)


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
    reason = s.CharField(max_length=NOTE_LIMIT)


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
