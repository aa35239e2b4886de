from django.urls import include, path

from roster.api import roster

_in_a_club = [
    path("players/", roster.Players.as_view()),
    path("players/<id:id>/", roster.OnePlayer.as_view()),
    path("players/<id:id>/claim/", roster.Claim.as_view()),
    path("players/<id:id>/merge/", roster.MergePlayer.as_view()),
    path("players/<id:id>/unmerge/", roster.UndoMerge.as_view()),
    path("merges/", roster.Merges.as_view()),
]

urlpatterns = [path("clubs/<str:slug>/", include(_in_a_club))]
