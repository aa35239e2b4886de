"""Describes the roster's bodies and answers for the OpenAPI document."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from clubs.models import MAX_LABEL_LENGTH, Player
from common.inputs import MAX_NAME_LENGTH
from scoring.api.serializers import Shape

_NAME = {"type": "string", "maxLength": MAX_NAME_LENGTH}
_LABELLED = {
    "type": "object",
    "properties": {"name": _NAME, "label": {"type": "string", "maxLength": MAX_LABEL_LENGTH}},
}


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "array", "items": {"oneOf": [_NAME, _LABELLED]}}]})
class NamesField(s.JSONField):
    pass


def _status() -> s.ChoiceField:
    return s.ChoiceField(Player.Status.values, required=False)


class MergeUndoing(Shape):
    name = s.CharField(max_length=MAX_NAME_LENGTH, required=False)
    label: Any = s.CharField(max_length=MAX_LABEL_LENGTH, required=False, allow_blank=True)


class NewPlayer(MergeUndoing):
    name = s.CharField(max_length=MAX_NAME_LENGTH)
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
