"""What is kept of a merge, so that it can be undone."""

from django.db import models
from django.utils import timezone

from clubs.models import Player


class Merge(models.Model):
    """Deleted when it is undone."""

    kept = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    gone = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="merge")
    seats = models.JSONField()  # the ids of those that moved
    before = models.JSONField(default=dict)  # whatever else it changed on the two players
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "leaderboards"  # where its table and its migrations began

    def __str__(self) -> str:
        return f"{self.gone_id} into {self.kept_id}"
