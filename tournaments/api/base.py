from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import NEEDS_PERSONAL_TOKEN, ClubView
from clubs.models import Role
from common.api.views import REFUSALS
from tournaments.api.serializers import TournamentRound
from tournaments.event import Event
from tournaments.models import Tournament
from tournaments.services.change import find_round, find_tournament

Method = TypeVar("Method", bound=Callable[..., HttpResponse])


def described(
    summary: str, request: Any = None, answer: Any = None, status: int = 200, **more: Any
) -> Callable[[Method], Method]:
    more = {"auth": NEEDS_PERSONAL_TOKEN, "responses": {status: answer, **REFUSALS}, **more}
    return extend_schema(summary=summary, tags=["tournaments"], request=request, **more)


class DirectorView(ClubView):
    read = Role.ORGANISER
    tournament: Tournament

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.tournament = find_tournament(self.visit.club, kwargs["id"])

    @property
    def here(self) -> dict[str, Any]:
        """What every service is called with."""
        return {"by": self.visit, "tournament": self.tournament}

    def round_context(self, event: Event) -> dict[str, Any]:
        return {"directing": True, "event": event, "request": self.request}

    def the_round(self, number: int, status: int = 200, earlier: Event | None = None) -> Response:
        event = Event(self.tournament, earlier=earlier)
        serializer = TournamentRound(find_round(event, number), context=self.round_context(event))
        return Response(serializer.data, status=status)
