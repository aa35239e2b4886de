from django.urls import include, path

from common.tabular.writing import file_paths
from scoring.api import club_games, contract, deals, games, referee, rule_sets, score

_game = [
    path("", games.OneGame.as_view()),
    *file_paths("export", games.Export.as_view()),
    path("stakes/", games.Stakes.as_view()),
    path("end/", games.End.as_view()),
    path("reopen/", games.Reopen.as_view()),
    path("again/", games.Again.as_view()),
    path("rules/", games.GameRules.as_view()),
    path("players/", games.Players.as_view()),
    path("seating/", games.Seating.as_view()),
    path("swap/", games.Swap.as_view()),
    path("token/", games.Token.as_view()),
    path("contract/", contract.Contract.as_view()),
    path("deals/", deals.Deals.as_view()),
    path("deals/<str:key>/", deals.OneDeal.as_view()),
    path("deals/<str:key>/history/", deals.DealHistory.as_view()),
    path("deals/<str:key>/restore/", deals.Restore.as_view()),
    path("adjustments/", deals.Adjustments.as_view()),
    path("adjustments/<str:key>/", deals.OneAdjustment.as_view()),
]

urlpatterns = [
    path("score/", score.Score.as_view()),
    path("referee/trick/", referee.trick),
    path("referee/legal/", referee.legal),
    path("referee/misdeal/", referee.misdeal),
    path("referee/change/", referee.change),
    path("referee/auction/", referee.auction),
    path("referee/replay/", referee.replay),
    path("games/", games.Games.as_view()),
    path("games/<str:id>/", include(_game)),
    path("clubs/<str:slug>/games/", club_games.ClubGames.as_view()),
    path("clubs/<str:slug>/games/<str:id>/", club_games.OneClubGame.as_view()),
    path("clubs/<str:slug>/rule-sets/", rule_sets.RuleSets.as_view()),
    path("clubs/<str:slug>/rule-sets/<id:id>/", rule_sets.OneRuleSet.as_view()),
    path("clubs/<str:slug>/adoptions/", club_games.Adoptions.as_view()),
]
