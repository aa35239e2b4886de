from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import visit_of
from clubs.api import serializers as shapes
from clubs.api.base import MAY_TAKE_PERSONAL_TOKEN, NEEDS_PERSONAL_TOKEN, ClubView, SignedInView
from clubs.audit import game_of, sentence_of
from clubs.models import AuditEntry, Club, Role
from clubs.services import clubs, invitations
from clubs.services.members import memberships_of
from common.addresses import shareable_url
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.views import REFUSALS
from common.inputs import read_key

in_clubs = extend_schema(auth=NEEDS_PERSONAL_TOKEN, tags=["clubs"])
THE_CLUB = {200: shapes.Club, **REFUSALS}


def club_document(request: Request, club: Club, role: str | None) -> dict[str, Any]:
    return {
        "slug": club.slug,
        "name": club.name,
        "public": club.public,
        "time_zone": club.time_zone,
        "simulated": club.simulated,
        "role": role,
        "url": shareable_url(request, club.get_absolute_url()),
    }


def audit_document(entry: AuditEntry) -> dict[str, Any]:
    return {
        "id": entry.pk,
        "at": entry.at,
        "author": entry.author and entry.author.username,
        "action": entry.action,
        "sentence": sentence_of(entry).render(gettext),
        "details": entry.details,
        "game": game_of(entry),
    }


@in_clubs
class Me(SignedInView):
    @extend_schema(summary="Read whose token this is", responses={200: shapes.Account, **REFUSALS})
    def get(self, request: Request) -> Response:
        return Response({"username": self.caller.username, "email": self.caller.email})


@in_clubs
class Clubs(SignedInView):
    @extend_schema(
        summary="List the caller's clubs",
        operation_id="clubs_list",
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(shapes.Club), **REFUSALS},
    )
    def get(self, request: Request) -> Response:
        mine = memberships_of(self.caller)
        return paginated(request, mine, lambda page: [club_document(request, own.club, own.role) for own in page])

    @extend_schema(summary="Create a club", request=shapes.ClubFields, responses={201: shapes.Club, **REFUSALS})
    def post(self, request: Request) -> Response:
        club = clubs.create_club(owner=self.caller, data=self.body)
        return Response(club_document(request, club, Role.OWNER), status=201)


@in_clubs
class Join(SignedInView):
    @extend_schema(summary="Join a club by an invitation", request=shapes.InvitationKey, responses=THE_CLUB)
    def post(self, request: Request) -> Response:
        club = invitations.join(key=read_key(self.body.get("key"), "key"), user=self.caller)
        return Response(club_document(request, club, visit_of(club, self.caller).role))


@in_clubs
class OneClub(ClubView):
    read = None
    write = Role.OWNER

    @extend_schema(summary="Read a club", auth=MAY_TAKE_PERSONAL_TOKEN, responses=THE_CLUB)
    def get(self, request: Request, slug: str) -> Response:
        return Response(club_document(request, self.visit.club, self.visit.role))

    @extend_schema(summary="Change a club", request=shapes.ClubFields, responses=THE_CLUB)
    def patch(self, request: Request, slug: str) -> Response:
        return Response(club_document(request, clubs.change_club(by=self.visit, data=self.body), self.visit.role))

    @extend_schema(
        summary="Delete a club with all its games",
        parameters=[OpenApiParameter("confirm", str, required=True, description="The club's slug, again.")],
        responses={204: None, **REFUSALS},
    )
    def delete(self, request: Request, slug: str) -> Response:
        clubs.delete_club(by=self.visit, confirm=request.query_params.get("confirm"))
        return Response(status=204)


@in_clubs
class Audit(ClubView):
    read = Role.ORGANISER

    @extend_schema(
        summary="List who changed what, newest first",
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(shapes.AuditEntry), **REFUSALS},
    )
    def get(self, request: Request, slug: str) -> Response:
        entries = self.visit.club.audit.select_related("author")
        return paginated(request, entries, lambda page: [audit_document(entry) for entry in page])
