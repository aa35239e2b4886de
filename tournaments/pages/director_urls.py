from django.urls import URLPattern, URLResolver, include, path

from tournaments.pages import board, director_decisions, director_entrants, director_tables

_table = [
    path("", director_tables.table_page, name="director-table"),
    path("time/", board.give_time, name="director-table-time"),
    path("paper/", director_tables.paper_sheet, name="director-paper"),
    path("refill/", director_tables.refill, name="director-refill"),
    path("settle/", director_tables.settle, name="director-settle"),
    path("amend/", director_tables.amend, name="director-amend"),
]
_round: list[URLPattern | URLResolver] = [
    path("", board.earlier_round, name="director-round"),
    path("swap/", board.swap, name="director-swap"),
    path("release/", board.release, name="director-release"),
    path("recall/", board.recall, name="director-recall"),
    path("clock/", board.clock, name="director-clock"),
    path("time/", board.give_time, name="director-time"),
    path("confirm/", board.confirm, name="director-confirm"),
    path("tables/<id:number>/", include(_table)),
]
_entrant = [
    path("", director_entrants.edit, name="director-entrant"),
    path("check-in/", director_entrants.check_in_one, name="director-check-in"),
    path("withdraw/", director_entrants.withdraw, name="director-withdraw"),
    path("remove/", director_entrants.remove, name="director-remove"),
]
_tournament: list[URLPattern | URLResolver] = [
    path("", board.board, name="director"),
    path("draw/", board.draw, name="director-draw"),
    path("rounds/<id:round_number>/", include(_round)),
    path("entrants/", director_entrants.entrants, name="director-entrants"),
    path("entrants/<id:entrant_id>/", include(_entrant)),
    path("check-in/", director_entrants.check_in_many, name="director-check-in-many"),
    path("registration/", director_entrants.registration, name="director-registration"),
    path("penalties/", director_decisions.penalties, name="director-penalties"),
    path("penalties/<id:penalty_id>/revoke/", director_decisions.revoke, name="director-revoke"),
    path("tie/", director_decisions.tie, name="director-tie"),
    path("record/", director_decisions.record, name="director-record"),
]

urlpatterns = [path("c/<str:slug>/tournaments/<id:id>/", include(_tournament))]
