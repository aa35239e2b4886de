from django.conf import settings

from clubs.access import as_administrator
from clubs.models import Role
from clubs.services import invitations

FOR_THE_OWNER = f"Whoever opens this link first, within {invitations.USUAL_DAYS} days, becomes an owner."


def full_address(path: str) -> str:
    """A command cannot know the server's port, so without MIGHTY_URL it assumes the usual one."""
    return f"{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{path}"


def owners_link(slug: str) -> str:
    return full_address(invitations.path_of(invitations.invite(by=as_administrator(slug), data={"role": Role.OWNER})))
