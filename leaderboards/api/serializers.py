"""What the tables, statistics and records look like. These both describe the answers and write them."""

from typing import Any

from rest_framework import serializers

from leaderboards.records import Feat

Shape = serializers.Serializer[Any]


class NamedPlayer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField(help_text="Masked for outsiders if the player is hidden.")


class Totals(Shape):
    total = serializers.IntegerField()
    deals = serializers.IntegerField()
    games = serializers.IntegerField()
    average = serializers.FloatField(allow_null=True)
    rating = serializers.FloatField(allow_null=True, help_text="Null until it has been computed.")
    rating_error = serializers.FloatField(allow_null=True, help_text="One standard error.")


class LeaderboardRow(Totals):
    rank = serializers.IntegerField(allow_null=True, help_text="Null under the season's minimum of deals.")
    player = NamedPlayer()
    declared = serializers.IntegerField()
    made = serializers.IntegerField()
    form = serializers.ListField(child=serializers.IntegerField(), help_text="The last five games, oldest first.")


class RuleSetUsed(Shape):
    key = serializers.CharField(help_text="Give it as `rules` to see only these games.")
    name = serializers.CharField()
    games = serializers.IntegerField()


class Leaderboard(Shape):
    count = serializers.IntegerField()
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = LeaderboardRow(many=True)
    frozen = serializers.BooleanField(help_text="It is the table that was stored when the season closed.")
    ratings_updating = serializers.BooleanField()
    ratings_set_aside = serializers.BooleanField(help_text="Their job kept failing. An organiser can try again.")
    too_many_to_rate = serializers.BooleanField(help_text="If so, no row has a rating.")
    rule_sets = RuleSetUsed(many=True)


class DealResults(Shape):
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


class DayTotals(Shape):
    day = serializers.DateField()
    total = serializers.IntegerField()
    deals = serializers.IntegerField()


class BestDeal(Shape):
    score = serializers.IntegerField()
    game = serializers.CharField()
    deal = serializers.CharField(help_text="Its key.")
    played_on = serializers.DateField()


class PlayerStatistics(Totals):
    player = NamedPlayer()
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


class ClubRecord(Shape):
    record = serializers.ChoiceField([feat.value for feat in Feat])
    value = serializers.IntegerField()
    player = NamedPlayer()
    game = serializers.CharField()
    played_on = serializers.DateField()


class ClubRecords(Shape):
    deals = serializers.IntegerField()
    deals_with_contract = serializers.IntegerField()
    bids = BidResults(many=True)
    trumps = TrumpResults(many=True)
    records = ClubRecord(many=True)
