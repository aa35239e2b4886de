from django.db import models


class Receipt(models.Model):
    """The outcome of a write, kept for a day in case the write is sent again. Only its sender can find or read it."""

    id = models.CharField(primary_key=True, max_length=64)
    request_digest = models.CharField(max_length=64)
    outcome = models.BinaryField()
    created_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.id
