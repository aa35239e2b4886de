from django.urls import URLPattern, URLResolver, path

from common.tabular.writing import file_paths
from leaderboards.pages import badges, records, table

urlpatterns: list[URLPattern | URLResolver] = [
    path("c/<str:slug>/ranking/", table.table, name="ranking"),
    path("c/<str:slug>/ranking/card.png", table.picture),
    *file_paths("c/<str:slug>/table", table.table_file, "table"),
    path("c/<str:slug>/records/", records.club_records, name="records"),
    path("c/<str:slug>/players/<id:player_id>/badges/", badges.badges, name="badges"),
    path("c/<str:slug>/players/<id:player_id>/badges/card/", badges.badges_card, name="badges-card"),
]
