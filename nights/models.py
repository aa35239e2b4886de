"""What opening a night adds to a club's days. Scores stay in the games, and where a person sits in the games' seats.

A field whose name ends in `revision` holds the night's revision at its last change; see `services.change`.
"""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from clubs.models import Club, Player, new_secret
from common.inputs import MAX_NAME_LENGTH
from scoring.models import Game


class Night(models.Model):
    """Holds the games played from `starts` to `ends`, both included. A club's nights never overlap.

    One that is not stored stands for a day with games on which nobody opened a night.
    """

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="nights", db_index=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    starts = models.DateField()
    ends = models.DateField()
    length = models.PositiveSmallIntegerField(null=True)  # of the games that its desk starts
    door_key = models.CharField(max_length=64, unique=True, default=new_secret)

    back_dated = models.BooleanField(default=False)  # opened after its last day, so it does not run past midnight
    closes_at = models.DateTimeField()  # by itself, whether or not a worker has noticed
    closed_at = models.DateTimeField(null=True)

    revision = models.PositiveBigIntegerField(default=0)
    touched = models.JSONField(default=dict)  # by field, the revision of its last change
    last_reshuffle = models.JSONField(null=True)  # what undoing it needs; see `services.tables`

    class Meta:
        ordering = ["-starts"]
        constraints = [
            models.UniqueConstraint(fields=["club", "starts"], name="one_night_per_first_day"),
            models.CheckConstraint(condition=Q(starts__lte=F("ends")), name="night_ends_after_it_starts"),
        ]

    def __str__(self) -> str:
        return self.name or (str(self.starts) if self.starts == self.ends else f"{self.starts} – {self.ends}")

    @property
    def public_id(self) -> int:
        """With nothing stored it is the date, such as 20260301, which is far above any stored night's."""
        return self.pk or int(f"{self.starts:%Y%m%d}")

    @property
    def days(self) -> list[date]:
        return [self.starts + timedelta(days=number) for number in range((self.ends - self.starts).days + 1)]

    @property
    def is_retreat(self) -> bool:
        return self.starts != self.ends

    @property
    def is_open(self) -> bool:
        return self.closed_at is None and timezone.now() < self.closes_at

    @property
    def has_begun(self) -> bool:
        return self.starts <= self.club.today()

    def day_at(self, moment: datetime) -> date:
        """The day of its own that is nearest to that moment."""
        return min(max(moment.astimezone(ZoneInfo(self.club.time_zone)).date(), self.starts), self.ends)


class Attendance(models.Model):
    """One person who came. Until they leave, they wait whenever no table's game seats them."""

    night = models.ForeignKey(Night, on_delete=models.CASCADE, related_name="attendances", db_index=False)
    came_as = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")  # which no merge changes
    # Who that is after merges. Where a merge has left someone with two rows for one night, the second has nobody.
    player = models.ForeignKey(Player, null=True, on_delete=models.CASCADE, related_name="attendances")
    arrived_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)
    presence_revision = models.PositiveBigIntegerField(default=0)

    last_table = models.PositiveSmallIntegerField(null=True)  # only to notice when the seats say otherwise
    since = models.DateTimeField(default=timezone.now)  # at that table, or waiting
    place_revision = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_attendance_per_night")]

    def __str__(self) -> str:
        return str(self.came_as_id)


class Table(models.Model):
    """Kept while it stands empty, so that its link lasts all night."""

    night = models.ForeignKey(Night, on_delete=models.CASCADE, related_name="tables", db_index=False)
    number = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=64, unique=True, default=new_secret)
    game = models.OneToOneField(Game, null=True, on_delete=models.SET_NULL, related_name="+")  # its present one
    fullest = models.PositiveSmallIntegerField(default=0)  # the most people that its present game has had at once
    reshuffle_revision = models.PositiveBigIntegerField(default=0)
    game_revision = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["night", "number"], name="one_night_table_per_number")]

    def __str__(self) -> str:
        return str(self.number)

    def get_absolute_url(self) -> str:
        return reverse("night-table", args=[self.key])


class TableGame(models.Model):
    """Every game that a table has had, the present one included."""

    table = models.ForeignKey(Table, on_delete=models.CASCADE, related_name="games")
    game = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="at_night_table")
    undone = models.BooleanField(default=False)  # its reshuffle was, so its people have not met unless they played

    def __str__(self) -> str:
        return str(self.game_id)
