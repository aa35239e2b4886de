"""Keeps a tournament in step with its tables' games."""

from typing import Any

from django.db.models import F
from django.db.models.signals import post_delete
from django.dispatch import receiver

from scoring.models import Game
from scoring.services.managed import discard_game
from scoring.signals import game_changed
from tournaments.models import Table, Tournament


@receiver(game_changed)
def redraw_live_pages(game: Game, **_: Any) -> None:
    if game.managed and game.pk:
        Tournament.objects.filter(rounds__tables__game=game).update(revision=F("revision") + 1)


@receiver(post_delete, sender=Table)
def discard_its_game(instance: Table, **_: Any) -> None:
    if instance.game_id:
        discard_game(instance.game_id)
