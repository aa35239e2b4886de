from django.urls import URLPattern, URLResolver, path

from common.tabular.writing import file_paths
from spreadsheets.api import exports, imports

urlpatterns: list[URLPattern | URLResolver] = [
    path("clubs/<str:slug>/imports/", imports.Imports.as_view()),
    path("clubs/<str:slug>/imports/<id:id>/", imports.OneImport.as_view()),
    path("clubs/<str:slug>/imports/<id:id>/start/", imports.Start.as_view()),
    path("clubs/<str:slug>/imports/<id:id>/undo/", imports.Undo.as_view()),
    *file_paths("clubs/<str:slug>/deals", exports.ClubDeals.as_view()),
    *file_paths("clubs/<str:slug>/players/<id:player_id>/deals", exports.PlayerDeals.as_view()),
]
