"""Keeps a club's stored ratings in step with its games."""

import hashlib
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Max, Sum

from clubs.access import lock_club
from clubs.jobs import Task
from clubs.models import Club
from leaderboards.models import Ratings
from leaderboards.rating_history import read_history
from scoring.models import Game


def bring_up_to_date(club: Club) -> None:
    """Computes outside any transaction, so that no table waits to save."""
    while (replacing := _stored_basis(club)) != (basis := _basis(club)):
        fresh = _compute(club, basis)
        with transaction.atomic():
            lock_club(club)
            # If another run has stored its figures meanwhile, they may be newer than these: look again.
            if _stored_basis(club) == replacing:
                seasons = {None, *club.seasons.values_list("pk", flat=True)}
                club.ratings.all().delete()
                Ratings.objects.bulk_create(ratings for ratings in fresh if ratings.season_id in seasons)
                return


def game_changed(game: Game, **signal: object) -> None:
    if game.club_id:
        RECOMPUTE.request(game.club_id)


def _compute(club: Club, basis: str) -> list[Ratings]:
    history = read_history(club)
    return [
        Ratings(
            club=club, season=season, rules_key=rules_key, figures=figures or {}, too_many=figures is None, basis=basis
        )
        for season in [None, *club.seasons.all()]
        for rules_key, figures in history.ratings(season)
    ]


def _basis(club: Club) -> str:
    """Every change to a game raises its revision, and no id is used twice."""
    games = club.games.aggregate(Count("pk"), Max("pk"), Sum("pk"), Sum("revision"))
    seasons = list(club.seasons.values_list("pk", "starts", "ends"))
    return hashlib.sha256(repr((games, seasons)).encode()).hexdigest()


def _stored_basis(club: Club) -> str | None:
    return club.ratings.filter(season=None, rules_key="").values_list("basis", flat=True).first()


def _recompute(club_id: int) -> None:
    if club := Club.objects.filter(pk=club_id).first():
        bring_up_to_date(club)


def _catch_up() -> None:
    for club in Club.objects.all():
        if _stored_basis(club) != _basis(club):
            RECOMPUTE.request(club.pk)


RECOMPUTE = Task("ratings", _recompute, delay=timedelta(seconds=2), catch_up=_catch_up)
