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
from nights.places import tables_in_use
from nights.services.attendance import arrive
from nights.services.nights import close_night, open_night
from nights.services.tables import reshuffle
from roster.services.roster import change_player, claim_player
from scoring.services.club_games import start_club_game
from seasons.services.closing import close_season
from seasons.services.seasons import create_season
from tournaments.draw.sizes import table_sizes

# By how many years ago they entered the university. There are two called 김민아.
NAMES = (
    ("조태오", "서은채", "한지우", "황시우", "김민아", "류하은", "배지호", "안윤서"),
    ("정다미", "신도윤", "권나래", "윤보라", "이준", "홍민서"),
    ("장진", "오세훈", "강유리", "임하늘", "김민아"),
    ("박소라", "최현", "문가영"),
)
SEASONS = 3
WEEKS = 12
HEAD_COUNTS = (17, 11, 6, 5, 10)  # week after week, counting back from today
ONLOOKERS = (2, 1, 0)  # likewise, of those who came and did not play
WEEKS_AT_THE_DESK = 2
WEEKS_OF_ATTENDANCE = 9
WEEKS_SINCE_RETREAT = 2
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

    def play_a_week(self, day: date) -> None:
        """The club has used the desk only lately. Before that it took attendance, and at first it only kept score."""
        weeks_ago = (self.by.club.today() - day).days // 7
        players = HEAD_COUNTS[weeks_ago % len(HEAD_COUNTS)]
        came = self._keenest(players + ONLOOKERS[weeks_ago % len(ONLOOKERS)])
        if weeks_ago < WEEKS_AT_THE_DESK:
            self._run_the_desk(day, came[:players], latecomers=came[players:])
        else:
            self._play_apart([day] * GAMES_A_TABLE, came[:players])
            if weeks_ago < WEEKS_OF_ATTENDANCE:
                self._take_attendance(came, starts=day)
        if weeks_ago == WEEKS_SINCE_RETREAT:
            days, came = [day + timedelta(days=2), day + timedelta(days=3)], self._keenest(12)
            self._play_apart(days, came[:10])
            self._take_attendance(came, name="가평 MT", starts=days[0], ends=days[-1])

    def _keenest(self, count: int) -> list[int]:
        keenest = sorted(self.players, key=lambda player: self.rng.random() / self.keenness[player])
        return [player.pk for player in keenest[:count]]

    def _play_apart(self, days: list[date], players: list[int]) -> None:
        """A game at every table for each of `days`. Everyone changes tables between games."""
        for day in days:
            waiting = iter(self.rng.sample(players, len(players)))
            for size in table_sizes(len(players)):
                data = {"players": list(islice(waiting, size)), "played_on": day, "length": size}
                play_out(start_club_game(by=self.by, data=data), self.skills, self.rng)

    def _take_attendance(self, came: list[int], **details: object) -> None:
        night = open_night(by=self.by, data=details)
        arrive(by=self.by, night_id=night.pk, data={"players": came})
        close_night(by=self.by, night_id=night.pk, data={})

    def _run_the_desk(self, day: date, players: list[int], latecomers: list[int]) -> None:
        """Tonight stays open, with its last games half played."""
        by, is_tonight = self.by, day == self.by.club.today()
        night = open_night(by=by, data={"starts": day, "length": 5})
        arrive(by=by, night_id=night.pk, data={"players": players})
        for number in range(1, GAMES_A_TABLE + 1):
            reshuffle(by=by, night_id=night.pk, data={"seed": number})
            for game in tables_in_use(night.tables.all()).values():
                unfinished = is_tonight and number == GAMES_A_TABLE
                play_out(game, self.skills, self.rng, self.rng.randint(2, 4) if unfinished else None)
        arrive(by=by, night_id=night.pk, data={"players": latecomers})
        if not is_tonight:
            close_night(by=by, night_id=night.pk, data={})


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
                regulars.play_a_week(day)
        if ends < today:
            close_season(by=by, season_id=season.pk, data={})
        starts = ends + timedelta(days=1)

    # Whoever signs in has climbed the most tonight, so that the home has movement to show.
    tonight = live_rows(Scope(by.club, starts=today, ends=today))
    gained = {row.player_id: row.moved or 0 for row in live_rows(Scope.of(season))}
    claim_player(by=by, player_id=max(tonight, key=lambda row: gained[row.player_id]).player_id)
