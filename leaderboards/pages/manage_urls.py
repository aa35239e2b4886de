from django.urls import include, path

from leaderboards.pages import own_player, roster, seasons

_IN_A_CLUB = [
    path("players/", roster.players, name="players"),
    path("players/<id:id>/edit/", own_player.edit_player, name="edit-player"),
    path("players/<id:id>/claim/", roster.claim, name="claim-player"),
    path("players/<id:id>/release/", roster.release, name="release-player"),
    path("players/<id:id>/delete/", roster.delete_player, name="delete-player"),
    path("players/<id:id>/merge/", roster.merge, name="merge-player"),
    path("players/<id:id>/unmerge/", roster.undo_merge, name="undo-merge"),
    path("seasons/", seasons.seasons, name="seasons"),
    path("seasons/new/", seasons.new_season, name="new-season"),
    path("seasons/<id:id>/", seasons.season, name="season"),
    path("seasons/<id:id>/edit/", seasons.edit_season, name="edit-season"),
    path("seasons/<id:id>/delete/", seasons.delete_season, name="delete-season"),
    path("seasons/<id:id>/close/", seasons.close_season, name="close-season"),
    path("seasons/<id:id>/reopen/", seasons.reopen_season, name="reopen-season"),
    path("hall-of-fame/", seasons.hall_of_fame, name="hall-of-fame"),
    path("rules/", seasons.club_rules, name="club-rules"),
]

urlpatterns = [path("c/<slug>/", include(_IN_A_CLUB))]
