from django.conf import settings
from django.http import HttpResponseBase

YEAR = 365 * 24 * 3600


def keep(response: HttpResponseBase, name: str, value: str, path: str = "/") -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, YEAR, path=path, secure=secure, httponly=True, samesite="Lax")
