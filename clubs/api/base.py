from typing import Any, ClassVar

from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from clubs.access import Visit, sign_in_first, user_with_token, visit_club
from clubs.models import Role, User
from common import limits
from common.api.views import JsonView, bearer_token
from common.refusals import Refusal

NEEDS_PERSONAL_TOKEN: Any = [{"personal": []}]
MAY_TAKE_PERSONAL_TOKEN: Any = [{"personal": []}, {}]


class AccountView(JsonView):
    """Knows its caller by a personal token, never by a cookie, so no other site can call it in a user's name."""

    user: User | None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        token = bearer_token(request)
        try:
            self.user = user_with_token(token) if token else None
        except Refusal:
            limits.ANONYMOUS_CALLS.spend(limits.address_of(request))
            raise
        if self.user is None:
            limits.ANONYMOUS_CALLS.spend(limits.address_of(request))
        elif request.method not in SAFE_METHODS:
            limits.WRITES.spend(f"user:{self.user.pk}")


class SignedInView(AccountView):
    caller: User

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if self.user is None:
            raise sign_in_first()
        self.caller = self.user


class ClubView(AccountView):
    """With `read = None`, anyone may read the route of a public club."""

    read: ClassVar[Role | None] = Role.MEMBER
    write: ClassVar[Role] = Role.ORGANISER
    visit: Visit

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.visit = visit_club(kwargs["slug"], self.user)
        self.visit.require(self.read if request.method in SAFE_METHODS else self.write)
