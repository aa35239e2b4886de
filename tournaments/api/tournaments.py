"""A tournament, its entrants and the director's decisions."""

from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import ClubView
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.refusals import Problem, Refusal
from common.text import Text
from tournaments.api import serializers
from tournaments.api.base import DirectorView, described, described_as_weighed
from tournaments.crew import DESK, JUDGE, open_to
from tournaments.event import Event
from tournaments.services import decisions, entrants, leavers, seats, tournaments, ways_back


def _stored(request: Request, found: object, *, many: bool = False) -> Any:
    return serializers.StoredTournament(found, many=many, context={"request": request}).data


def _with_passes(view: DirectorView) -> dict[str, Any]:
    return {"request": view.request, "with_pass": True, "for_staff": not view.visit.organises}


class Tournaments(ClubView):
    @described(
        "List a club's tournaments",
        answer=page_of(serializers.StoredTournament),
        parameters=PAGE_PARAMETERS,
        operation_id="clubs_tournaments_list",
    )
    def get(self, request: Request, slug: str) -> Response:
        listed = self.visit.club.tournaments.all()
        return paginated(request, listed, lambda page: _stored(request, page, many=True))

    @described("Create a tournament", serializers.TournamentSettings, serializers.StoredTournament, 201)
    def post(self, request: Request, slug: str) -> Response:
        made = tournaments.create_tournament(by=self.visit, data=self.body)
        return Response(_stored(request, made), status=201)


class OneTournament(DirectorView):
    @described("Read a tournament's settings", answer=serializers.StoredTournament)
    def get(self, request: Request, slug: str, id: int) -> Response:
        return Response(_stored(request, self.tournament))

    @described("Change its settings or its stages", serializers.TournamentSettings, serializers.StoredTournament)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        tournaments.change_tournament(**self.here, data=self.body)
        return self.get(request, slug, id)

    @described("Delete it, with all its scores", status=204)
    def delete(self, request: Request, slug: str, id: int) -> Response:
        tournaments.delete_tournament(**self.here)
        return Response(status=204)


class Entrants(DirectorView):
    @described("List the entrants", answer=page_of(serializers.Entrant), parameters=PAGE_PARAMETERS)
    @open_to(DESK)
    def get(self, request: Request, slug: str, id: int) -> Response:
        listed = self.tournament.entrants.all()
        context = _with_passes(self)
        return paginated(request, listed, lambda page: serializers.Entrant(page, many=True, context=context).data)

    @described("Add entrants", serializers.NewEntrants, serializers.AddedEntrants, 201)
    @open_to(DESK)
    def post(self, request: Request, slug: str, id: int) -> Response:
        added, known = entrants.add_entrants(**self.here, people=self.body.get("entrants"))
        answer = {"added": added, "already_there": known}
        return Response(serializers.AddedEntrants(answer, context=_with_passes(self)).data, status=201)


class OneEntrant(DirectorView):
    @described("Rename, match, check in or withdraw an entrant", serializers.EntrantChange, serializers.Entrant)
    @open_to(DESK)
    def patch(self, request: Request, slug: str, id: int, entrant: int) -> Response:
        changed = entrants.change_entrant(**self.here, entrant_id=entrant, data=self.body)
        return Response(serializers.Entrant(changed, context=_with_passes(self)).data)

    @described("Remove an entrant who has had no seat", status=204)
    @open_to(DESK)
    def delete(self, request: Request, slug: str, id: int, entrant: int) -> Response:
        entrants.remove_entrant(**self.here, entrant_id=entrant)
        return Response(status=204)


class StandIn(DirectorView):
    @described("Take back the refill or the promotion that seated an entrant", status=204)
    def delete(self, request: Request, slug: str, id: int, entrant: int) -> Response:
        seats.take_back_seat(**self.here, entrant_id=entrant)
        return Response(status=204)


class KeptRank(DirectorView):
    @described_as_weighed("Rule that an entrant who left keeps the rank that their total gives", serializers.KeptRank)
    def put(self, request: Request, slug: str, id: int, entrant: int) -> Response:
        leavers.keep_rank(**self.weighed, entrant_id=entrant, data=self.body)
        return Response(status=204)

    @described_as_weighed("Take that ruling back")
    def delete(self, request: Request, slug: str, id: int, entrant: int) -> Response:
        leavers.drop_rank(**self.weighed, entrant_id=entrant)
        return Response(status=204)


class CheckIn(DirectorView):
    @described("Check in several entrants", serializers.CheckIn, status=204)
    @open_to(DESK)
    def post(self, request: Request, slug: str, id: int) -> Response:
        if not isinstance(ids := self.body.get("entrants"), list):
            raise Refusal(Problem("entrants", "bad_entrants", Text("List the entrants' ids.")))
        entrants.check_in(**self.here, entrant_ids=ids)
        return Response(status=204)


class Penalties(DirectorView):
    @described("List the penalties that stand", answer=page_of(serializers.Penalty), parameters=PAGE_PARAMETERS)
    @open_to(JUDGE)
    def get(self, request: Request, slug: str, id: int) -> Response:
        listed = Event(self.tournament).penalties
        return paginated(request, listed, lambda page: serializers.Penalty(page, many=True).data)

    @described_as_weighed("Give a penalty", serializers.Penalty, serializers.WeighedPenalty, 201)
    @open_to(JUDGE)
    def post(self, request: Request, slug: str, id: int) -> Response:
        penalty = decisions.give_penalty(**self.weighed, data=self.body)
        context = {"consequences": self.intent.consequences}
        return Response(serializers.WeighedPenalty(penalty, context=context).data, status=201)


class OnePenalty(DirectorView):
    @described_as_weighed("Revoke a penalty")
    @open_to(JUDGE)
    def delete(self, request: Request, slug: str, id: int, penalty: int) -> Response:
        decisions.revoke_penalty(**self.weighed, penalty_id=penalty)
        return Response(status=204)


class Rulings(DirectorView):
    @described("Settle a tie, by lot or by a ruling", serializers.Settlement, serializers.Settlement, 201)
    def post(self, request: Request, slug: str, id: int) -> Response:
        ruling = decisions.settle_tie(**self.here, data=self.body)
        return Response(serializers.Settlement(ruling).data, status=201)


class Steps(DirectorView):
    @described(
        "List the steps on the record, the latest first",
        answer=page_of(serializers.DirectorStep),
        parameters=PAGE_PARAMETERS,
    )
    @open_to(DESK, JUDGE)
    def get(self, request: Request, slug: str, id: int) -> Response:
        def written(page: Any) -> Any:
            return serializers.DirectorStep(
                ways_back.steps_of(self.visit, Event(self.tournament), list(page)), many=True
            ).data

        return paginated(request, ways_back.record_for(self.visit, self.tournament), written)


class UndoStep(DirectorView):
    @described_as_weighed("Undo a step")
    @open_to(DESK, JUDGE)
    def post(self, request: Request, slug: str, id: int, step: int) -> Response:
        ways_back.undo_step(**self.weighed, step_id=step, answers=self.body)
        return Response(status=204)
