from django.urls import include, path

from common.tabular.writing import file_paths
from nights.pages import attendance, codes, desk, desk_steps, door, opening, reshuffling, results, table_link, ticking

_at_the_desk = [
    path("", desk.tables, name="night-desk"),
    path("standings/", desk.standings, name="night-desk-standings"),
    path("live/", desk.live, name="night-desk-live"),
    path("attendance/", ticking.attendance, name="night-desk-attendance"),
    path("here/", desk_steps.here, name="night-here"),
    path("players/<id:player_id>/", desk_steps.person, name="night-person"),
    path("seat/", desk_steps.seat, name="night-seat"),
    path("undo/", desk_steps.undo, name="night-undo"),
    path("take-in/", desk_steps.take_in, name="night-take-in"),
    path("reshuffle/", reshuffling.reshuffle, name="night-reshuffle"),
    path("door/", codes.door_code, name="night-door-code"),
    path("tables/<id:number>/", codes.table_code, name="night-table-code"),
    path("codes/", codes.all_codes, name="night-codes"),
    path("edit/", opening.edit, name="night-edit"),
    path("delete/", opening.delete, name="night-delete"),
    path("close/", opening.close, name="night-close"),
    path("reopen/", opening.reopen, name="night-reopen"),
]

urlpatterns = [
    path("c/<str:slug>/nights/tonight/", opening.open_tonight, name="open-tonight"),
    path("c/<str:slug>/nights/new/", opening.new, name="new-night"),
    path("c/<str:slug>/nights/<str:id>/desk/", include(_at_the_desk)),
    path("door/<str:key>/", door.door, name="night-door"),
    path("door/<str:key>/live/", door.live, name="night-door-live"),
    path("c/<str:slug>/nights/", results.nights, name="nights"),
    path("c/<str:slug>/nights/<date:day>/", results.night, name="night-day"),
    path("c/<str:slug>/nights/<date:day>/card.png", results.picture),
    path("c/<str:slug>/nights/<date:day>/badges/", results.badges, name="night-badges"),
    path("c/<str:slug>/attendance/", attendance.attendance, name="attendance"),
    *file_paths("c/<str:slug>/attendance", attendance.download, "attendance"),
    path("n/<str:key>/", table_link.table_link, name="night-table"),
]
