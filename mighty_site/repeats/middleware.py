"""Stands outside the session and the CSRF check, since a first outcome may have replaced what they would look for."""

from collections.abc import Callable

from django.core.exceptions import RequestDataTooBig
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from common.api.json import body_too_large
from common.locks import one_at_a_time, thread_lock
from common.refusals import Refusal
from mighty_site import errors
from mighty_site.repeats import receipts
from mighty_site.repeats.keys import Key, key_of
from mighty_site.repeats.transactions import atomic_from_first_write


class OnlyOnce:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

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
        with thread_lock("receipt", name), one_at_a_time(f"receipt {name}"):
            return receipts.first_outcome(key) or self.write(request, key)

    def write(self, request: HttpRequest, key: Key) -> HttpResponse:
        with atomic_from_first_write() as start:
            response = self.get_response(request)
            if response.status_code >= 500:
                transaction.set_rollback(True)
            elif start.has_written and response.status_code < 400:
                receipts.keep_outcome(response, key, key.after(request, response))
        return response
