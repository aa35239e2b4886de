from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api import serializers
from clubs.api.base import NEEDS_PERSONAL_TOKEN, ClubView
from clubs.models import Role
from clubs.services import invitations, members
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.views import REFUSALS

in_members = extend_schema(auth=NEEDS_PERSONAL_TOKEN, tags=["members"])
THE_MEMBER = {200: serializers.Member, **REFUSALS}


@in_members
class Members(ClubView):
    @extend_schema(
        summary="List the members", parameters=PAGE_PARAMETERS, responses={200: page_of(serializers.Member), **REFUSALS}
    )
    def get(self, request: Request, slug: str) -> Response:
        everyone = members.members_of(self.visit.club)
        return paginated(request, everyone, lambda page: serializers.Member(page, many=True).data)


@in_members
class OneMember(ClubView):
    write = Role.MEMBER  # who may leave; the services ask for an owner for anything else

    @extend_schema(summary="Change a member's role", request=serializers.MemberRole, responses=THE_MEMBER)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        self.visit.require(Role.OWNER)
        member = members.change_role(by=self.visit, member_id=id, role=self.body.get("role"))
        return Response(serializers.Member.write(member))

    @extend_schema(summary="Remove a member, or leave", responses={204: None, **REFUSALS})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        members.remove_member(by=self.visit, member_id=id)
        return Response(status=204)


@in_members
class HandOver(ClubView):
    write = Role.OWNER

    @extend_schema(summary="Make a member an owner, and the caller an organiser", request=None, responses=THE_MEMBER)
    def post(self, request: Request, slug: str, id: int) -> Response:
        return Response(serializers.Member.write(members.hand_over(by=self.visit, member_id=id)))


@in_members
class Invitations(ClubView):
    read = write = Role.OWNER

    @extend_schema(
        summary="List the invitation links that still work",
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(serializers.Invitation), **REFUSALS},
    )
    def get(self, request: Request, slug: str) -> Response:
        links = invitations.open_invitations(self.visit.club)
        context = {"request": request}
        return paginated(request, links, lambda page: serializers.Invitation(page, many=True, context=context).data)

    @extend_schema(
        summary="Make an invitation link",
        request=serializers.NewInvitation,
        responses={201: serializers.Invitation, **REFUSALS},
    )
    def post(self, request: Request, slug: str) -> Response:
        invitation = invitations.invite(by=self.visit, data=self.body)
        return Response(serializers.Invitation(invitation, context={"request": request}).data, status=201)


@in_members
class OneInvitation(ClubView):
    read = write = Role.OWNER

    @extend_schema(summary="Revoke an invitation link", responses={204: None, **REFUSALS})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        invitations.revoke_invitation(by=self.visit, invitation_id=id)
        return Response(status=204)
