"""The bodies and answers of the routes for accounts, clubs and members."""

from datetime import UTC

from rest_framework import serializers as s

from clubs import models
from clubs.access import Visit
from clubs.audit import game_of, sentence_of
from clubs.models import Role
from clubs.services.clubs import MAX_SLUG_LENGTH
from clubs.services.invitations import MAX_DAYS, USUAL_DAYS, path_of
from clubs.services.share_link import share_path
from common.addresses import shareable_url
from common.api.serializers import Serializer, TextField
from common.inputs import MAX_NAME_LENGTH
from common.text import Text


class Account(Serializer):
    username = s.CharField()
    email = s.CharField(allow_blank=True)


class ClubFields(Serializer):
    name = s.CharField(source="club.name", max_length=MAX_NAME_LENGTH)
    slug = s.SlugField(
        source="club.slug",
        max_length=MAX_SLUG_LENGTH,
        required=False,
        help_text="Made up for a new club that gives none.",
    )
    public = s.BooleanField(source="club.public", required=False)
    time_zone = s.CharField(source="club.time_zone", required=False)


# From a visit or a membership, with the `request` in the context.
class Club(ClubFields):
    simulated = s.BooleanField(source="club.simulated")
    role = s.ChoiceField(Role.values, allow_null=True, help_text="The caller's.")
    url = s.URLField()

    def get_url(self, visit: Visit | models.Membership) -> str:
        return shareable_url(self.context["request"], visit.club.get_absolute_url())


class MemberRole(Serializer):
    role = s.ChoiceField(Role.values)


class Member(MemberRole):
    id = s.IntegerField()
    username = s.CharField(source="user.username")


class NewInvitation(Serializer):
    role = s.ChoiceField(Role.values, default=Role.MEMBER.value)
    days = s.IntegerField(min_value=1, max_value=MAX_DAYS, default=USUAL_DAYS)


class Invitation(MemberRole):
    id = s.IntegerField()
    key = s.CharField()
    url = s.URLField()
    expires_at = s.DateTimeField(default_timezone=UTC)

    def get_url(self, invitation: models.Invitation) -> str:
        return shareable_url(self.context["request"], path_of(invitation))


class InvitationKey(Serializer):
    key = s.CharField()


class ShareLink(Serializer):
    url = s.URLField(allow_null=True, help_text="Secret and read-only. Null while the club has no share link.")

    def get_url(self, club: models.Club) -> str | None:
        return (path := share_path(club)) and shareable_url(self.context["request"], path)


class AuditEntry(Serializer):
    id = s.IntegerField()
    at = s.DateTimeField(default_timezone=UTC)
    author = s.CharField(source="author.username", allow_null=True)
    staff = s.CharField(allow_null=True, help_text="The name of the tournament's staff link that made the change.")
    action = s.CharField(help_text="Stable; the sentence may change and follows Accept-Language.")
    sentence = TextField()
    details = s.DictField()
    game = s.CharField(allow_null=True, help_text="The id of the game that was changed.")

    def get_sentence(self, entry: models.AuditEntry) -> Text:
        return sentence_of(entry)

    def get_game(self, entry: models.AuditEntry) -> str | None:
        return game_of(entry)
