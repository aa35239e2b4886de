"""A club's series, and the decisions about their people."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import NEEDS_PERSONAL_TOKEN, ClubView
from clubs.models import Role
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.views import REFUSALS
from series.api import serializers
from series.joining import Joining
from series.models import Series
from series.results import Results, find_series, with_legs
from series.services import decisions, series
from series.suggestions import likely_people, likely_teams

tagged = extend_schema(tags=["series"], auth=NEEDS_PERSONAL_TOKEN)
THE_SERIES = {200: serializers.ClubSeries, **REFUSALS}
NOTHING = {204: None, **REFUSALS}


def _page_of(serializer: Any) -> dict[str, Any]:
    return {"parameters": PAGE_PARAMETERS, "responses": {200: page_of(serializer), **REFUSALS}}


class SeriesView(ClubView):
    def serialized(self, page: list[Series]) -> Any:
        return serializers.ClubSeries(page, many=True, context={"visit": self.visit, "request": self.request}).data

    def answer(self, one: Series, status: int = 200) -> Response:
        return Response(self.serialized([one])[0], status=status)


@tagged
class AllSeries(SeriesView):
    @extend_schema(summary="List the club's series", operation_id="series_list", **_page_of(serializers.ClubSeries))
    def get(self, request: Request, slug: str) -> Response:
        return paginated(request, with_legs(self.visit.club.series.all()), self.serialized)

    @extend_schema(
        summary="Create a series", request=serializers.NewSeries, responses={201: serializers.ClubSeries, **REFUSALS}
    )
    def post(self, request: Request, slug: str) -> Response:
        return self.answer(series.create_series(by=self.visit, data=self.body), 201)


@tagged
class OneSeries(SeriesView):
    @extend_schema(summary="Read a series", responses=THE_SERIES)
    def get(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(find_series(self.visit.club.pk, id))

    @extend_schema(summary="Change a series", request=serializers.NewSeries, responses=THE_SERIES)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(series.change_series(by=self.visit, series_id=id, data=self.body))

    @extend_schema(summary="Delete a series; its tournaments stay", responses=NOTHING)
    def delete(self, request: Request, slug: str, id: int) -> Response:
        series.delete_series(by=self.visit, series_id=id)
        return Response(status=204)


class JoiningView(ClubView):
    read = Role.ORGANISER

    def joining(self) -> Joining:
        return Joining(Results(find_series(self.visit.club.pk, self.kwargs["id"])))


@tagged
class People(JoiningView):
    @extend_schema(summary="List its people, with their entries", **_page_of(serializers.SeriesPerson))
    def get(self, request: Request, slug: str, id: int) -> Response:
        return paginated(request, self.joining().people, lambda page: list(map(serializers.SeriesPerson.write, page)))


@tagged
class Suggestions(JoiningView):
    @extend_schema(summary="List likely pairs to join", responses={200: serializers.SeriesSuggestions, **REFUSALS})
    def get(self, request: Request, slug: str, id: int) -> Response:
        joining = self.joining()
        pairs = {"people": likely_people(joining), "teams": likely_teams(joining)}
        return Response(serializers.SeriesSuggestions.write(pairs))


@tagged
class Decisions(JoiningView):
    @extend_schema(summary="List its decisions, latest first", **_page_of(serializers.SeriesDecision))
    def get(self, request: Request, slug: str, id: int) -> Response:
        return paginated(
            request, self.joining().decisions, lambda page: list(map(serializers.SeriesDecision.write, page))
        )

    @extend_schema(
        summary="Join or part two people, or join two universities",
        request=serializers.NewSeriesDecision,
        responses={201: serializers.SeriesDecision, **REFUSALS},
    )
    def post(self, request: Request, slug: str, id: int) -> Response:
        decision = decisions.decide(by=self.visit, series_id=id, data=self.body)
        return Response(serializers.SeriesDecision.write(self.joining().told(decision)), status=201)


@tagged
class OneDecision(JoiningView):
    @extend_schema(summary="Undo a decision", responses=NOTHING)
    def delete(self, request: Request, slug: str, id: int, decision_id: int) -> Response:
        decisions.undo_decision(by=self.visit, series_id=id, decision_id=decision_id)
        return Response(status=204)
