from dataclasses import replace

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import Visit, visit_of
from clubs.api import serializers
from clubs.api.base import MAY_TAKE_PERSONAL_TOKEN, NEEDS_PERSONAL_TOKEN, ClubView, SignedInView
from clubs.models import Role
from clubs.services import clubs, invitations
from clubs.services.members import memberships_of
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.views import REFUSALS
from common.inputs import read_key

in_clubs = extend_schema(auth=NEEDS_PERSONAL_TOKEN, tags=["clubs"])
THE_CLUB = {200: serializers.Club, **REFUSALS}


def _club(request: Request, visit: Visit, status: int = 200) -> Response:
    return Response(serializers.Club(visit, context={"request": request}).data, status=status)


@in_clubs
class Me(SignedInView):
    @extend_schema(summary="Read whose token this is", responses={200: serializers.Account, **REFUSALS})
    def get(self, request: Request) -> Response:
        return Response(serializers.Account.write(self.caller))


@in_clubs
class Clubs(SignedInView):
    @extend_schema(
        summary="List the caller's clubs",
        operation_id="clubs_list",
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(serializers.Club), **REFUSALS},
    )
    def get(self, request: Request) -> Response:
        mine, context = memberships_of(self.caller), {"request": request}
        return paginated(request, mine, lambda page: serializers.Club(page, many=True, context=context).data)

    @extend_schema(
        summary="Create a club", request=serializers.ClubFields, responses={201: serializers.Club, **REFUSALS}
    )
    def post(self, request: Request) -> Response:
        club = clubs.create_club(owner=self.caller, data=self.body)
        return _club(request, Visit(club, self.caller, Role.OWNER), status=201)


@in_clubs
class Join(SignedInView):
    @extend_schema(summary="Join a club by an invitation", request=serializers.InvitationKey, responses=THE_CLUB)
    def post(self, request: Request) -> Response:
        club = invitations.join(key=read_key(self.body.get("key"), "key"), user=self.caller)
        return _club(request, visit_of(club, self.caller))


@in_clubs
class OneClub(ClubView):
    read = None
    write = Role.OWNER

    @extend_schema(summary="Read a club", auth=MAY_TAKE_PERSONAL_TOKEN, responses=THE_CLUB)
    def get(self, request: Request, slug: str) -> Response:
        return _club(request, self.visit)

    @extend_schema(summary="Change a club", request=serializers.ClubFields, responses=THE_CLUB)
    def patch(self, request: Request, slug: str) -> Response:
        return _club(request, replace(self.visit, club=clubs.change_club(by=self.visit, data=self.body)))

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
        responses={200: page_of(serializers.AuditEntry), **REFUSALS},
    )
    def get(self, request: Request, slug: str) -> Response:
        entries = self.visit.club.audit.select_related("author")
        return paginated(request, entries, lambda page: serializers.AuditEntry(page, many=True).data)
