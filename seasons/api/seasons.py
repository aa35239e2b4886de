from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import MAY_TAKE_PERSONAL_TOKEN, NEEDS_PERSONAL_TOKEN, ClubView
from clubs.models import Role, Season
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.views import REFUSALS
from leaderboards.table import PlayerRow
from scoring.engine.options import read_rules, rules_data
from seasons.api import serializers as shapes
from seasons.awards import Award, awards_of
from seasons.checklist import checklist
from seasons.services import closing, seasons

Handler = Callable[..., Response]

tagged = extend_schema(tags=["seasons"], auth=NEEDS_PERSONAL_TOKEN)
THE_SEASON = {200: shapes.ClubSeason, **REFUSALS}
THE_RULES = {200: shapes.ClubRules, **REFUSALS}


def _listing(summary: str, operation_id: str, shape: Any) -> Callable[[Handler], Handler]:
    return extend_schema(
        summary=summary,
        operation_id=operation_id,
        auth=MAY_TAKE_PERSONAL_TOKEN,
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(shape), **REFUSALS},
    )


def _award(award: Award) -> dict[str, Any]:
    players = [{"id": pk, "name": name} for pk, name in award.winners.items()]
    return {"award": award.code, "value": award.value, "players": players}


def _figures(row: PlayerRow | None) -> dict[str, Any] | None:
    return {"rank": row.rank, "total": row.total, "deals": row.deals} if row else None


def _reopening(reopening: closing.Reopening) -> dict[str, Any]:
    return {
        "closed_at": reopening.closing.closed_at,
        "reopened_at": reopening.closing.reopened_at,
        "reason": reopening.reason,
        "changes": [
            {
                "player": {"id": one.player_id, "name": one.name},
                "before": _figures(one.before),
                "after": _figures(one.after),
            }
            for one in reopening.differences
        ],
    }


class SeasonView(ClubView):
    read = None

    def documents(self, page: list[Season]) -> list[dict[str, Any]]:
        awards = awards_of(self.visit, page)
        return [
            {name: getattr(season, name) for name in ("id", "name", "starts", "ends", "min_deals", "closed")}
            | {"rules": rules_data(read_rules(season.options)), "awards": list(map(_award, awards.get(season, ())))}
            for season in page
        ]

    def answer(self, season: Season, status: int = 200) -> Response:
        return Response(self.documents([season])[0], status=status)


@tagged
class Seasons(SeasonView):
    @_listing("List the seasons, latest first", "seasons_list", shapes.ClubSeason)
    def get(self, request: Request, slug: str) -> Response:
        return paginated(request, self.visit.club.seasons.all(), self.documents)

    @extend_schema(
        summary="Add a season; what is left out follows on from the latest",
        request=shapes.NewSeason,
        responses={201: shapes.ClubSeason, **REFUSALS},
    )
    def post(self, request: Request, slug: str) -> Response:
        return self.answer(seasons.create_season(by=self.visit, data=self.body), 201)


@tagged
class OneSeason(SeasonView):
    @extend_schema(summary="Read a season", auth=MAY_TAKE_PERSONAL_TOKEN, responses=THE_SEASON)
    def get(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(seasons.find_season(self.visit.club, id))

    @extend_schema(summary="Change an open season", request=shapes.NewSeason, responses=THE_SEASON)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(seasons.change_season(by=self.visit, season_id=id, data=self.body))

    @extend_schema(summary="Delete an open season; its games stay", responses={204: None, **REFUSALS})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        seasons.delete_season(by=self.visit, season_id=id)
        return Response(status=204)


@tagged
class Checklist(ClubView):
    read = Role.ORGANISER

    @extend_schema(summary="See what to check before closing", responses={200: shapes.SeasonChecklist, **REFUSALS})
    def get(self, request: Request, slug: str, id: int) -> Response:
        checks = checklist(seasons.find_season(self.visit.club, id))
        return Response(
            {
                "open_games": [game.public_id for game in checks.open_games],
                "duplicate_players": [
                    [{"id": one.pk, "name": str(one)} for one in pair] for pair in checks.duplicate_players
                ],
                "duplicate_games": [[game.public_id for game in games] for games in checks.duplicate_games],
                "early_end": checks.early_end,
            }
        )


@tagged
class Close(SeasonView):
    @extend_schema(summary="Freeze the table and name the awards", request=shapes.SeasonClosing, responses=THE_SEASON)
    def post(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(closing.close_season(by=self.visit, season_id=id, data=self.body))


@tagged
class Reopen(SeasonView):
    @extend_schema(summary="Reopen a closed season", request=shapes.SeasonReopening, responses=THE_SEASON)
    def post(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(closing.reopen_season(by=self.visit, season_id=id, data=self.body))


@tagged
class Changes(SeasonView):
    @_listing("List each reopening with what it changed", "season_changes_list", shapes.SeasonChanges)
    def get(self, request: Request, slug: str, id: int) -> Response:
        found = closing.reopenings(self.visit, seasons.find_season(self.visit.club, id))
        return paginated(request, found, lambda page: list(map(_reopening, page)))


@tagged
class HallOfFame(SeasonView):
    @_listing("List the closed seasons with their awards", "hall_of_fame_list", shapes.ClubSeason)
    def get(self, request: Request, slug: str) -> Response:
        return paginated(request, self.visit.club.seasons.filter(closed=True), self.documents)


@tagged
class Rules(ClubView):
    read = None

    @extend_schema(
        summary="Read the rules for games outside any season", auth=MAY_TAKE_PERSONAL_TOKEN, responses=THE_RULES
    )
    def get(self, request: Request, slug: str) -> Response:
        club = self.visit.club
        season = club.season_on(club.today())
        return Response({"rules": rules_data(read_rules(club.options)), "season": season.pk if season else None})

    @extend_schema(summary="Set the rules for games outside any season", request=shapes.ClubRules, responses=THE_RULES)
    def put(self, request: Request, slug: str) -> Response:
        seasons.set_club_rules(by=self.visit, rules=self.body.get("rules"))
        return self.get(request, slug)
