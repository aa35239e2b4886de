from django.urls import include, path

from seasons.pages import seasons

_in_a_club = [
    path("seasons/", seasons.seasons, name="seasons"),
    path("seasons/new/", seasons.new_season, name="new-season"),
    path("seasons/<id:id>/", seasons.season, name="season"),
    path("seasons/<id:id>/edit/", seasons.edit_season, name="edit-season"),
    path("seasons/<id:id>/delete/", seasons.delete_season, name="delete-season"),
    path("seasons/<id:id>/close/", seasons.close_season, name="close-season"),
    path("seasons/<id:id>/reopen/", seasons.reopen_season, name="reopen-season"),
    path("rules/", seasons.club_rules, name="club-rules"),
]

urlpatterns = [path("c/<str:slug>/", include(_in_a_club))]
