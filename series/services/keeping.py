"""Keeps the final ranks of a tournament that is deleted. The caller holds the lock of the tournament's club."""

from django.db.models import F, QuerySet

from series.models import KeptRank, Leg
from series.results import digest_of
from tournaments.event import Event
from tournaments.models import Tournament
from tournaments.services.change import lock_tournaments
from tournaments.services.hiding import HidingRule
from tournaments.standings import Standings


def keep_final_ranks(tournaments: QuerySet[Tournament]) -> None:
    lock_tournaments(tournaments)  # so that no series takes one in meanwhile
    for tournament in tournaments.filter(pk__in=Leg.objects.values("tournament")):
        event = Event(tournament)
        finishes = Standings(event).overall if event.finished else []
        legs = Leg.objects.filter(tournament=tournament)
        KeptRank.objects.bulk_create(
            KeptRank(
                leg=leg,
                entrant=finish.entrant.pk,
                rank=finish.rank,
                name=finish.entrant.name,
                name_digest=digest_of(finish.entrant.name),
                team=finish.entrant.team,
                hidden=finish.entrant.hidden,
                player_id=finish.entrant.matched_as_id or finish.entrant.player_id,  # a merge may yet be undone
            )
            for leg in legs.select_for_update().order_by("pk")
            for finish in finishes
        )
        legs.update(tournament=None, name=tournament.name, starts_at=tournament.starts_at)


def follow_hiding(club_id: int) -> None:
    if not _revise_legs(club_id):
        return
    rule, changed = HidingRule(club_id), []
    for kept in KeptRank.objects.filter(leg__host=club_id).select_related("player"):
        if rule.hides(kept.name, kept.player, was_hidden=kept.hidden) != kept.hidden:
            kept.hidden = not kept.hidden
            changed.append(kept)
    KeptRank.objects.bulk_update(changed, ["hidden"])


def erase_hidden_names(club_id: int) -> None:
    """Once their club is gone, nobody can ask for them to be shown again."""
    if _revise_legs(club_id):
        KeptRank.objects.filter(leg__host=club_id, hidden=True).update(name="")


def _revise_legs(club_id: int) -> int:
    return Leg.objects.filter(host=club_id, tournament=None).update(revision=F("revision") + 1)
