from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import NEEDS_PERSONAL_TOKEN, ClubView
from clubs.models import Role
from common import limits
from common.api.views import REFUSALS, JsonView
from common.inputs import read_flag
from common.refusals import Refusal
from tournaments.api.serializers import Consequences, TournamentRound
from tournaments.crew import admit_staff, may, require_role, roles_of
from tournaments.event import Event
from tournaments.models import STAFF_PREFIX, Tournament
from tournaments.services.change import Intent, find_round, find_tournament, with_intent
from tournaments.services.weighing import Foreseen

Method = TypeVar("Method", bound=Callable[..., HttpResponse])


def described(
    summary: str, request: Any = None, answer: Any = None, status: int = 200, **more: Any
) -> Callable[[Method], Method]:
    more = {"auth": NEEDS_PERSONAL_TOKEN, "responses": {status: answer, **REFUSALS}, **more}
    return extend_schema(summary=summary, tags=["tournaments"], request=request, **more)


def described_as_weighed(
    summary: str, request: Any = None, answer: Any = None, status: int = 204
) -> Callable[[Method], Method]:
    redraw = "If this moves a cut that is out: true takes its round back. Otherwise the cut stands."
    parameters = [
        OpenApiParameter("redraw", bool, description=f"{redraw} It may be given in the body instead."),
        OpenApiParameter("preview", bool, description="Stores nothing, and answers 200 with the consequences."),
    ]
    return described(summary, request, responses={200: Consequences, status: answer, **REFUSALS}, parameters=parameters)


class DirectorView(ClubView):
    # A staff link calls it with its own slug in place of the club's, and with no token.
    read = Role.ORGANISER
    tournament: Tournament
    intent: Intent

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        if kwargs["slug"].startswith(STAFF_PREFIX):
            JsonView.initial(self, request, *args, **kwargs)
            self.user = None
            try:
                self.visit = admit_staff(kwargs["slug"], kwargs["id"], writing=request.method not in SAFE_METHODS)
            except Refusal:
                limits.ANONYMOUS_CALLS.spend(limits.address_of(request))
                raise
            require_role(self.visit, roles_of(getattr(self, str(request.method).lower(), None)))
        else:
            super().initial(request, *args, **kwargs)
        self.tournament = find_tournament(self.visit.club, kwargs["id"])

    @property
    def here(self) -> dict[str, Any]:
        """What every service is called with."""
        return {"by": self.visit, "tournament": self.tournament}

    @property
    def weighed(self) -> dict[str, Any]:
        """As `here`, for a change that can move a cut. It takes `redraw` and `preview` from the body or the query."""
        self.intent = Intent(redraw=self.flag("redraw"), preview=bool(self.flag("preview")))
        return self.here | {"by": with_intent(self.visit, self.intent)}

    def flag(self, name: str) -> bool | None:
        asked = self.request.query_params.get(name)
        given = self.body.get(name, {"true": True, "false": False}.get(asked or "", asked))
        return None if given is None else read_flag(given, name)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Foreseen):
            return Response(Consequences(exc.consequences).data)
        return super().handle_exception(exc)

    def round_context(self, event: Event) -> dict[str, Any]:
        return {"directing": may(self.visit, ()), "judging": True, "event": event, "request": self.request}

    def the_round(self, number: int, status: int = 200, earlier: Event | None = None) -> Response:
        event = Event(self.tournament, earlier=earlier)
        state = find_round(event, number)
        if not state.round.is_out:
            require_role(self.visit, ())  # a draft is the directors' secret
        serializer = TournamentRound(state, context=self.round_context(event))
        return Response(serializer.data, status=status)
