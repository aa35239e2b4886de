from django.urls import path

from home.pages import club, front, hall_of_fame, me, player, recap, versus

urlpatterns = [
    path("", front.home, name="home"),
    path("start/", front.front, name="front"),
    path("c/<str:slug>/", club.club_home, name="club"),
    path("c/<str:slug>/first-hour/skip/", club.skip_task, name="skip-task"),
    path("c/<str:slug>/players/<id:player_id>/", player.player, name="player"),
    path("c/<str:slug>/players/<id:player_id>/card.png", player.picture),
    path("c/<str:slug>/players/<id:player_id>/figures/", player.figures, name="player-figures"),
    path("c/<str:slug>/players/<id:player_id>/versus/", versus.choose_other, name="choose-versus"),
    path("c/<str:slug>/players/<id:player_id>/versus/<id:other_id>/", versus.versus, name="versus"),
    path("c/<str:slug>/me/", me.me, name="me"),
    path("c/<str:slug>/seasons/<id:season_id>/players/<id:player_id>/", recap.recap, name="recap"),
    path("c/<str:slug>/seasons/<id:season_id>/players/<id:player_id>/card.png", recap.picture),
    path("c/<str:slug>/hall-of-fame/", hall_of_fame.hall_of_fame, name="hall-of-fame"),
]
