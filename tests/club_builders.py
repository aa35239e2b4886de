"""A club with one fixed cast: owner, organiser, member and outsider."""

from clubs.access import Visit, token_digest
from clubs.models import Club, Membership, PersonalToken, Player, Role, User
from scoring.services.club_games import start_club_game
from scoring.services.deals import record_deal
from tests.builders import NAMES, call

CAST = ("owner", "organiser", "member", "outsider")


class Society:
    def __init__(self, slug="aces", names=NAMES, **fields):
        self.club = Club.objects.create(**({"slug": slug, "name": "Aces", "time_zone": "Asia/Seoul"} | fields))
        self.url = f"/c/{slug}/"
        self.users = {who: User.objects.create_user(f"{slug}-{who}", password="ten of spades") for who in CAST}
        for who, user in self.users.items():
            PersonalToken.objects.create(user=user, name="tests", digest=token_digest(self.token(who)))
            if who != "outsider":
                Membership.objects.create(club=self.club, user=user, role=who)
        self.players = {name: Player.objects.create(club=self.club, name=name) for name in names}

    def by(self, who="organiser"):
        return Visit(self.club, self.users.get(who), Role(who) if who in Role.values else None)

    def token(self, who):
        return f"mighty_{self.club.slug}_{who}" if who in CAST else None

    def sign_in(self, client, who="organiser"):
        """Anything that is not in the cast, such as "anonymous", signs out."""
        client.logout()
        if who in CAST:
            client.force_login(self.users[who])
        return client

    def api(self, client, method, path="", body=None, who="organiser"):
        return call(client, method, f"clubs/{self.club.slug}/{path}", body, self.token(who))

    def season(self, name, starts, ends, **fields):
        season = self.club.seasons.create(name=name, starts=starts, ends=ends, **fields)
        season.refresh_from_db()
        return season

    def play(self, *deals, players=NAMES, on=None, who="member", **options):
        """A game whose deals have the keys d1, d2 and so on. Names that are not on the roster become guests."""
        game = start_club_game(by=self.by(who), data={"players": list(players), "played_on": on, **options})
        for number, deal in enumerate(deals, 1):
            record_deal(game=game, data={"key": f"d{number}", "number": number, **deal})
        return game
