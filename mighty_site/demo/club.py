"""A club with two closed seasons and one under way."""

from datetime import timedelta
from random import Random

from clubs.access import Visit
from clubs.services.players import add_player
from mighty_site.demo.deals import play_out
from scoring.services.club_games import start_club_game
from seasons.services.closing import close_season
from seasons.services.seasons import create_season

NAMES = (
    *("김민아", "이준", "박소라", "최현", "정다미", "강유리", "조태오", "윤보라"),
    *("장진", "임하늘", "한지우", "오세훈", "서은채", "신도윤", "권나래", "황시우"),
)
SEASONS = 3
WEEKS = 12
GAMES_A_NIGHT = 2


def simulate_seasons(by: Visit, rng: Random) -> None:
    skills = {name: rng.gauss(0, 0.6) for name in NAMES}
    keenness = {name: rng.uniform(0.3, 1) for name in NAMES}
    for name in NAMES:
        add_player(by=by, data={"name": name})

    today = by.club.today()
    starts = today - timedelta(weeks=WEEKS * SEASONS - 4)
    for number in range(1, SEASONS + 1):
        ends = starts + timedelta(weeks=WEEKS, days=-1)
        season = create_season(
            by=by, data={"name": f"Season {number}", "starts": starts, "ends": ends, "min_deals": 30}
        )
        nights = [night for week in range(WEEKS) if (night := starts + timedelta(weeks=week)) <= today]
        for night in nights * GAMES_A_NIGHT:
            present = sorted(NAMES, key=lambda name: rng.random() / keenness[name])[: rng.choice([5, 5, 5, 6])]
            data = {"players": present, "played_on": night, "length": 2 * len(present)}
            play_out(start_club_game(by=by, data=data), skills, rng)
        if ends < today:
            close_season(by=by, season_id=season.pk, data={})
        starts = ends + timedelta(days=1)
