from django.urls import URLPattern, URLResolver, path

from common.tabular.writing import file_paths
from leaderboards.api import badges, figures

urlpatterns: list[URLPattern | URLResolver] = [
    path("clubs/<str:slug>/leaderboard/", figures.LeaderboardView.as_view()),
    *file_paths("clubs/<str:slug>/leaderboard", figures.LeaderboardFileView.as_view()),
    path("clubs/<str:slug>/players/<id:player_id>/statistics/", figures.StatisticsView.as_view()),
    path("clubs/<str:slug>/players/<id:player_id>/badges/", badges.BadgesView.as_view()),
    path("clubs/<str:slug>/players/<id:player_id>/versus/<id:other_id>/", figures.VersusView.as_view()),
    path("clubs/<str:slug>/records/", figures.RecordsView.as_view()),
]
