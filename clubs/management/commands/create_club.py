from argparse import ArgumentParser
from typing import Any

from clubs.management.links import FOR_THE_OWNER, full_address, owners_link
from clubs.services.accounts import user_named
from clubs.services.clubs import create_club
from common.commands import MightyCommand
from common.inputs import quoted


class Command(MightyCommand):
    help = "Creates a private club. Prints its address or, if it has no owner yet, an owner's invitation link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the end of the club's address, such as snu-mighty")
        parser.add_argument("--name", help="the slug unless given")
        parser.add_argument("--owner", metavar="USERNAME")

    def run(self, *, slug: str, name: str | None, owner: str | None, **options: Any) -> None:
        user = user_named(owner) if owner else None
        club = create_club(owner=user, data={"slug": slug, "name": slug if name is None else name})
        if user:
            self.stderr.write(f"Created {club}, owned by {user}.", str)
            self.stdout.write(full_address(club.get_absolute_url()))
            return
        if owner:
            self.stderr.write(f"There is no account named {quoted(owner)} yet. They can sign up by the link.", str)
        self.stderr.write(f"Created {club}. {FOR_THE_OWNER}", str)
        self.stdout.write(owners_link(club.slug))
