"""What anyone with a tournament's key may do."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.pages import PAGE_PARAMETERS, page_of, paged
from common.api.views import REFUSALS
from common.limits import address_of
from common.tabular.writing import EITHER_FILE, FileType
from scoring.api.base import OpenRoute
from tournaments.api import shapes
from tournaments.api.base import described
from tournaments.api.documents import entrant_document, round_document, standings_document
from tournaments.event import Event
from tournaments.export import results_download
from tournaments.pages.public import REGISTRATIONS
from tournaments.services.change import tournament_at
from tournaments.services.entrants import register


class PublicStandings(OpenRoute):
    @described("Read a tournament's standings", answer=shapes.TournamentStandings, auth=[])
    def get(self, request: Request, key: str) -> Response:
        return Response(standings_document(Event(tournament_at(key))))


class PublicRounds(OpenRoute):
    @described("List its released rounds", answer=page_of(shapes.TournamentRound), parameters=PAGE_PARAMETERS, auth=[])
    def get(self, request: Request, key: str) -> Response:
        event = Event(tournament_at(key))
        return paged(request, event.released, lambda page: [round_document(event, one, None) for one in page])


class PublicFile(OpenRoute):
    @extend_schema(summary="Download its results", tags=["tournaments"], auth=[], responses=EITHER_FILE | REFUSALS)
    def get(self, request: Request, key: str, name: str, file_type: FileType) -> HttpResponse:
        return results_download(tournament_at(key), name, file_type)


class Register(OpenRoute):
    @described("Register for it; a repeat changes nothing", shapes.Registration, shapes.Entrant, 201, auth=[])
    def post(self, request: Request, key: str) -> Response:
        tournament = tournament_at(key)
        REGISTRATIONS.spend(f"{key} {address_of(request)}")
        entrant, _ = register(tournament=tournament, data=self.body)
        return Response(entrant_document(entrant), status=201)
