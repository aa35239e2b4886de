from django.urls import URLPattern, URLResolver, path

from common.tabular.writing import file_paths
from leaderboards.pages import records, table

urlpatterns: list[URLPattern | URLResolver] = [
    path("c/<str:slug>/", table.table, name="club"),
    path("c/<str:slug>/ranking/", table.table, name="ranking"),
    *file_paths("c/<str:slug>/table", table.table_file, "table"),
    path("c/<str:slug>/records/", records.club_records, name="records"),
]
