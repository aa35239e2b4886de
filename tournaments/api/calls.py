"""A table's call for a judge, and the judges' queue."""

from datetime import UTC

from django.utils import timezone
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.serializers import Serializer
from scoring.api.base import NEEDS_TOKEN, GameView
from scoring.api.serializers import Game
from tournaments.api.base import DirectorView, described
from tournaments.calls import minutes_lost, open_calls
from tournaments.crew import JUDGE, open_to
from tournaments.models import Call
from tournaments.services import calls


class QueuedCall(Serializer):
    id = s.IntegerField()
    round = s.IntegerField(source="table.round.number")
    table = s.IntegerField(source="table.number")
    made_at = s.DateTimeField(default_timezone=UTC)
    taken_at = s.DateTimeField(default_timezone=UTC, allow_null=True)
    closed_at = s.DateTimeField(default_timezone=UTC, allow_null=True)
    judge = s.CharField(help_text="Who has taken it or closed it. Empty while it waits.")
    minutes_lost = s.IntegerField(help_text="Rounded up. It is 0 with no clock running, or at a finished table.")

    def get_minutes_lost(self, call: Call) -> int:
        return minutes_lost(call, timezone.now())


class CallClosing(Serializer):
    minutes = s.IntegerField(min_value=0, required=False, help_text="Extra time for the table. None unless given.")


class TablesCall(GameView):
    @described("Call a judge to a tournament's table; a repeat changes nothing", answer=Game, auth=NEEDS_TOKEN)
    def post(self, request: Request, id: str) -> Response:
        calls.call_judge(game=self.game)
        self.game.refresh_from_db()
        return self.whole_game()

    @described("Take the table's call back", answer=Game, auth=NEEDS_TOKEN)
    def delete(self, request: Request, id: str) -> Response:
        calls.cancel_call(game=self.game)
        self.game.refresh_from_db()
        return self.whole_game()


class Calls(DirectorView):
    @open_to(JUDGE)
    @described("List the open calls for a judge, oldest first", answer=page_of(QueuedCall), parameters=PAGE_PARAMETERS)
    def get(self, request: Request, slug: str, id: int) -> Response:
        listed = list(open_calls(self.tournament).values())
        return paginated(request, listed, lambda page: QueuedCall(page, many=True).data)


class Take(DirectorView):
    @open_to(JUDGE)
    @described("Take a call", answer=QueuedCall)
    def post(self, request: Request, slug: str, id: int, call: int) -> Response:
        return Response(QueuedCall(calls.take_call(**self.here, call_id=call)).data)

    @open_to(JUDGE)
    @described("Hand a call back", answer=QueuedCall)
    def delete(self, request: Request, slug: str, id: int, call: int) -> Response:
        return Response(QueuedCall(calls.hand_back_call(**self.here, call_id=call)).data)


class Close(DirectorView):
    @open_to(JUDGE)
    @described("Close a call, with any extra minutes", CallClosing, QueuedCall)
    def post(self, request: Request, slug: str, id: int, call: int) -> Response:
        closed = calls.close_call(**self.here, call_id=call, minutes=self.body.get("minutes", 0))
        return Response(QueuedCall(closed).data)
