"""The link that replaces a game's secret one. The browser that asked for it can work it out again, and no other can."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac


def next_token(request: HttpRequest, token: str) -> str | None:
    """So a reply that is lost, even with the page that waited for it, does not lock the scorekeeper out."""
    if not (browser := request.COOKIES.get(settings.CSRF_COOKIE_NAME)):
        return None
    return salted_hmac("next token", f"{browser} {token}", algorithm="sha256").hexdigest()[:32]
