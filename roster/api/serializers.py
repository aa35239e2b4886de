"""Writes the roster's answers, and describes the bodies that the services check."""

from datetime import UTC
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from clubs.access import Visit
from clubs.models import MAX_LABEL_LENGTH, Player
from common.api.serializers import Serializer
from common.inputs import MAX_NAME_LENGTH
from roster.services.roster import is_own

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


class MergeUndoing(Serializer):
    name = s.CharField(max_length=MAX_NAME_LENGTH, required=False)
    label: Any = s.CharField(max_length=MAX_LABEL_LENGTH, required=False, allow_blank=True)


class NewPlayer(MergeUndoing):
    name = s.CharField(max_length=MAX_NAME_LENGTH)
    status = _status()


class NewPlayers(Serializer):
    names = NamesField(help_text="Pasted text, or a list.")
    status = _status()


class PlayerChange(NewPlayer):
    hidden = s.BooleanField(required=False)


# Its context is the `visit`, which decides whether a hidden name is shown.
class RosterPlayer(PlayerChange):
    id = s.IntegerField()
    claimed = s.BooleanField(allow_null=True, help_text="Null unless you are a member.")
    yours = s.BooleanField()

    @property
    def visit(self) -> Visit:
        visit: Visit = self.context["visit"]
        return visit

    def get_name(self, player: Player) -> str:
        return player.name if self.visit.may_name(player) else self.visit.name_of(player)

    def get_label(self, player: Player) -> str:
        return player.label if self.visit.may_name(player) else ""

    def get_claimed(self, player: Player) -> bool | None:
        return player.user_id is not None if self.visit.is_member else None

    def get_yours(self, player: Player) -> bool:
        return is_own(self.visit, player)


class AddedPlayers(Serializer):
    added = RosterPlayer(many=True)
    known = RosterPlayer(many=True, help_text="Already on the roster, or earlier in the list.")


class PlayerClaim(Serializer):
    member = s.IntegerField(required=False, help_text="For organisers: the id of the member to claim for.")


class NewMerge(Serializer):
    into = s.IntegerField(help_text="The player who stays.")
    preview = s.BooleanField(required=False, help_text="Change nothing; only say what the result would be.")


class Merged(Serializer):
    merged = s.BooleanField()
    into = s.IntegerField(source="kept.player.id")
    games = s.IntegerField()
    deals = s.IntegerField()
    hidden = s.BooleanField()

    def get_merged(self, preview: object) -> bool:
        return not self.context["only_preview"]


class PastMerge(Serializer):
    player = s.IntegerField(source="gone_id")
    name = s.CharField(source="gone")
    into = s.IntegerField(source="kept_id")
    at = s.DateTimeField(default_timezone=UTC)
