from django.urls import URLPattern, URLResolver, include, path

from common.tabular.writing import file_paths
from tournaments.api import calls, notices, public, rounds, staff, table_links, tournaments
from tournaments.export import FILES

_round = [
    path("", rounds.OneRound.as_view()),
    path("swap/", rounds.Swap.as_view()),
    path("release/", rounds.Release.as_view()),
    path("clock/", rounds.Clock.as_view()),
    path("promote/", rounds.Promote.as_view()),
    path("time/", rounds.Time.as_view()),
    path("confirm/", rounds.Confirm.as_view()),
    path("tables/<id:table>/paper/", rounds.Paper.as_view()),
    path("tables/<id:table>/refill/", rounds.Refill.as_view()),
    path("tables/<id:table>/dispute/", rounds.Dispute.as_view()),
    path("tables/<id:table>/amend/", rounds.Amend.as_view()),
]

_tournament: list[URLPattern | URLResolver] = [
    path("", tournaments.OneTournament.as_view()),
    path("entrants/", tournaments.Entrants.as_view()),
    path("entrants/<id:entrant>/", tournaments.OneEntrant.as_view()),
    path("entrants/<id:entrant>/seat/", tournaments.StandIn.as_view()),
    path("entrants/<id:entrant>/rank/", tournaments.KeptRank.as_view()),
    path("check-in/", tournaments.CheckIn.as_view()),
    path("penalties/", tournaments.Penalties.as_view()),
    path("penalties/<id:penalty>/", tournaments.OnePenalty.as_view()),
    path("tables/", table_links.TableLinks.as_view()),
    path("tables/<id:table>/replace/", table_links.ReplaceTableLink.as_view()),
    path("calls/", calls.Calls.as_view()),
    path("calls/<id:call>/take/", calls.Take.as_view()),
    path("calls/<id:call>/close/", calls.Close.as_view()),
    path("notices/", notices.Notices.as_view()),
    path("notices/<id:notice>/", notices.OneNotice.as_view()),
    path("rulings/", tournaments.Rulings.as_view()),
    path("staff/", staff.StaffLinks.as_view()),
    path("staff/<id:staff>/", staff.OneStaffLink.as_view()),
    path("steps/", tournaments.Steps.as_view()),
    path("steps/<id:step>/undo/", tournaments.UndoStep.as_view()),
    path("rounds/", rounds.Rounds.as_view()),
    path("rounds/<id:round>/", include(_round)),
]

urlpatterns = [
    path("clubs/<str:slug>/tournaments/", tournaments.Tournaments.as_view()),
    path("clubs/<str:slug>/tournaments/<id:id>/", include(_tournament)),
    path("tournaments/<str:key>/standings/", public.PublicStandings.as_view()),
    path("tournaments/<str:key>/rounds/", public.PublicRounds.as_view()),
    path("tournaments/<str:key>/notices/", notices.PublicNotices.as_view()),
    path("games/<str:id>/call/", calls.TablesCall.as_view()),
    path("tournaments/<str:key>/register/", public.Register.as_view()),
    *(
        one
        for name in FILES
        for one in file_paths(f"tournaments/<str:key>/{name}", public.PublicFile.as_view(), name=name)
    ),
]
