"""The limits that guard passwords. They count in the database, so they hold across processes and restarts."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from clubs.models import TryCount
from common.limits import Limit
from common.refusals import TooMany


class StoredLimit(Limit):
    """Spending is a write, so on SQLite nothing slow may follow it in the same transaction."""

    def check(self, who: str) -> None:
        """Refuses if nothing is left. It only reads."""
        if TryCount.objects.filter(key=self._key(who), count__gte=self.most).exists():
            raise self._refusal()

    def spend(self, who: str) -> None:
        self.check(who)  # so that a flood of refused tries never takes the write lock from a save
        now, key = timezone.now(), self._key(who)
        with transaction.atomic():
            fresh = TryCount(key=key, expires_at=now + timedelta(seconds=self.seconds))
            TryCount.objects.bulk_create([fresh], ignore_conflicts=True)
            spent = TryCount.objects.filter(key=key, count__lt=self.most).update(count=F("count") + 1)
            # Skipping what another request is deleting keeps the two from waiting for each other.
            expired = TryCount.objects.filter(expires_at__lt=now).select_for_update(skip_locked=True)
            TryCount.objects.filter(pk__in=list(expired.values_list("pk", flat=True)[:100])).delete()
        if not spent:
            raise self._refusal()

    def count(self, who: str) -> None:
        """Spends for something that is done already, and so cannot be refused."""
        with suppress(TooMany):
            self.spend(who)

    def refund(self, who: str) -> None:
        TryCount.objects.filter(key=self._key(who), count__gt=0).update(count=F("count") - 1)
