from django.urls import include, path

from common.tabular.writing import file_paths
from tournaments import export, feeds
from tournaments.pages import printing, public, signing

_public = [
    path("", public.page, {"part": "seats"}, name="tournament"),
    path("standings/", public.page, {"part": "standings"}, name="tournament-standings"),
    path("bracket/", public.page, {"part": "bracket"}, name="tournament-bracket"),
    path("projector/", public.page, {"part": "projector"}, name="tournament-projector"),
    path("our-rules/", public.rules, name="tournament-rules"),
    path("register/", public.registration, name="tournament-register"),
    *(path(f"live/{part}/", public.live, {"part": part}, name=f"tournament-live-{part}") for part in feeds.PARTS),
    *(one for name in export.FILES for one in file_paths(name, public.export, f"tournament-{name}", name=name)),
]

_printing = [
    path("cards/", printing.cards, name="print-cards"),
    path("seating/", printing.seating, name="print-seating"),
    path("sheets/", printing.sheets, name="print-sheets"),
]

urlpatterns = [
    path("t/<str:key>/", include(_public)),
    path("c/<str:slug>/tournaments/<id:id>/rounds/<id:round>/", include(_printing)),
    path("g/<str:token>/confirm/", signing.confirm, name="confirm-sheet"),
]
