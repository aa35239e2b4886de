"""Describes bodies and answers for the OpenAPI document. The services do the checking."""

from typing import Any

from rest_framework import serializers as s

from clubs.models import Role
from clubs.services.clubs import MAX_SLUG_LENGTH
from clubs.services.invitations import MAX_DAYS, USUAL_DAYS
from common.inputs import MAX_NAME_LENGTH

Shape = s.Serializer[Any]


class Account(Shape):
    username = s.CharField()
    email = s.CharField(allow_blank=True)


class ClubFields(Shape):
    name = s.CharField(max_length=MAX_NAME_LENGTH)
    slug = s.SlugField(max_length=MAX_SLUG_LENGTH, required=False, help_text="Made up for a new club that gives none.")
    public = s.BooleanField(required=False)
    time_zone = s.CharField(required=False)


class Club(ClubFields):
    simulated = s.BooleanField()
    role = s.ChoiceField(Role.values, allow_null=True, help_text="The caller's.")
    url = s.URLField()


class MemberRole(Shape):
    role = s.ChoiceField(Role.values)


class Member(MemberRole):
    id = s.IntegerField()
    username = s.CharField()


class NewInvitation(Shape):
    role = s.ChoiceField(Role.values, default=Role.MEMBER.value)
    days = s.IntegerField(min_value=1, max_value=MAX_DAYS, default=USUAL_DAYS)


class Invitation(MemberRole):
    id = s.IntegerField()
    key = s.CharField()
    url = s.URLField()
    expires_at = s.DateTimeField()


class InvitationKey(Shape):
    key = s.CharField()


class AuditEntry(Shape):
    id = s.IntegerField()
    at = s.DateTimeField()
    author = s.CharField(allow_null=True)
    action = s.CharField(help_text="Stable; the sentence may change and follows Accept-Language.")
    sentence = s.CharField()
    details = s.DictField()
    game = s.CharField(allow_null=True, help_text="The id of the game that was changed.")
