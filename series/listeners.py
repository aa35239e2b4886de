"""Lets a series outlive its tournaments, and keeps what it kept of them in step with their clubs' hidden names."""

from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from clubs.models import Club
from clubs.signals import hiding_changed
from series.services.keeping import erase_hidden_names, follow_hiding, keep_final_ranks
from tournaments.models import Tournament
from tournaments.signals import tournaments_deleting


@receiver(tournaments_deleting)
def keep_their_ranks(tournaments: QuerySet[Tournament], **_: Any) -> None:
    keep_final_ranks(tournaments)


@receiver(hiding_changed)
def hide_kept_names(club_id: int, **_: Any) -> None:
    follow_hiding(club_id)


@receiver(pre_delete, sender=Club)
def forget_its_hidden_names(instance: Club, **_: Any) -> None:
    erase_hidden_names(instance.pk)
