"""What is kept beside the games: ratings, and the tables of closed seasons."""

from django.db import models
from django.utils import timezone

from clubs.models import Club, Season
from common.inputs import MAX_NOTE_LENGTH


class Ratings(models.Model):
    """Derived, and replaced whole by each recomputation."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="ratings")
    season = models.ForeignKey(Season, null=True, on_delete=models.CASCADE, related_name="+")  # null is all time
    rules_key = models.CharField(max_length=16, blank=True)  # empty for games under any rules
    figures = models.JSONField()  # by player id: [rating, standard error]
    too_many = models.BooleanField(default=False)  # players to rate, so there are no figures
    basis = models.CharField(max_length=64)  # a fingerprint of the games and seasons that it was computed from
    computed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.basis


class Closing(models.Model):
    """A season's table and awards when it was closed. It stays after a reopening, to show what has changed."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="closings")
    table = models.JSONField()  # rows name players by id, so that a name can still be changed or hidden
    awards = models.JSONField()
    closed_at = models.DateTimeField(default=timezone.now)
    reopened_at = models.DateTimeField(null=True)
    reason = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)  # for reopening

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.closed_at:%Y-%m-%d}"
