from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import MAY_TAKE_PERSONAL_TOKEN, NEEDS_PERSONAL_TOKEN, ClubView
from clubs.models import Role, Season
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.views import REFUSALS
from seasons.api import serializers
from seasons.awards import awards_of
from seasons.checklist import checklist
from seasons.services import closing, seasons

Handler = Callable[..., Response]

tagged = extend_schema(tags=["seasons"], auth=NEEDS_PERSONAL_TOKEN)
THE_SEASON = {200: serializers.ClubSeason, **REFUSALS}
THE_RULES = {200: serializers.ClubRules, **REFUSALS}


def _listing(summary: str, operation_id: str, serializer: Any) -> Callable[[Handler], Handler]:
    return extend_schema(
        summary=summary,
        operation_id=operation_id,
        auth=MAY_TAKE_PERSONAL_TOKEN,
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(serializer), **REFUSALS},
    )


class SeasonView(ClubView):
    read = None

    def serialized(self, page: list[Season]) -> Any:
        return serializers.ClubSeason(page, many=True, context={"awards": awards_of(self.visit, page)}).data

    def answer(self, season: Season, status: int = 200) -> Response:
        return Response(self.serialized([season])[0], status=status)


@tagged
class Seasons(SeasonView):
    @_listing("List the seasons, latest first", "seasons_list", serializers.ClubSeason)
    def get(self, request: Request, slug: str) -> Response:
        return paginated(request, self.visit.club.seasons.all(), self.serialized)

    @extend_schema(
        summary="Add a season; what is left out follows on from the latest",
        request=serializers.NewSeason,
        responses={201: serializers.ClubSeason, **REFUSALS},
    )
    def post(self, request: Request, slug: str) -> Response:
        return self.answer(seasons.create_season(by=self.visit, data=self.body), 201)


@tagged
class OneSeason(SeasonView):
    @extend_schema(summary="Read a season", auth=MAY_TAKE_PERSONAL_TOKEN, responses=THE_SEASON)
    def get(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(seasons.find_season(self.visit.club, id))

    @extend_schema(summary="Change an open season", request=serializers.NewSeason, responses=THE_SEASON)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(seasons.change_season(by=self.visit, season_id=id, data=self.body))

    @extend_schema(summary="Delete an open season; its games stay", responses={204: None, **REFUSALS})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        seasons.delete_season(by=self.visit, season_id=id)
        return Response(status=204)


@tagged
class Checklist(ClubView):
    read = Role.ORGANISER

    @extend_schema(summary="See what to check before closing", responses={200: serializers.SeasonChecklist, **REFUSALS})
    def get(self, request: Request, slug: str, id: int) -> Response:
        checks = checklist(seasons.find_season(self.visit.club, id))
        return Response(serializers.SeasonChecklist(checks).data)


@tagged
class Close(SeasonView):
    @extend_schema(
        summary="Freeze the table and name the awards", request=serializers.SeasonClosing, responses=THE_SEASON
    )
    def post(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(closing.close_season(by=self.visit, season_id=id, data=self.body))


@tagged
class Reopen(SeasonView):
    @extend_schema(summary="Reopen a closed season", request=serializers.SeasonReopening, responses=THE_SEASON)
    def post(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(closing.reopen_season(by=self.visit, season_id=id, data=self.body))


@tagged
class Changes(SeasonView):
    @_listing("List each reopening with what it changed", "season_changes_list", serializers.SeasonChanges)
    def get(self, request: Request, slug: str, id: int) -> Response:
        found = closing.reopenings(self.visit, seasons.find_season(self.visit.club, id))
        return paginated(request, found, lambda page: serializers.SeasonChanges(page, many=True).data)


@tagged
class HallOfFame(SeasonView):
    @_listing("List the closed seasons with their awards", "hall_of_fame_list", serializers.ClubSeason)
    def get(self, request: Request, slug: str) -> Response:
        return paginated(request, self.visit.club.seasons.filter(closed=True), self.serialized)


@tagged
class Rules(ClubView):
    read = None

    @extend_schema(
        summary="Read the rules for games outside any season", auth=MAY_TAKE_PERSONAL_TOKEN, responses=THE_RULES
    )
    def get(self, request: Request, slug: str) -> Response:
        return Response(serializers.ClubRules(self.visit.club).data)

    @extend_schema(
        summary="Set the rules for games outside any season", request=serializers.ClubRules, responses=THE_RULES
    )
    def put(self, request: Request, slug: str) -> Response:
        seasons.set_club_rules(by=self.visit, rules=self.body.get("rules"))
        return self.get(request, slug)
