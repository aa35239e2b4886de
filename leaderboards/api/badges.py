"""The badges that a player has earned."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import MAY_TAKE_PERSONAL_TOKEN, ClubView
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.serializers import Serializer, TextField
from common.api.views import REFUSALS
from leaderboards.badges.progress import badges_of
from leaderboards.player_stats import find_visible_player


class PlayerBadge(Serializer):
    code = serializers.CharField(source="badge.code", help_text="Such as `run`. Later releases may add codes.")
    name = TextField(source="badge.name")
    description = TextField(source="badge.description")
    mark = TextField(source="badge.mark", help_text="The few characters that stand for it on a page.")
    earned_on = serializers.DateField(help_text="The day of the game in which it was first earned.")


class BadgesView(ClubView):
    read = None

    @extend_schema(
        summary="List the badges that a player has earned",
        tags=["leaderboards"],
        auth=MAY_TAKE_PERSONAL_TOKEN,
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(PlayerBadge)} | REFUSALS,
    )
    def get(self, request: Request, slug: str, player_id: int) -> Response:
        earned = badges_of(find_visible_player(self.visit, player_id)).earned
        return paginated(request, earned, lambda page: [PlayerBadge.write(one) for one in page])
