from django.urls import path

from scoring.pages import referee

urlpatterns = [
    path("referee/", referee.from_home, name="referee"),
    path("g/<str:token>/referee/", referee.in_game, name="referee"),
]
