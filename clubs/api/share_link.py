from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api import serializers
from clubs.api.base import ClubView
from clubs.api.clubs import in_clubs
from clubs.models import Role
from clubs.services.share_link import make_share_link, revoke_share_link
from common.api.views import REFUSALS


@in_clubs
class ShareLink(ClubView):
    read = write = Role.ORGANISER

    @extend_schema(summary="Read the share link", responses={200: serializers.ShareLink, **REFUSALS})
    def get(self, request: Request, slug: str) -> Response:
        return Response(serializers.ShareLink(self.visit.club, context={"request": request}).data)

    @extend_schema(
        summary="Make the share link, or replace it", request=None, responses={201: serializers.ShareLink, **REFUSALS}
    )
    def post(self, request: Request, slug: str) -> Response:
        make_share_link(by=self.visit)
        return Response(serializers.ShareLink(self.visit.club, context={"request": request}).data, status=201)

    @extend_schema(summary="Revoke the share link and its pictures", responses={204: None, **REFUSALS})
    def delete(self, request: Request, slug: str) -> Response:
        revoke_share_link(by=self.visit)
        return Response(status=204)
