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
from tournaments.api.documents import Document, entrant_document, round_document, standings_document
from tournaments.event import Event
from tournaments.export import results_download
from tournaments.pages.public import REGISTRATIONS
from tournaments.publishing import published
from tournaments.services.change import tournament_at
from tournaments.services.entrants import register


class PublicStandings(OpenRoute):
    @described("Read a tournament's standings", answer=shapes.TournamentStandings, auth=[])
    def get(self, request: Request, key: str) -> Response:
        return Response(published(tournament_at(key), "standings-document", standings_document)[1])


class PublicRounds(OpenRoute):
    @described("List its released rounds", answer=page_of(shapes.TournamentRound), parameters=PAGE_PARAMETERS, auth=[])
    def get(self, request: Request, key: str) -> Response:
        return paged(request, published(tournament_at(key), "round-documents", _released_rounds)[1], list)


def _released_rounds(event: Event) -> list[Document]:
    return [round_document(event, one, None) for one in event.released]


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
        return Response(entrant_document(entrant) | {"id": entrant.pk or 0}, status=201)
