"""A club with two closed seasons and one under way, whose latest night is being played now."""

from datetime import date, timedelta
from itertools import islice
from random import Random

from clubs.access import Visit
from clubs.models import Player
from clubs.services.players import add_player
from leaderboards.scope import Scope
from leaderboards.table import live_rows
from mighty_site.demo.deals import play_out
from roster.services.roster import change_player, claim_player
from scoring.services.club_games import start_club_game
from seasons.services.closing import close_season
from seasons.services.seasons import create_season
from tournaments.draw.sizes import table_sizes

# By how many years ago they entered the university. There are two called 김민아.
NAMES = (
    ("조태오", "서은채", "한지우", "황시우", "김민아", "류하은"),
    ("정다미", "신도윤", "권나래", "윤보라", "이준", "홍민서"),
    ("장진", "오세훈", "강유리", "임하늘", "김민아"),
    ("박소라", "최현", "문가영"),
)
SEASONS = 3
WEEKS = 12
HEAD_COUNTS = (17, 6, 11, 5, 10)  # week after week, counting back from today
GAMES_A_TABLE = 2


class Regulars:
    """The club's people, of whom some are stronger and some come more often."""

    def __init__(self, by: Visit, rng: Random) -> None:
        self.by, self.rng = by, rng
        year = (by.club.today() - timedelta(days=59)).year  # Korean universities begin in March
        self.players = [
            add_player(by=by, data={"name": name, "label": f"{(year - ago) % 100:02}학번"})
            for ago, names in enumerate(NAMES)
            for name in names
        ]
        self.skills = {str(player): rng.gauss(0, 0.6) for player in self.players}
        self.keenness = {player: rng.uniform(0.3, 1) for player in self.players}

    def play_a_night(self, day: date) -> None:
        """Everyone changes tables between games. Today's last games are left half played."""
        weeks_ago = (self.by.club.today() - day).days // 7
        keenest = sorted(self.players, key=lambda player: self.rng.random() / self.keenness[player])
        present = [player.pk for player in keenest[: HEAD_COUNTS[weeks_ago % len(HEAD_COUNTS)]]]
        for number in range(1, GAMES_A_TABLE + 1):
            waiting = iter(self.rng.sample(present, len(present)))
            for size in table_sizes(len(present)):
                data = {"players": list(islice(waiting, size)), "played_on": day, "length": size}
                deals = self.rng.randint(2, 4) if (weeks_ago, number) == (0, GAMES_A_TABLE) else None
                play_out(start_club_game(by=self.by, data=data), self.skills, self.rng, deals)


def simulate_seasons(by: Visit, rng: Random) -> None:
    regulars = Regulars(by, rng)
    change_player(by=by, player_id=regulars.players[-1].pk, data={"status": Player.Status.ALUMNI})

    today = by.club.today()
    starts = today - timedelta(weeks=WEEKS * SEASONS - 4)
    for number in range(1, SEASONS + 1):
        ends = starts + timedelta(weeks=WEEKS, days=-1)
        season = create_season(
            by=by, data={"name": f"Season {number}", "starts": starts, "ends": ends, "min_deals": 20}
        )
        for week in range(WEEKS):
            if (day := starts + timedelta(weeks=week)) <= today:
                regulars.play_a_night(day)
        if ends < today:
            close_season(by=by, season_id=season.pk, data={})
        starts = ends + timedelta(days=1)

    # Whoever signs in has climbed the most tonight, so that the home has movement to show.
    tonight = live_rows(Scope(by.club, starts=today, ends=today))
    gained = {row.player_id: row.moved or 0 for row in live_rows(Scope.of(season))}
    claim_player(by=by, player_id=max(tonight, key=lambda row: gained[row.player_id]).player_id)
