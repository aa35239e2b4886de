from argparse import ArgumentParser
from typing import Any

from clubs.management.links import FOR_THE_OWNER, owners_link
from common.commands import MightyCommand


class Command(MightyCommand):
    help = "Prints an owner's invitation link, for a club whose owners left without handing it over."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG")

    def run(self, *, slug: str, **options: Any) -> None:
        link = owners_link(slug)
        self.stderr.write(FOR_THE_OWNER, str)
        self.stdout.write(link)
