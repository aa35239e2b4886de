"""What is stored of a series. Its standings are derived from its tournaments' final ranks."""

from django.db import models
from django.urls import reverse

from clubs.models import Club, Player
from common.inputs import MAX_NAME_LENGTH
from tournaments.models import Tournament, new_key


class Series(models.Model):
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="series")
    key = models.CharField(max_length=64, unique=True, default=new_key)  # of its public page
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    best = models.PositiveSmallIntegerField(null=True)  # how many of a player's results count
    points = models.JSONField(null=True)  # by place, from the first

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.key])


class Leg(models.Model):
    """A tournament in a series. It outlives the tournament, and then holds its final ranks."""

    series = models.ForeignKey(Series, on_delete=models.CASCADE, related_name="legs", db_index=False)
    position = models.PositiveSmallIntegerField()  # in the list that the organiser gave
    tournament = models.ForeignKey(Tournament, null=True, on_delete=models.SET_NULL, related_name="+")
    host = models.ForeignKey(Club, null=True, on_delete=models.SET_NULL, related_name="+")
    key = models.CharField(max_length=64)  # the tournament's, and never public

    # These are read only once the tournament is gone.
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    starts_at = models.DateTimeField()
    revision = models.PositiveIntegerField(default=1)  # of its kept ranks

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["series", "key"], name="one_leg_per_tournament")]

    def __str__(self) -> str:
        return self.tournament.name if self.tournament else self.name


class KeptRank(models.Model):
    """An entrant's final rank in a tournament that has been deleted."""

    leg = models.ForeignKey(Leg, on_delete=models.CASCADE, related_name="kept_ranks")
    entrant = models.PositiveBigIntegerField()  # the id that they had, by which decisions know them
    rank = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # erased if it is hidden when its club goes
    name_digest = models.CharField(max_length=64)  # enough to match by
    team = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    hidden = models.BooleanField()
    player = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="+"
    )  # whose hiding it follows

    class Meta:
        ordering = ["entrant"]

    def __str__(self) -> str:
        return str(self.rank)


class Decision(models.Model):
    """An organiser's word on who is who. It names entrants by id, so a rename changes nothing."""

    class Kind(models.TextChoices):
        JOIN = "join"
        PART = "part"
        JOIN_TEAMS = "join_teams"

    series = models.ForeignKey(Series, on_delete=models.CASCADE, related_name="decisions")
    kind = models.CharField(max_length=10, choices=Kind)
    # Each is a list of entrant ids, or for universities one spelling, of which the second is kept.
    one = models.JSONField()
    other = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.kind
