"""A club's rules: one frozen record of options. The defaults are the `unit` preset.

Reading, the editor, the API and `rules_key` follow from the declarations. docs/recipes.md shows how to add one.
"""

# ruff: noqa: RUF009 - `option` returns a dataclass field

from dataclasses import dataclass
from enum import StrEnum

from common.text import Text
from scoring.engine.cards import Trump
from scoring.engine.declaring import Group, option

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
    DEFENDERS_REACH_MIN = "defenders_reach_min"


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


_WHEN: dict[object, Text] = {"never": Text("Never"), "made": Text("Only when made"), "always": Text("Always")}
_NO_OR_YES: dict[object, Text] = {False: Text("No"), True: Text("Yes")}


@dataclass(frozen=True)
class Rules:
    preset: str = "unit"

    min_bid: int = option(13, Text("Lowest bid"), Group.AUCTION, between=(10, 20))
    no_trump: NoTrump = option(
        NoTrump.ALLOWED,
        Text("No trump"),
        Group.AUCTION,
        choices={"allowed": Text("Allowed"), "opens_lower": Text("May open one lower"), "banned": Text("Not allowed")},
    )
    target: Target = option(
        Target.BID,
        Text("A deal is made with"),
        Group.WORTH,
        choices={"bid": Text("As many points as the bid"), "majority": Text("Eleven points, whatever the bid")},
        leads_group=True,
    )
    base: int | None = option(
        12, Text("Subtract from the bid"), Group.WORTH, between=(0, 20), choices={None: Text("The lowest bid")}
    )
    per_bid: int = option(1, Text("Multiply that by"), Group.WORTH, between=(0, 10))
    per_overtrick: int = option(0, Text("Add for each extra point"), Group.WORTH, between=(0, 10))
    bonus: int = option(0, Text("Add to every deal"), Group.WORTH, between=(0, 20))
    floor: int = option(1, Text("Smallest unit"), Group.WORTH, between=(0, 20))
    failure: Failure = option(
        Failure.MIRROR,
        Text("A failed deal costs"),
        Group.WORTH,
        choices={"mirror": Text("What it would have won"), "shortfall": Text("The points that were missing")},
        leads_group=True,
    )
    double_no_trump: When = option(When.ALWAYS, Text("No trump doubles"), Group.DOUBLES, choices=_WHEN)
    double_announced_solo: When = option(When.ALWAYS, Text("No friend doubles"), Group.DOUBLES, choices=_WHEN)
    double_secret_solo: When = option(When.NEVER, Text("A secret solo doubles"), Group.DOUBLES, choices=_WHEN)
    double_bid_20: When = option(When.NEVER, Text("A bid of 20 doubles"), Group.DOUBLES, choices=_WHEN)
    double_run: bool = option(
        False,
        Text("A run doubles"),
        Group.DOUBLES,
        choices={False: Text("Never"), True: Text("Always")},
        idle_when={"run_unit": range(1, 101)},
    )
    double_back_run: BackRun = option(
        BackRun.NEVER,
        Text("A back run doubles"),
        Group.DOUBLES,
        choices={
            "never": Text("Never"),
            "at_most_9": Text("At 9 points or fewer"),
            "at_most_10": Text("At 10 points or fewer"),
            "defenders_reach_bid": Text("When the defenders reach the bid"),
            "defenders_reach_min": Text("When the defenders reach the lowest bid"),
        },
    )
    four_player_failure: FourPlayerFailure = option(
        FourPlayerFailure.SHARED,
        Text("When four play, a failure is paid by"),
        Group.TABLE,
        choices={"shared": Text("Declarer and friend"), "declarer_alone": Text("The declarer")},
    )
    misdeal_cost: int = option(0, Text("Calling a misdeal costs"), Group.MISDEALS, between=(0, 20))
    pot_goes_to: PotGoesTo = option(
        PotGoesTo.SIDE,
        Text("The pot goes to"),
        Group.MISDEALS,
        choices={"declarer": Text("The declarer"), "side": Text("Declarer and friend")},
    )
    next_dealer: NextDealer = option(
        NextDealer.FRIEND,
        Text("The next dealer is"),
        Group.TABLE,
        choices={"friend": Text("The friend"), "declarer": Text("The declarer"), "clockwise": Text("The next seat")},
        affects_scores=False,
        leads_group=True,
    )

    all_pass: AllPass = option(
        AllPass.REDEAL,
        Text("If everyone passes"),
        Group.AUCTION,
        choices={"redeal": Text("Deal again"), "second_round": Text("Bid once more")},
        affects_scores=False,
    )
    kitty_shown: bool = option(
        False,
        Text("The kitty is"),
        Group.AUCTION,
        choices={False: Text("Kept secret"), True: Text("Shown to all")},
        affects_scores=False,
    )
    trump_change: int = option(
        2, Text("Changing suit raises the bid by"), Group.AUCTION, between=(0, 3), affects_scores=False
    )
    no_trump_change: int = option(
        1, Text("Changing to no trump raises it by"), Group.AUCTION, between=(0, 3), affects_scores=False
    )
    first_lead: FirstLead = option(
        FirstLead.ANY,
        Text("The first lead may be"),
        Group.CARDS,
        choices={
            "any": Text("Any card at all"),
            "no_trump": Text("Anything but a trump"),
            "plain": Text("Not a trump, joker or ripper"),
        },
        affects_scores=False,
    )
    joker_first_last: JokerFirstLast = option(
        JokerFirstLast.FREE,
        Text("In the first and last trick, the joker"),
        Group.CARDS,
        choices={
            "free": Text("Keeps its power"),
            "powerless": Text("Has no power"),
            "forbidden": Text("May not be played"),
        },
        affects_scores=False,
    )
    ripper: Ripper = option(
        Ripper.ALWAYS,
        Text("A led ripper calls the joker"),
        Group.CARDS,
        choices={"always": Text("Every time"), "on_call": Text("If the leader says so")},
        affects_scores=False,
    )
    misdeal_hand: MisdealHand = option(
        MisdealHand.NEVER,
        Text("A redeal may be demanded with"),
        Group.MISDEALS,
        choices={
            "never": Text("No hand"),
            "no_points": Text("No point cards"),
            "half_point": Text("A hand worth ½ or less"),
        },
        affects_scores=False,
        leads_group=True,
    )

    failure_per_bid: int = option(
        0,
        Text("A failure adds, for each step of the bid"),
        Group.WORTH,
        between=(0, 10),
        idle_when={"failure": [Failure.MIRROR]},
    )
    failure_below_min: bool = option(
        False,
        Text("Points short of the lowest bid count twice"),
        Group.WORTH,
        choices=_NO_OR_YES,
        idle_when={"failure": [Failure.MIRROR]},
    )
    no_trump_counts_higher: bool = option(
        False,
        Text("A made no trump counts one bid higher"),
        Group.WORTH,
        choices=_NO_OR_YES,
        idle_when={"no_trump": [NoTrump.BANNED], "per_bid": [0]},
    )
    run_unit: int | None = option(
        None, Text("The unit of a run"), Group.WORTH, between=(1, 100), choices={None: Text("As for any deal")}
    )

    @property
    def base_bid(self) -> int:
        """The number that is subtracted from the bid."""
        return self.min_bid if self.base is None else self.base

    def lowest_bid(self, trump: Trump) -> int:
        opens_lower = trump is Trump.NONE and self.no_trump is NoTrump.OPENS_LOWER
        return self.min_bid - 1 if opens_lower else self.min_bid

    def bids(self, trump: Trump) -> range:
        if trump is Trump.NONE and self.no_trump is NoTrump.BANNED:
            return range(0)
        return range(self.lowest_bid(trump), HIGHEST_BID + 1)
