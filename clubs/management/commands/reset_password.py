from argparse import ArgumentParser
from typing import Any

from clubs.services.accounts import reset_password
from common.commands import MightyCommand


class Command(MightyCommand):
    help = "Gives an account a new random password, prints it, and signs the account out everywhere."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="USERNAME")

    def run(self, *, username: str, **options: Any) -> None:
        password = reset_password(username=username)
        self.stderr.write("This is the new password. Its holder can change it on the account page.", str)
        self.stdout.write(password)
