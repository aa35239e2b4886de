from django.urls import path

from tournaments.pages import setup

urlpatterns = [
    path("c/<str:slug>/tournaments/", setup.tournaments, name="tournaments"),
    path("c/<str:slug>/tournaments/new/", setup.new_tournament, name="new-tournament"),
    path("c/<str:slug>/tournaments/<id:id>/settings/", setup.settings, name="tournament-settings"),
    path("c/<str:slug>/tournaments/<id:id>/delete/", setup.delete, name="delete-tournament"),
]
