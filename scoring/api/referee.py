"""The referee's routes. They store nothing and need no token."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.views import REFUSALS
from scoring import referee
from scoring.api.base import OpenView
from scoring.api.play_serializers import AuctionTurn, CardRecord, TrickCards, cards, trump
from scoring.api.serializers import RulesField, Shape


class _Question(Shape):
    rules = RulesField(required=False)


class _Reasoned(Shape):
    rule = s.CharField(help_text="A stable code for the rule that decides it.")
    reason = s.CharField()


class TrickQuestion(_Question, TrickCards):
    trump = trump()
    trick = s.IntegerField(min_value=1, max_value=10)


class TrickAnswer(_Reasoned):
    winner = s.IntegerField(help_text="In the order played, from 0.")
    points = s.IntegerField()


class LegalQuestion(TrickQuestion):
    hand = cards()


class LegalAnswer(_Reasoned):
    legal = cards()


class MisdealQuestion(_Question):
    hand = cards()


class MisdealAnswer(_Reasoned):
    misdeal = s.BooleanField()


class ChangeQuestion(_Question):
    bid = s.IntegerField()
    trump = trump()


class ChangeAnswer(Shape):
    changes = s.DictField(child=s.DictField(), help_text="By trump: the lowest `bid` or null, and the `reason`.")


class AuctionQuestion(_Question):
    auction = AuctionTurn(many=True)
    players = s.IntegerField(min_value=3, max_value=5, required=False)
    opener = s.IntegerField(required=False)


class AuctionAnswer(Shape):
    status = s.ChoiceField(["open", "won", "redeal"])
    next = s.IntegerField(allow_null=True)
    declarer = s.IntegerField(allow_null=True)
    contract = s.DictField(allow_null=True)
    second_round = s.BooleanField()


class ReplayQuestion(_Question, CardRecord):
    declarer = s.IntegerField()
    trump = trump()
    call = s.CharField()
    friend = s.IntegerField(required=False, allow_null=True, help_text="Only for a friend called by name.")


class ReplayedTrick(TrickAnswer):
    winner = s.IntegerField(help_text="A seat.")
    seats = s.ListField(child=s.IntegerField())


class IllegalPlay(LegalAnswer):
    trick = s.IntegerField()
    seat = s.IntegerField()
    card = s.CharField()


class ReplayAnswer(Shape):
    friend = s.IntegerField(allow_null=True)
    solo = s.CharField(allow_null=True)
    points = s.IntegerField()
    discards = cards()
    tricks = ReplayedTrick(many=True)
    illegal = IllegalPlay(many=True)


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
