from django.urls import path

from spreadsheets.pages import imports

urlpatterns = [
    path("c/<str:slug>/imports/", imports.imports, name="imports"),
    path("c/<str:slug>/imports/<id:import_id>/", imports.one_import, name="import"),
    path("c/<str:slug>/imports/<id:import_id>/undo/", imports.undo, name="undo-import"),
]
