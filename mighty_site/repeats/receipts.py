"""Keeps the outcome of a write under its key, and gives it back."""

import hashlib
import json
import zlib
from datetime import datetime, timedelta

from django.db.models import Q
from django.http import HttpResponse
from django.utils import timezone

from common.refusals import Conflict, Problem
from common.text import Text
from mighty_site.models import Receipt
from mighty_site.repeats.keys import Key

KEPT_FOR = timedelta(days=1)
REPLAYED_HEADER = "Idempotent-Replayed"
_FORGOTTEN_AT_ONCE = 200  # so that the first write after a busy day is not slow


def receipt_id(key: Key) -> str:
    return key.digest("id", 32).hex()


def first_outcome(key: Key) -> HttpResponse | None:
    receipt = Receipt.objects.filter(pk=receipt_id(key), created_at__gt=timezone.now() - KEPT_FOR).first()
    if receipt is None:
        return None
    if receipt.request_digest != _request_digest(key):
        raise Conflict(Problem(None, "key_reused", Text("This key was used for another request. Send a new key.")))
    head, _, body = zlib.decompress(_masked(bytes(receipt.outcome), key, receipt.created_at)).partition(b"\n")
    status, headers, cookies = json.loads(head)
    response = HttpResponse(body, status=status, headers=headers | {REPLAYED_HEADER: "true"})
    for cookie in cookies:
        response.cookies.load(cookie)
    return response


def keep_outcome(response: HttpResponse, *keys: Key) -> None:
    now = timezone.now()
    head = [response.status_code, dict(response.items()), [one.OutputString() for one in response.cookies.values()]]
    outcome = zlib.compress(json.dumps(head).encode() + b"\n" + response.content)
    expired = Receipt.objects.filter(created_at__lte=now - KEPT_FOR)
    expired.filter(Q(pk__in=list(map(receipt_id, keys))) | Q(pk__in=expired[:_FORGOTTEN_AT_ONCE])).delete()
    Receipt.objects.bulk_create(
        Receipt(
            id=receipt_id(key), request_digest=_request_digest(key), outcome=_masked(outcome, key, now), created_at=now
        )
        for key in set(keys)
    )


def _request_digest(key: Key) -> str:
    """Salted with the key, since a request may hold a password."""
    return hashlib.sha256(key.digest("request", 32) + key.request.encode()).hexdigest()


def _masked(data: bytes, key: Key, moment: datetime) -> bytes:
    """Masks or unmasks. An outcome may hold a personal token, which a copy of the database must not give away."""
    mask = key.digest(f"outcome {moment.timestamp()}", len(data))
    return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))
