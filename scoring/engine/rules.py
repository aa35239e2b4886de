"""A club's rules: one frozen record of options. The defaults are the `unit` preset."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.engine.cards import Trump

HIGHEST_BID = 20


class NoTrump(StrEnum):
    ALLOWED = "allowed"
    OPENS_LOWER = "opens_lower"
    BANNED = "banned"


class Target(StrEnum):
    BID = "bid"
    MAJORITY = "majority"


class Failure(StrEnum):
    MIRROR = "mirror"
    SHORTFALL = "shortfall"


class When(StrEnum):
    NEVER = "never"
    MADE = "made"
    ALWAYS = "always"


class BackRun(StrEnum):
    NEVER = "never"
    AT_MOST_9 = "at_most_9"
    AT_MOST_10 = "at_most_10"
    DEFENDERS_REACH_BID = "defenders_reach_bid"


class FourPlayerFailure(StrEnum):
    SHARED = "shared"
    DECLARER_ALONE = "declarer_alone"


class PotGoesTo(StrEnum):
    DECLARER = "declarer"
    SIDE = "side"


class NextDealer(StrEnum):
    FRIEND = "friend"
    DECLARER = "declarer"
    CLOCKWISE = "clockwise"


class AllPass(StrEnum):
    REDEAL = "redeal"
    SECOND_ROUND = "second_round"


class FirstLead(StrEnum):
    ANY = "any"
    NO_TRUMP = "no_trump"
    PLAIN = "plain"


class JokerFirstLast(StrEnum):
    FREE = "free"
    POWERLESS = "powerless"
    FORBIDDEN = "forbidden"


class Ripper(StrEnum):
    ALWAYS = "always"
    ON_CALL = "on_call"


class MisdealHand(StrEnum):
    NEVER = "never"
    NO_POINTS = "no_points"
    HALF_POINT = "half_point"


@dataclass(frozen=True)
class Rules:
    preset: str = "unit"

    min_bid: int = 13
    no_trump: NoTrump = NoTrump.ALLOWED
    target: Target = Target.BID
    base: int | None = 12  # None follows min_bid
    per_bid: int = 1
    per_overtrick: int = 0
    bonus: int = 0
    floor: int = 1
    failure: Failure = Failure.MIRROR
    double_no_trump: When = When.ALWAYS
    double_announced_solo: When = When.ALWAYS
    double_secret_solo: When = When.NEVER
    double_bid_20: When = When.NEVER
    double_run: bool = False
    double_back_run: BackRun = BackRun.NEVER
    four_player_failure: FourPlayerFailure = FourPlayerFailure.SHARED
    misdeal_cost: int = 0
    pot_goes_to: PotGoesTo = PotGoesTo.SIDE
    next_dealer: NextDealer = NextDealer.FRIEND

    all_pass: AllPass = AllPass.REDEAL
    kitty_shown: bool = False
    trump_change: int = 2
    no_trump_change: int = 1
    first_lead: FirstLead = FirstLead.ANY
    joker_first_last: JokerFirstLast = JokerFirstLast.FREE
    ripper: Ripper = Ripper.ALWAYS
    misdeal_hand: MisdealHand = MisdealHand.NEVER

    def lowest_bid(self, trump: Trump) -> int:
        opens_lower = trump is Trump.NONE and self.no_trump is NoTrump.OPENS_LOWER
        return self.min_bid - 1 if opens_lower else self.min_bid

    def bids(self, trump: Trump) -> range:
        if trump is Trump.NONE and self.no_trump is NoTrump.BANNED:
            return range(0)
        return range(self.lowest_bid(trump), HIGHEST_BID + 1)
