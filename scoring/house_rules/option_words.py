"""The options in plain words: a label for each, and a name for each of its choices."""

from common.text import Text

_WHEN: dict[object, Text] = {"never": Text("Never"), "made": Text("Only when made"), "always": Text("Always")}

LABELS = {
    "min_bid": Text("Lowest bid"),
    "no_trump": Text("No trump"),
    "target": Text("A deal is made with"),
    "base": Text("Subtract from the bid"),
    "per_bid": Text("Multiply that by"),
    "per_overtrick": Text("Add for each extra point"),
    "bonus": Text("Add to every deal"),
    "floor": Text("Smallest unit"),
    "failure": Text("A failed deal costs"),
    "double_no_trump": Text("No trump doubles"),
    "double_announced_solo": Text("No friend doubles"),
    "double_secret_solo": Text("A secret solo doubles"),
    "double_bid_20": Text("A bid of 20 doubles"),
    "double_run": Text("A run doubles"),
    "double_back_run": Text("A back run doubles"),
    "four_player_failure": Text("When four play, a failure is paid by"),
    "misdeal_cost": Text("Calling a misdeal costs"),
    "pot_goes_to": Text("The pot goes to"),
    "next_dealer": Text("The next dealer is"),
    "all_pass": Text("If everyone passes"),
    "kitty_shown": Text("The kitty is"),
    "trump_change": Text("Changing suit raises the bid by"),
    "no_trump_change": Text("Changing to no trump raises it by"),
    "first_lead": Text("The first lead may be"),
    "joker_first_last": Text("In the first and last trick, the joker"),
    "ripper": Text("A led ripper calls the joker"),
    "misdeal_hand": Text("A redeal may be demanded with"),
}

SCORING_GROUPS = (
    (Text("What a deal is worth"), ("target", "failure", "base", "per_bid", "per_overtrick", "bonus", "floor")),
    (Text("Doubles"), tuple(option for option in LABELS if option.startswith("double_"))),
    (
        Text("The auction and the kitty"),
        ("min_bid", "no_trump", "all_pass", "kitty_shown", "trump_change", "no_trump_change"),
    ),
)
TABLE_GROUPS = (
    (Text("Playing the cards"), ("first_lead", "joker_first_last", "ripper")),
    (Text("Misdeals and the pot"), ("misdeal_hand", "misdeal_cost", "pot_goes_to")),
    (Text("Around the table"), ("next_dealer", "four_player_failure")),
)

CHOICES: dict[str, dict[object, Text]] = {
    "no_trump": {"allowed": Text("Allowed"), "opens_lower": Text("May open one lower"), "banned": Text("Not allowed")},
    "target": {"bid": Text("As many points as the bid"), "majority": Text("Eleven points, whatever the bid")},
    "base": {None: Text("The lowest bid")},
    "failure": {"mirror": Text("What it would have won"), "shortfall": Text("The points that were missing")},
    "double_no_trump": _WHEN,
    "double_announced_solo": _WHEN,
    "double_secret_solo": _WHEN,
    "double_bid_20": _WHEN,
    "double_run": {False: Text("Never"), True: Text("Always")},
    "double_back_run": {
        "never": Text("Never"),
        "at_most_9": Text("At 9 points or fewer"),
        "at_most_10": Text("At 10 points or fewer"),
        "defenders_reach_bid": Text("When the defenders reach the bid"),
    },
    "four_player_failure": {"shared": Text("Declarer and friend"), "declarer_alone": Text("The declarer")},
    "pot_goes_to": {"declarer": Text("The declarer"), "side": Text("Declarer and friend")},
    "next_dealer": {"friend": Text("The friend"), "declarer": Text("The declarer"), "clockwise": Text("The next seat")},
    "all_pass": {"redeal": Text("Deal again"), "second_round": Text("Bid once more")},
    "kitty_shown": {False: Text("Kept secret"), True: Text("Shown to all")},
    "first_lead": {
        "any": Text("Any card at all"),
        "no_trump": Text("Anything but a trump"),
        "plain": Text("Not a trump, joker or ripper"),
    },
    "joker_first_last": {
        "free": Text("Keeps its power"),
        "powerless": Text("Has no power"),
        "forbidden": Text("May not be played"),
    },
    "ripper": {"always": Text("Every time"), "on_call": Text("If the leader says so")},
    "misdeal_hand": {
        "never": Text("No hand"),
        "no_points": Text("No point cards"),
        "half_point": Text("A hand worth ½ or less"),
    },
}
