"""The referee's routes. They store nothing and need no token."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.serializers import Serializer
from common.api.views import REFUSALS
from scoring import referee
from scoring.api.base import OpenView
from scoring.engine.cards import Trump
from scoring.referee_serializers import (
    AuctionAnswer,
    ChangeAnswer,
    LegalAnswer,
    MisdealAnswer,
    ReplayAnswer,
    TrickAnswer,
)
from scoring.sheets import fields
from scoring.sheets.serializers import AuctionTurn, CardRecord, TrickCards


class _Question(Serializer):
    rules = fields.RulesField(required=False)


class TrickQuestion(_Question, TrickCards):
    trump = fields.choice(Trump)
    trick = s.IntegerField(min_value=1, max_value=10)


class LegalQuestion(TrickQuestion):
    hand = fields.cards()


class MisdealQuestion(_Question):
    hand = fields.cards()


class ChangeQuestion(_Question):
    bid = s.IntegerField()
    trump = fields.choice(Trump)


class AuctionQuestion(_Question):
    auction = AuctionTurn(many=True)
    players = s.IntegerField(min_value=3, max_value=5, required=False)
    opener = s.IntegerField(required=False)


class ReplayQuestion(_Question, CardRecord):
    declarer = s.IntegerField()
    trump = fields.choice(Trump)
    call = s.CharField()
    friend = s.IntegerField(required=False, allow_null=True, help_text="Only for a friend called by name.")


def _route(summary: str, question: Any, answer: Any, ask: Callable[[referee.Data], referee.Answer]) -> Any:
    class Referee(OpenView):
        @extend_schema(summary=summary, tags=["referee"], request=question, responses={200: answer, **REFUSALS})
        def post(self, request: Request) -> Response:
            return Response(ask(self.body))

    return Referee.as_view()


trick = _route("Who wins this trick?", TrickQuestion, TrickAnswer, referee.who_wins)
legal = _route("Which cards may be played?", LegalQuestion, LegalAnswer, referee.which_are_legal)
misdeal = _route("Is this hand a misdeal?", MisdealQuestion, MisdealAnswer, referee.is_it_a_misdeal)
change = _route("What does a change of trump cost?", ChangeQuestion, ChangeAnswer, referee.what_a_change_costs)
auction = _route("How does this auction stand?", AuctionQuestion, AuctionAnswer, referee.how_the_auction_stands)
replay = _route("Replay a deal from its ten tricks", ReplayQuestion, ReplayAnswer, referee.replay_the_deal)
