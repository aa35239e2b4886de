"""Every badge. The pages, the API and the manual's table follow this list."""

import zlib
from dataclasses import dataclass

from clubs.templatetags.parts import HUES
from common.text import Text
from leaderboards.badges.measures import (
    Measure,
    deals,
    deals_played,
    different,
    games,
    in_a_row,
    nights_played,
    nights_won,
)
from scoring.engine.cards import Trump


@dataclass(frozen=True)
class Badge:
    code: str  # the API shows it, so never change one that has been released
    mark: Text | str  # up to three characters
    name: Text
    description: Text
    measure: Measure
    goal: int = 1  # the figure that earns it

    @property
    def hue(self) -> int:
        return zlib.crc32(self.code.encode()) % HUES


# Roughly from the easiest to the hardest, which settles what comes next among badges that are equally far off.
# None may be for losing or failing.
# fmt: off
BADGES = (
    Badge("first_deal", "1", Text("First deal"), Text("Play your first deal."),
          deals_played),
    Badge("first_contract", "✓", Text("First contract"), Text("Make a contract as declarer."),
          deals(lambda deal: deal.made)),
    Badge("game_won", "★", Text("Table winner"), Text("Win a game of at least 4 deals."),
          games(lambda game: game.won)),
    Badge("no_trump", Text("NT"), Text("No trump"), Text("Make a no-trump contract as declarer."),
          deals(lambda deal: deal.made & (deal.trump == Trump.NONE))),
    Badge("five_in_a_row", "×5", Text("Five in a row"), Text("Win 5 deals in a row."),
          in_a_row(lambda deal: deal.won), goal=5),
    Badge("good_friend", "+1", Text("Good friend"), Text("Win 10 deals as the friend."),
          deals(lambda deal: deal.helped), goal=10),
    Badge("back_run", "11+", Text("Back run"), Text("Take 11 points or more with the defenders."),
          deals(lambda deal: deal.defeated & (deal.points <= 9))),
    Badge("run_friend", "+20", Text("Running mate"), Text("Be the friend in a run."),
          deals(lambda deal: deal.helped & (deal.points == 20))),
    Badge("run", "20", Text("First run"), Text("Take all 20 points as declarer."),
          deals(lambda deal: deal.made & (deal.points == 20))),
    Badge("solo", "1:4", Text("Solo"), Text("Make a contract with no friend, announced or secret."),
          deals(lambda deal: deal.made & deal.alone)),
    Badge("comeback", "▲", Text("Comeback"), Text("Win a game after being last at halfway."),
          games(lambda game: game.won & game.last_at_halfway)),
    Badge("nights_best", "♛", Text("Night's best"), Text("End a night with the club's highest total."),
          nights_won),
    Badge("hundred_deals", "100", Text("Hundredth deal"), Text("Play 100 deals."),
          deals_played, goal=100),
    Badge("ten_nights", "☾", Text("Familiar face"), Text("Play on 10 nights."),
          nights_played, goal=10),
    Badge("every_suit", "♤♢", Text("Every suit"), Text("Make a contract with each of the 4 suits as trump."),
          different("trump", lambda deal: deal.made & (deal.trump != Trump.NONE)), goal=4),
    Badge("exact", "=", Text("On the nose"), Text("Make 5 contracts with exactly the points that you bid."),
          deals(lambda deal: deal.made & (deal.points == deal.bid)), goal=5),
    Badge("high_bid", "18", Text("Bold bid"), Text("Bid 18 or more, and take what you bid."),
          deals(lambda deal: deal.made & (deal.bid >= 18) & (deal.points >= deal.bid))),
    Badge("many_partners", "∞", Text("Everyone's friend"), Text("Win with 10 different partners."),
          different("partner", lambda deal: deal.won & (deal.partner > 0)), goal=10),
    Badge("iron_wall", "♜", Text("Iron wall"), Text("Defeat 25 contracts as a defender."),
          deals(lambda deal: deal.defeated), goal=25),
    Badge("hat_trick", "×3", Text("Hat trick"), Text("Make the contract as declarer in 3 deals in a row."),
          in_a_row(lambda deal: deal.made), goal=3),
    Badge("fifty_contracts", "50", Text("Master declarer"), Text("Make 50 contracts as declarer."),
          deals(lambda deal: deal.made), goal=50),
    Badge("ten_in_a_row", "×10", Text("Ten in a row"), Text("Win 10 deals in a row."),
          in_a_row(lambda deal: deal.won), goal=10),
    Badge("full_bid", "20!", Text("Called run"), Text("Bid 20, and take all 20 points."),
          deals(lambda deal: deal.made & (deal.bid == 20) & (deal.points == 20))),
    Badge("thousand_deals", "1K", Text("Thousandth deal"), Text("Play 1,000 deals."),
          deals_played, goal=1000),
)
# fmt: on
