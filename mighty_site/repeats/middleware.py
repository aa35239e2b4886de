"""Stands outside the session and the CSRF check, since a first outcome may have replaced what they would look for."""

import threading
from collections.abc import Callable
from weakref import WeakValueDictionary

from django.contrib import messages
from django.core.exceptions import RequestDataTooBig
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from common.api.json import body_too_large
from common.locks import one_at_a_time
from common.refusals import Refusal
from mighty_site import errors
from mighty_site.repeats import receipts
from mighty_site.repeats.keys import Key, key_of
from mighty_site.repeats.transactions import atomic_from_first_write


class OnlyOnce:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.under_way: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self.lock = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            return self.answer(request, key) if (key := key_of(request)) else self.get_response(request)
        except RequestDataTooBig:
            return errors.refused(request, body_too_large())
        except Refusal as refusal:
            return errors.refused(request, refusal)

    def answer(self, request: HttpRequest, key: Key) -> HttpResponse:
        # A second tap waits for the first, in this process or another, so that it does not even send a mail.
        name = receipts.receipt_id(key)
        with self.lock:
            turn = self.under_way.setdefault(name, threading.Lock())
        with turn, one_at_a_time(f"receipt {name}"):
            return receipts.first_outcome(key) or self.write(request, key)

    def write(self, request: HttpRequest, key: Key) -> HttpResponse:
        with atomic_from_first_write() as start:
            response = self.get_response(request)
            if response.status_code >= 500:
                transaction.set_rollback(True)
            elif start.has_written and not _was_refused(request, response):
                receipts.keep_outcome(response, key, key.after(request, response))
        return response


def _was_refused(request: HttpRequest, response: HttpResponse) -> bool:
    """A button with no form to show again is refused by a redirect and a message."""
    said = messages.get_messages(request)
    return response.status_code >= 400 or (getattr(said, "added_new", False) and [*said][-1].level == messages.ERROR)
