from django.http import HttpRequest

from clubs.models import User


def author_of(request: HttpRequest) -> User | None:
    """Who to credit with a change. Keeping score needs no account, so often nobody."""
    return request.user if isinstance(request.user, User) else None
