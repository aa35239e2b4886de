from django.urls import include, path

from seasons.api import seasons

_in_a_club = [
    path("seasons/", seasons.Seasons.as_view()),
    path("seasons/<id:id>/", seasons.OneSeason.as_view()),
    path("seasons/<id:id>/checklist/", seasons.Checklist.as_view()),
    path("seasons/<id:id>/close/", seasons.Close.as_view()),
    path("seasons/<id:id>/reopen/", seasons.Reopen.as_view()),
    path("seasons/<id:id>/changes/", seasons.Changes.as_view()),
    path("hall-of-fame/", seasons.HallOfFame.as_view()),
    path("rules/", seasons.Rules.as_view()),
]

urlpatterns = [path("clubs/<str:slug>/", include(_in_a_club))]
