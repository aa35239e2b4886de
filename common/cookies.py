from django.conf import settings
from django.http import HttpResponseBase

YEAR = 365 * 24 * 3600


def keep(response: HttpResponseBase, name: str, value: str) -> None:
    response.set_cookie(name, value, YEAR, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax")
