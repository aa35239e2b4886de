"""Describes auctions and tricks for the OpenAPI document."""

from typing import Any

from rest_framework import serializers as s

from scoring.engine.cards import PACK, SUITS, Trump


def cards(**options: Any) -> s.ListField:
    return s.ListField(child=s.ChoiceField(PACK), **options)


def trump(**options: Any) -> s.ChoiceField:
    return s.ChoiceField([one.value for one in Trump], **options)


class AuctionTurn(s.Serializer[Any]):
    seat = s.IntegerField()
    bid = s.IntegerField(required=False, allow_null=True, help_text="With no bid and no trump, it is a pass.")
    trump = trump(required=False, allow_null=True)


class TrickCards(s.Serializer[Any]):
    cards = cards(help_text="In the order played.")
    joker_suit = s.ChoiceField([suit.value for suit in SUITS.values()], required=False, allow_null=True)
    ripper_called = s.BooleanField(required=False)


class CardRecord(s.Serializer[Any]):
    tricks = TrickCards(many=True)
    clockwise = s.ListField(child=s.IntegerField(), required=False, help_text="The seats in rising order unless given.")
    ruling = s.CharField(required=False, allow_blank=True, help_text="Needed to record an illegal play.")
