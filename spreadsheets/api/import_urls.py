from django.urls import path

from spreadsheets.api import imports

urlpatterns = [
    path("clubs/<str:slug>/imports/", imports.Imports.as_view()),
    path("clubs/<str:slug>/imports/<id:id>/", imports.OneImport.as_view()),
    path("clubs/<str:slug>/imports/<id:id>/start/", imports.Start.as_view()),
    path("clubs/<str:slug>/imports/<id:id>/undo/", imports.Undo.as_view()),
]
