from django.urls import include, path

from roster.pages import account, own_player, roster, which_one

_in_a_club = [
    path("players/", roster.players, name="players"),
    path("players/add/", roster.add_players, name="add-players"),
    path("players/<id:id>/edit/", own_player.edit_player, name="edit-player"),
    path("players/<id:id>/claim/", roster.claim, name="claim-player"),
    path("players/<id:id>/release/", roster.release, name="release-player"),
    path("players/<id:id>/delete/", roster.delete_player, name="delete-player"),
    path("players/<id:id>/merge/", roster.merge, name="merge-player"),
    path("players/<id:id>/unmerge/", roster.undo_merge, name="undo-merge"),
    path("which-one/", which_one.which_one, name="which-one"),
    path("which-one/new/", which_one.newcomer, name="newcomer"),
    path("which-one/not-me/", which_one.not_me, name="not-me"),
]

urlpatterns = [
    path("account/delete/", account.delete_account, name="delete-account"),
    path("c/<str:slug>/", include(_in_a_club)),
]
