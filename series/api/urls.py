from django.urls import URLPattern, URLResolver, include, path

from common.tabular.writing import file_paths
from series.api import public, series

_in_a_club = [
    path("", series.AllSeries.as_view()),
    path("<id:id>/", series.OneSeries.as_view()),
    path("<id:id>/people/", series.People.as_view()),
    path("<id:id>/suggestions/", series.Suggestions.as_view()),
    path("<id:id>/decisions/", series.Decisions.as_view()),
    path("<id:id>/decisions/<id:decision_id>/", series.OneDecision.as_view()),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("clubs/<str:slug>/series/", include(_in_a_club)),
    path("series/<str:key>/standings/", public.PublicStandings.as_view()),
    *file_paths("series/<str:key>/standings", public.PublicFile.as_view()),
]
