from django.urls import URLPattern, URLResolver, include, path

from leaderboards.pages import player, records, table

urlpatterns: list[URLPattern | URLResolver] = [
    path("c/<str:slug>/", table.table, name="club"),
    path("c/<str:slug>/table.csv", table.table_csv, name="table-csv"),
    path("c/<str:slug>/players/<id:player_id>/", player.player, name="player"),
    path("c/<str:slug>/records/", records.club_records, name="records"),
    path("", include("leaderboards.pages.manage_urls")),
]
