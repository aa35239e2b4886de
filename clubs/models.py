from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class User(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]


class AuditEntry(models.Model):
    """Who changed what, and when. It holds facts and no sentence, so that it reads in either language."""

    subject = models.CharField(max_length=80, db_index=True)
    action = models.CharField(max_length=40)
    details = models.JSONField(default=dict)
    author = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.action} {self.subject}"
