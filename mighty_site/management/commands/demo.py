import secrets
from itertools import count
from random import Random
from typing import Any

from django.db import transaction

from clubs.access import Visit
from clubs.models import Club, Role
from clubs.services.accounts import new_account, save_account, user_named
from clubs.services.clubs import create_club
from clubs.services.invitations import invite
from clubs.services.share_link import make_share_link
from common.commands import MightyCommand
from leaderboards.ratings import bring_up_to_date
from mighty_site.demo.club import simulate_seasons
from mighty_site.demo.series import simulate_series
from mighty_site.demo.tournament import simulate_tournaments


class Command(MightyCommand):
    help = "Adds a club of simulated people and games, and prints how to sign in."

    def run(self, **options: Any) -> None:
        names = ("demo" if number == 1 else f"demo-{number}" for number in count(1))
        name = next(name for name in names if not (user_named(name) or Club.objects.filter(slug=name).exists()))
        password = secrets.token_urlsafe(9)
        self.stderr.write("Simulating games ...", style_func=str)
        with transaction.atomic():
            owner = new_account(username=name, password=password)
            save_account(owner)
            club = create_club(owner=owner, data={"name": "Demo club (simulated)", "slug": name, "public": True})
            Club.objects.filter(pk=club.pk).update(simulated=True)
            by, rng = Visit(club, owner, Role.OWNER), Random(13)
            simulate_seasons(by, rng)
            under_way = simulate_tournaments(by, rng)
            simulate_series(by, Random(11))
            invite(by=by, data={})
            make_share_link(by=by)
        bring_up_to_date(club)
        self.stdout.write(f"Added a club of simulated people and games at {club.get_absolute_url()}")
        self.stdout.write(f"An entrant's pass is at {under_way.entrants.all()[0].pass_url}")
        self.stdout.write(f"Start the site, and sign in as {name} with the password {password}")
