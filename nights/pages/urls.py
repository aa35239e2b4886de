from django.urls import path

from scoring.pages import club_games

urlpatterns = [
    path("c/<str:slug>/nights/", club_games.games, name="nights"),
]
