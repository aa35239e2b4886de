from django.urls import include, path

from leaderboards.api import roster, seasons

_IN_A_CLUB = [
    path("players/", roster.Players.as_view()),
    path("players/<id:id>/", roster.OnePlayer.as_view()),
    path("players/<id:id>/claim/", roster.Claim.as_view()),
    path("players/<id:id>/merge/", roster.MergePlayer.as_view()),
    path("players/<id:id>/unmerge/", roster.UndoMerge.as_view()),
    path("merges/", roster.Merges.as_view()),
    path("seasons/", seasons.Seasons.as_view()),
    path("seasons/<id:id>/", seasons.OneSeason.as_view()),
    path("seasons/<id:id>/checklist/", seasons.Checklist.as_view()),
    path("seasons/<id:id>/close/", seasons.Close.as_view()),
    path("seasons/<id:id>/reopen/", seasons.Reopen.as_view()),
    path("seasons/<id:id>/changes/", seasons.Changes.as_view()),
    path("hall-of-fame/", seasons.HallOfFame.as_view()),
    path("rules/", seasons.Rules.as_view()),
]

urlpatterns = [path("clubs/<str:slug>/", include(_IN_A_CLUB))]
