from django.urls import URLPattern, URLResolver, include, path

from leaderboards.api import figures

urlpatterns: list[URLPattern | URLResolver] = [
    path("clubs/<str:slug>/leaderboard/", figures.LeaderboardRoute.as_view()),
    path("clubs/<str:slug>/leaderboard.csv", figures.LeaderboardCsvRoute.as_view()),
    path("clubs/<str:slug>/players/<id:player_id>/statistics/", figures.StatisticsRoute.as_view()),
    path("clubs/<str:slug>/records/", figures.RecordsRoute.as_view()),
    path("", include("leaderboards.api.manage_urls")),
]
