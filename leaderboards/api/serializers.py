"""What the tables, statistics and records look like. These both describe the answers and write them."""

from collections.abc import Callable, Iterable
from typing import Any

from rest_framework import serializers

from common.api.serializers import Serializer
from leaderboards.columns import COLUMNS, Column, column_named
from leaderboards.records import Feat

Fields = dict[str, "serializers.Field[Any, Any, Any, Any]"]

_FIELD_OF_TYPE: dict[type, Callable[..., Any]] = {
    int: serializers.IntegerField,
    float: serializers.FloatField,
    list: lambda **options: serializers.ListField(child=serializers.IntegerField(), **options),
}


def _fields_of(columns: Iterable[Column]) -> Fields:
    return {
        column.name: _FIELD_OF_TYPE[column.format.api_type](allow_null=column.allow_null, help_text=column.help_text)
        for column in columns
    }


class NamedPlayer(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(help_text="Masked for outsiders if the player is hidden.")


class Totals(Serializer):
    def get_fields(self) -> Fields:
        shared = ("total", "deals", "games", "average", "rating", "rating_error")  # with a player's statistics
        return _fields_of(map(column_named, shared)) | super().get_fields()


class LeaderboardRow(Totals):
    rank = serializers.IntegerField(allow_null=True, help_text="Null under the season's minimum of deals.")
    moved = serializers.IntegerField(
        allow_null=True,
        help_text="Places gained since before the period's latest day of play. Null without a rank then or now.",
    )
    player = NamedPlayer()

    def get_fields(self) -> Fields:
        return super().get_fields() | _fields_of(COLUMNS)


class RuleSetUsed(Serializer):
    key = serializers.CharField(help_text="Give it as `rules` to see only these games.")
    name = serializers.CharField()
    games = serializers.IntegerField()


class Leaderboard(Serializer):
    count = serializers.IntegerField()
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = LeaderboardRow(many=True)
    frozen = serializers.BooleanField(help_text="It is the table that was stored when the season closed.")
    ratings_updating = serializers.BooleanField()
    ratings_set_aside = serializers.BooleanField(help_text="Their job kept failing. An organiser can try again.")
    too_many_to_rate = serializers.BooleanField(help_text="If so, no row has a rating.")
    rule_sets = RuleSetUsed(many=True)


class DealResults(Serializer):
    deals = serializers.IntegerField()
    won = serializers.IntegerField(help_text="By that player's side; for a bid or a trump, contracts made.")
    total = serializers.IntegerField()
    average = serializers.FloatField(allow_null=True)


class BidResults(DealResults):
    bid = serializers.IntegerField()


class TrumpResults(DealResults):
    trump = serializers.CharField()


class ResultsWithPlayer(DealResults):
    player = NamedPlayer()


class SeasonTotals(Totals):
    season = serializers.IntegerField()
    name = serializers.CharField()


class DayTotals(Serializer):
    day = serializers.DateField()
    total = serializers.IntegerField()
    deals = serializers.IntegerField()


class BestDeal(Serializer):
    score = serializers.IntegerField()
    game = serializers.CharField()
    deal = serializers.CharField(help_text="Its key.")
    played_on = serializers.DateField()


class PlayerStatistics(Totals):
    player = NamedPlayer()
    rank = serializers.IntegerField(allow_null=True, help_text="As on the period's leaderboard. Null if unranked.")
    moved = serializers.IntegerField(allow_null=True, help_text="As on the period's leaderboard.")
    ranked = serializers.IntegerField(help_text="How many players have a rank in the period.")
    deals_with_contract = serializers.IntegerField(help_text="Roles, bids, trumps and partners count only these.")
    days = DayTotals(many=True)
    seasons = SeasonTotals(many=True)
    declarer = DealResults()
    friend = DealResults()
    defender = DealResults()
    bids = BidResults(many=True)
    trumps = TrumpResults(many=True)
    best_partner = ResultsWithPlayer(allow_null=True)
    toughest_opponent = ResultsWithPlayer(allow_null=True)
    best_deal = BestDeal(allow_null=True)


class SharedDeals(Serializer):
    deals = serializers.IntegerField(help_text="Only those with a contract, since the others have no sides.")
    total = serializers.IntegerField(help_text="What the first player scored in them.")


class Versus(Serializer):
    together = SharedDeals(help_text="On one side: as declarer and friend, or both as defenders.")
    against = SharedDeals(help_text="On opposite sides.")


class ClubRecord(Serializer):
    record = serializers.ChoiceField([feat.value for feat in Feat])
    value = serializers.IntegerField()
    player = NamedPlayer()
    game = serializers.CharField()
    played_on = serializers.DateField()


class ClubRecords(Serializer):
    deals = serializers.IntegerField()
    deals_with_contract = serializers.IntegerField()
    bids = BidResults(many=True)
    trumps = TrumpResults(many=True)
    records = ClubRecord(many=True)
