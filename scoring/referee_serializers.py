"""Every field of the referee's answers. Each is written from the engine's own verdict."""

from rest_framework import serializers as s

from common.api.serializers import Serializer, TextField
from scoring.engine.auction import Auction, Status
from scoring.engine.play_facts import contract_data
from scoring.sheets import fields

_RULE = "A stable code for the rule that decides it."


class _Reasoned(Serializer):
    rule = s.CharField(source="code", help_text=_RULE)
    reason = TextField()


class TrickAnswer(_Reasoned):
    winner = s.IntegerField(help_text="In the order played, from 0.")
    points = s.IntegerField()


class LegalAnswer(_Reasoned):
    legal = fields.cards(source="cards")


class MisdealAnswer(_Reasoned):
    misdeal = s.BooleanField()


class ChangeAnswer(Serializer):
    changes = s.DictField(child=s.DictField(), help_text="By trump: the lowest `bid` or null, and the `reason`.")


class AuctionAnswer(Serializer):
    status = fields.choice(Status)
    next = s.IntegerField(allow_null=True)
    declarer = s.IntegerField(allow_null=True)
    contract = s.DictField(allow_null=True)
    second_round = s.BooleanField()

    def get_next(self, auction: Auction) -> int | None:
        return auction.waiting[0] if auction.status is Status.OPEN else None

    def get_declarer(self, auction: Auction) -> int | None:
        return auction.bidder if auction.status is Status.WON else None

    def get_contract(self, auction: Auction) -> dict[str, object] | None:
        return contract_data(auction.contract) if auction.contract else None


class ReplayedTrick(Serializer):
    seats = s.ListField(child=s.IntegerField())
    winner = s.IntegerField(help_text="A seat.")
    points = s.IntegerField(source="verdict.points")
    rule = s.CharField(source="verdict.code", help_text=_RULE)
    reason = TextField(source="verdict.reason")


class IllegalPlay(Serializer):
    trick = s.IntegerField(source="number")
    seat = s.IntegerField()
    card = s.CharField()
    legal = fields.cards(source="allowed.cards")
    rule = s.CharField(source="allowed.code", help_text=_RULE)
    reason = TextField(source="explanation")


class ReplayAnswer(Serializer):
    friend = s.IntegerField(allow_null=True)
    solo = s.CharField(allow_null=True)
    points = s.IntegerField()
    discards = fields.cards()
    tricks = ReplayedTrick(many=True)
    illegal = IllegalPlay(many=True)
