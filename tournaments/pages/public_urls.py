from django.urls import include, path

from tournaments import export, feeds
from tournaments.pages import printing, public, signing

_FILES = {"standings": export.standings_rows, "seating": export.seating_rows, "deals": export.deal_rows}

_public = [
    path("", public.page, {"part": "seats"}, name="tournament"),
    path("standings/", public.page, {"part": "standings"}, name="tournament-standings"),
    path("bracket/", public.page, {"part": "bracket"}, name="tournament-bracket"),
    path("projector/", public.page, {"part": "projector"}, name="tournament-projector"),
    path("register/", public.registration, name="tournament-register"),
    *(path(f"live/{part}/", public.live, {"part": part}, name=f"tournament-live-{part}") for part in feeds.PARTS),
    *(
        path(f"{name}.csv", public.export, {"name": name, "rows": rows}, name=f"tournament-{name}-csv")
        for name, rows in _FILES.items()
    ),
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
