"""Drawing and running rounds."""

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.inputs import read_flag, read_whole
from tournaments.api import serializers
from tournaments.api.base import DirectorView, described
from tournaments.api.serializers import TournamentRound
from tournaments.crew import JUDGE, open_to
from tournaments.event import Event
from tournaments.models import MAX_ENTRANTS
from tournaments.services import amendments, draws, reopening, rounds, seats
from tournaments.services.change import the_standings

_CHOICES = ("preview", "redraw")


class Rounds(DirectorView):
    @described(
        "List the rounds",
        answer=page_of(TournamentRound),
        parameters=PAGE_PARAMETERS,
        operation_id="tournament_rounds_list",
    )
    @open_to(JUDGE)
    def get(self, request: Request, slug: str, id: int) -> Response:
        event = Event(self.tournament)
        context = self.round_context(event)
        listed = event.rounds if context["directing"] else event.released
        return paginated(request, listed, lambda page: TournamentRound(page, many=True, context=context).data)

    @described(
        "Draw the next round as a draft; a large one answers while `drawing`", serializers.Draw, TournamentRound, 201
    )
    def post(self, request: Request, slug: str, id: int) -> Response:
        return self.the_round(draws.draw_next_round(**self.here, data=self.body).number, 201)


class OneRound(DirectorView):
    @described("Read a round, with its tables' games", answer=TournamentRound)
    @open_to(JUDGE)
    def get(self, request: Request, slug: str, id: int, round: int) -> Response:
        return self.the_round(round)

    @described("Take back a released round that has no results", status=204)
    def delete(self, request: Request, slug: str, id: int, round: int) -> Response:
        draws.recall_round(**self.here, round_number=round)
        return Response(status=204)


class Swap(DirectorView):
    @described("Swap two entrants in a draft", serializers.DraftSwap, TournamentRound)
    def post(self, request: Request, slug: str, id: int, round: int) -> Response:
        the_standings(earlier := Event(self.tournament))  # the answer needs every round, and may be made under a lock
        draws.swap_in_draft(**self.here, round_number=round, data=self.body)
        return self.the_round(round, earlier=earlier)


class Release(DirectorView):
    @described("Release a draft", answer=TournamentRound)
    def post(self, request: Request, slug: str, id: int, round: int) -> Response:
        draws.release_round(**self.here, round_number=round)
        return self.the_round(round)


class Clock(DirectorView):
    @described("Start the round's clock, or stop and reset it", serializers.Clock, TournamentRound)
    @open_to(JUDGE)
    def put(self, request: Request, slug: str, id: int, round: int) -> Response:
        rounds.run_clock(**self.here, round_number=round, running=read_flag(self.body.get("running"), "running"))
        return self.the_round(round)


class Time(DirectorView):
    @described("Give extra time", serializers.ExtraTime, TournamentRound)
    @open_to(JUDGE)
    def post(self, request: Request, slug: str, id: int, round: int) -> Response:
        given = self.body.get("table")
        number = None if given is None else read_whole(given, "table", 1, MAX_ENTRANTS)
        rounds.give_time(**self.here, round_number=round, number=number, minutes=self.body.get("minutes"))
        return self.the_round(round)


class Confirm(DirectorView):
    @described("Confirm a round, which locks it", serializers.Confirmation, TournamentRound)
    def post(self, request: Request, slug: str, id: int, round: int) -> Response:
        rounds.confirm_round(**self.here, round_number=round, data=self.body)
        return self.the_round(round)

    @described("Reopen the latest confirmed round, unless a later one is out", status=204)
    def delete(self, request: Request, slug: str, id: int, round: int) -> Response:
        reopening.reopen_round(**self.here, round_number=round)
        return Response(status=204)


class Paper(DirectorView):
    @described("Type in a table's paper sheet", serializers.PaperSheet, TournamentRound)
    @open_to(JUDGE)
    def put(self, request: Request, slug: str, id: int, round: int, table: int) -> Response:
        rounds.take_paper_sheet(**self.here, round_number=round, number=table, totals=self.body.get("totals"))
        return self.the_round(round)

    @described("Take a paper sheet back, which gives the table its saved deals again", status=204)
    @open_to(JUDGE)
    def delete(self, request: Request, slug: str, id: int, round: int, table: int) -> Response:
        reopening.take_back_paper(**self.here, round_number=round, number=table)
        return Response(status=204)


class Refill(DirectorView):
    @described("Refill a table of four", serializers.Refill, TournamentRound)
    def post(self, request: Request, slug: str, id: int, round: int, table: int) -> Response:
        seats.refill_table(**self.here, round_number=round, number=table, data=self.body)
        return self.the_round(round)


class Promote(DirectorView):
    @described("Promote the next in line to a qualifier's seat that has stayed empty", answer=TournamentRound)
    def post(self, request: Request, slug: str, id: int, round: int) -> Response:
        seats.promote_next(**self.here, round_number=round)
        return self.the_round(round)


class Dispute(DirectorView):
    @described("Settle a table's dispute", status=204)
    @open_to(JUDGE)
    def delete(self, request: Request, slug: str, id: int, round: int, table: int) -> Response:
        rounds.settle_dispute(**self.here, round_number=round, number=table)
        return Response(status=204)


class Amend(DirectorView):
    @described("Amend a table of a confirmed round, or preview that", serializers.Amendment, serializers.Consequences)
    def post(self, request: Request, slug: str, id: int, round: int, table: int) -> Response:
        found = amendments.amend_table(**self.here, round_number=round, number=table, data=self.body)
        return Response(serializers.Consequences(found).data)

    @described(
        "Take back a table's latest amendment, or preview that",
        answer=serializers.Consequences,
        parameters=[OpenApiParameter(name, bool) for name in _CHOICES],
    )
    def delete(self, request: Request, slug: str, id: int, round: int, table: int) -> Response:
        data = {name: flag for name in _CHOICES if (flag := self.flag(name)) is not None}
        found = amendments.take_back_amendment(**self.here, round_number=round, number=table, data=data)
        return Response(serializers.Consequences(found).data)
