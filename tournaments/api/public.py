"""What anyone with a tournament's key may do."""

from contextlib import suppress

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import user_with_token
from clubs.api.base import MAY_TAKE_PERSONAL_TOKEN
from clubs.models import User
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.views import REFUSALS, bearer_token
from common.limits import address_of
from common.refusals import Unidentified
from common.tabular.writing import EITHER_FILE, FileType
from scoring.api.base import OpenView
from tournaments.api import serializers
from tournaments.api.base import described
from tournaments.api.standings import TournamentStandings
from tournaments.event import Event
from tournaments.export import results_download
from tournaments.pages.public import REGISTRATIONS
from tournaments.publishing import published
from tournaments.services.change import tournament_at
from tournaments.services.entrants import register
from tournaments.standings import Standings


class PublicStandings(OpenView):
    @described("Read a tournament's standings", answer=TournamentStandings, auth=[])
    def get(self, request: Request, key: str) -> HttpResponse:
        _, body = published(tournament_at(key), "standings.json", _standings)
        return HttpResponse(body, content_type=JSONRenderer.media_type)


class PublicRounds(OpenView):
    @described(
        "List its released rounds", answer=page_of(serializers.TournamentRound), parameters=PAGE_PARAMETERS, auth=[]
    )
    def get(self, request: Request, key: str) -> HttpResponse:
        # Each round is kept as JSON already, so only the frame of the page is written here.
        page = paginated(request, published(tournament_at(key), "rounds.json", _released_rounds)[1], list).data
        results = b",".join(page.pop("results"))
        body = b'%s,"results":[%s]}' % (_json(page).removesuffix(b"}"), results)
        return HttpResponse(body, content_type=JSONRenderer.media_type)


def _standings(event: Event) -> bytes:
    standings = Standings.of(event)
    return _json(TournamentStandings(standings, context={"standings": standings}).data)


def _released_rounds(event: Event) -> list[bytes]:
    return [_json(serializers.TournamentRound(one).data) for one in event.released]


def _json(data: object) -> bytes:
    written: bytes = JSONRenderer().render(data)
    return written


class PublicFile(OpenView):
    @extend_schema(summary="Download its results", tags=["tournaments"], auth=[], responses=EITHER_FILE | REFUSALS)
    def get(self, request: Request, key: str, name: str, file_type: FileType) -> HttpResponse:
        return results_download(tournament_at(key), name, file_type)


class Register(OpenView):
    @described(
        "Register for it; a repeat changes nothing",
        serializers.Registration,
        serializers.RegisteredEntrant,
        201,
        auth=MAY_TAKE_PERSONAL_TOKEN,
    )
    def post(self, request: Request, key: str) -> Response:
        tournament = tournament_at(key)
        REGISTRATIONS.spend(f"{key} {address_of(request)}")
        user = _sender(request)
        entrant, is_new = register(tournament=tournament, data=self.body, user=user)
        if entrant.player and not (user and entrant.player.user_id == user.pk):
            entrant.player = None  # the roster is the club's own
        entrant.pk = entrant.pk or 0  # a hidden entrant's own id would say which of the masked names they are
        context = {"request": request, "with_pass": is_new}
        return Response(serializers.RegisteredEntrant(entrant, context=context).data, status=201)


def _sender(request: Request) -> User | None:
    """Registering needs no account, so a token that is not a personal one is no reason to refuse."""
    with suppress(Unidentified):
        return user_with_token(token) if (token := bearer_token(request)) else None
    return None
