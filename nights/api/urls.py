from django.urls import include, path

from common.tabular.writing import file_paths
from nights.api import attendance, nights

_night = [
    path("", nights.OneNight.as_view()),
    path("arrivals/", nights.Arrivals.as_view()),
    path("departures/", nights.Departures.as_view()),
    path("tables/", nights.Tables.as_view()),
    path("moves/", nights.Moves.as_view()),
    path("close/", nights.Close.as_view()),
    path("reopen/", nights.Reopen.as_view()),
]

urlpatterns = [
    path("clubs/<str:slug>/nights/", nights.Nights.as_view()),
    path("clubs/<str:slug>/nights/<str:id>/", include(_night)),
    *file_paths("clubs/<str:slug>/attendance", attendance.AttendanceFile.as_view()),
]
