"""A tournament, its entrants and the director's decisions."""

from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import ClubView
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.refusals import Problem, Refusal
from common.text import Text
from tournaments.api import serializers as shapes
from tournaments.api.base import DirectorView, described
from tournaments.api.documents import Document, entrant_document, tournament_document
from tournaments.event import Event
from tournaments.models import Penalty
from tournaments.services import decisions, entrants, tournaments


class Tournaments(ClubView):
    @described(
        "List a club's tournaments",
        answer=page_of(shapes.StoredTournament),
        parameters=PAGE_PARAMETERS,
        operation_id="clubs_tournaments_list",
    )
    def get(self, request: Request, slug: str) -> Response:
        listed = self.visit.club.tournaments.all()
        return paginated(request, listed, lambda page: [tournament_document(request, one) for one in page])

    @described("Create a tournament", shapes.TournamentSettings, shapes.StoredTournament, 201)
    def post(self, request: Request, slug: str) -> Response:
        made = tournaments.create_tournament(by=self.visit, data=self.body)
        return Response(tournament_document(request, made), status=201)


class OneTournament(DirectorView):
    @described("Read a tournament's settings", answer=shapes.StoredTournament)
    def get(self, request: Request, slug: str, id: int) -> Response:
        return Response(tournament_document(request, self.tournament))

    @described("Change its settings or its stages", shapes.TournamentSettings, shapes.StoredTournament)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        tournaments.change_tournament(**self.here, data=self.body)
        return self.get(request, slug, id)

    @described("Delete it, with all its scores", status=204)
    def delete(self, request: Request, slug: str, id: int) -> Response:
        tournaments.delete_tournament(**self.here)
        return Response(status=204)


class Entrants(DirectorView):
    @described("List the entrants", answer=page_of(shapes.Entrant), parameters=PAGE_PARAMETERS)
    def get(self, request: Request, slug: str, id: int) -> Response:
        return paginated(request, self.tournament.entrants.all(), lambda page: list(map(entrant_document, page)))

    @described("Add entrants", shapes.NewEntrants, shapes.AddedEntrants, 201)
    def post(self, request: Request, slug: str, id: int) -> Response:
        added, known = entrants.add_entrants(**self.here, people=self.body.get("entrants"))
        answer = {"added": list(map(entrant_document, added)), "already_there": list(map(entrant_document, known))}
        return Response(answer, status=201)


class OneEntrant(DirectorView):
    @described("Rename, check in or withdraw an entrant", shapes.EntrantChange, shapes.Entrant)
    def patch(self, request: Request, slug: str, id: int, entrant: int) -> Response:
        return Response(entrant_document(entrants.change_entrant(**self.here, entrant_id=entrant, data=self.body)))

    @described("Remove an entrant who has had no seat", status=204)
    def delete(self, request: Request, slug: str, id: int, entrant: int) -> Response:
        entrants.remove_entrant(**self.here, entrant_id=entrant)
        return Response(status=204)


class CheckIn(DirectorView):
    @described("Check in several entrants", shapes.CheckIn, status=204)
    def post(self, request: Request, slug: str, id: int) -> Response:
        if not isinstance(ids := self.body.get("entrants"), list):
            raise Refusal(Problem("entrants", "bad_entrants", Text("List the entrants' ids.")))
        entrants.check_in(**self.here, entrant_ids=ids)
        return Response(status=204)


def _penalty(penalty: Penalty) -> Document:
    facts = {"amount": penalty.amount, "reason": penalty.reason, "key": penalty.key}
    return {"id": penalty.pk, "entrant": penalty.entrant_id, **facts}


class Penalties(DirectorView):
    @described("List the penalties that stand", answer=page_of(shapes.Penalty), parameters=PAGE_PARAMETERS)
    def get(self, request: Request, slug: str, id: int) -> Response:
        return paginated(request, Event(self.tournament).penalties, lambda page: list(map(_penalty, page)))

    @described("Give a penalty", shapes.Penalty, shapes.Penalty, 201)
    def post(self, request: Request, slug: str, id: int) -> Response:
        return Response(_penalty(decisions.give_penalty(**self.here, data=self.body)), status=201)


class OnePenalty(DirectorView):
    @described("Revoke a penalty", status=204)
    def delete(self, request: Request, slug: str, id: int, penalty: int) -> Response:
        decisions.revoke_penalty(**self.here, penalty_id=penalty)
        return Response(status=204)


class Rulings(DirectorView):
    @described("Settle a tie at the cut, by lot or by a ruling", shapes.Settlement, shapes.Settlement, 201)
    def post(self, request: Request, slug: str, id: int) -> Response:
        ruling = decisions.settle_tie(**self.here, data=self.body)
        return Response({"entrants": ruling.order, "lot": ruling.kind == "lot", "reason": ruling.reason}, status=201)
