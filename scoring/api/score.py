from types import SimpleNamespace

from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.views import REFUSALS
from common.inputs import read_whole
from common.refusals import Problems
from common.text import Text
from scoring.api import serializers
from scoring.api.base import OpenView
from scoring.engine.deal import MAX_PLAYING, MAX_SEATS, MIN_PLAYING
from scoring.engine.facts import read_deal
from scoring.engine.options import read_rules
from scoring.engine.sheet import score_sheet
from scoring.models import MAX_ROWS

EXAMPLE_DEAL = {"declarer": 0, "bid": 15, "trump": "hearts", "friend": 3, "points": 16}


class Score(OpenView):
    @extend_schema(
        summary="Score deals as one unfinished sheet, storing nothing",
        request=serializers.ScoreRequest,
        responses={200: serializers.Scored, **REFUSALS},
        examples=[
            OpenApiExample("One deal", {"rules": "unit", "players": 5, "deals": [EXAMPLE_DEAL]}, request_only=True)
        ],
    )
    def post(self, request: Request) -> Response:
        body = self.body  # before gathering, or an unreadable body would also be blamed for having no deals
        problems = Problems()
        with problems.gathering():
            rules = read_rules(body.get("rules"))
        with problems.gathering():
            seats = read_whole(body.get("players", MAX_PLAYING), "players", MIN_PLAYING, MAX_SEATS)
        given = body.get("deals")
        if not isinstance(given, list):
            problems.add("deals", "bad_deals", Text("Give a list of deals."))
        elif len(given) > MAX_ROWS:
            problems.add("deals", "too_many_deals", Text("One request scores at most 500 deals."))
        problems.refuse_if_any()

        deals = []
        for index, data in enumerate(body["deals"]):
            with problems.gathering(deal=index):
                deals.append(read_deal(data, rules, seats))
        problems.refuse_if_any()
        sheet = score_sheet(rules, seats, deals)
        results = [SimpleNamespace(result=result, seat_count=seats) for result in sheet.results]
        totals = [tally.score for tally in sheet.tallies]
        return Response(serializers.Scored.write(SimpleNamespace(results=results, totals=totals, pot=sheet.pot)))
