from types import SimpleNamespace
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import MAY_TAKE_PERSONAL_TOKEN, NEEDS_PERSONAL_TOKEN, ClubView
from clubs.models import Role
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.views import REFUSALS
from nights.api import serializers
from nights.days import ListedNight, all_nights, find_night
from nights.desk import read_desk
from nights.models import Night
from nights.services.attendance import arrive, depart
from nights.services.moves import move
from nights.services.nights import close_night, open_night, reopen_night
from nights.services.tables import reshuffle

reading: dict[str, Any] = {"tags": ["nights"], "auth": MAY_TAKE_PERSONAL_TOKEN}
writing: dict[str, Any] = {"tags": ["nights"], "auth": NEEDS_PERSONAL_TOKEN}
THE_DESK = {200: serializers.NightDesk, **REFUSALS}


class _Route(ClubView):
    read = None
    write = Role.MEMBER

    @property
    def context(self) -> dict[str, Any]:
        return {"request": self.request, "visit": self.visit}

    def desk(self, night: Night) -> Response:
        return Response(serializers.NightDesk(read_desk(self.visit, night), context=self.context).data)


class Nights(_Route):
    @extend_schema(
        summary="List a club's nights, newest first",
        operation_id="clubs_nights_list",
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(serializers.NightInList), **REFUSALS},
        **reading,
    )
    def get(self, request: Request, slug: str) -> Response:
        def listed(nights: list[ListedNight]) -> Any:
            return serializers.NightInList(nights, many=True, context=self.context).data

        return paginated(request, all_nights(self.visit.club), listed)

    @extend_schema(
        summary="Open a night",
        description="If the club has that night already, it is the answer.",
        request=serializers.NewNight,
        responses={201: serializers.NightHeading, **REFUSALS},
        **writing,
    )
    def post(self, request: Request, slug: str) -> Response:
        opened = SimpleNamespace(night=open_night(by=self.visit, data=self.body))
        return Response(serializers.NightHeading(opened, context=self.context).data, status=201)


class OneNight(_Route):
    @extend_schema(summary="Read who is where, and the standings", responses=THE_DESK, **reading)
    def get(self, request: Request, slug: str, id: str) -> Response:
        return self.desk(find_night(self.visit.club, id))


class Arrivals(_Route):
    @extend_schema(summary="Mark people as here", request=serializers.NightPeople, responses=THE_DESK, **writing)
    def post(self, request: Request, slug: str, id: str) -> Response:
        return self.desk(arrive(by=self.visit, night_id=id, data=self.body))


class Departures(_Route):
    @extend_schema(summary="Mark people as gone", request=serializers.NightPeople, responses=THE_DESK, **writing)
    def post(self, request: Request, slug: str, id: str) -> Response:
        return self.desk(depart(by=self.visit, night_id=id, data=self.body))


class Tables(_Route):
    @extend_schema(summary="Seat or reshuffle", request=serializers.NightReshuffle, responses=THE_DESK, **writing)
    def post(self, request: Request, slug: str, id: str) -> Response:
        return self.desk(reshuffle(by=self.visit, night_id=id, data=self.body))


class Moves(_Route):
    @extend_schema(summary="Move one person", request=serializers.NightMove, responses=THE_DESK, **writing)
    def post(self, request: Request, slug: str, id: str) -> Response:
        return self.desk(move(by=self.visit, night_id=id, data=self.body))


class Close(_Route):
    @extend_schema(summary="Close the night", request=serializers.NightBasis, responses=THE_DESK, **writing)
    def post(self, request: Request, slug: str, id: str) -> Response:
        return self.desk(close_night(by=self.visit, night_id=id, data=self.body))


class Reopen(_Route):
    @extend_schema(summary="Reopen the night", request=serializers.NightBasis, responses=THE_DESK, **writing)
    def post(self, request: Request, slug: str, id: str) -> Response:
        return self.desk(reopen_night(by=self.visit, night_id=id, data=self.body))
