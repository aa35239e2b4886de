"""From the shuffle to the last trick."""

from collections.abc import Iterator

from common.text import Text
from scoring.engine.rules import (
    AllPass,
    FirstLead,
    JokerFirstLast,
    MisdealHand,
    NextDealer,
    NoTrump,
    Ripper,
    Rules,
    Target,
)


def aim(rules: Rules) -> Iterator[Text]:
    yield Text(
        "Five play, two against three. The winner of an auction is the declarer, who chooses the trump suit"
        " and a secret partner, the friend. The other three are the defenders."
    )
    yield Text(
        "The pack is 52 cards and one joker. Each suit runs from the ace, which is highest, through K, Q, J"
        " and 10 down to the 2."
    )
    yield Text("Every A, K, Q, J and 10 is a point card, so there are 20 points to capture.")
    if rules.target is Target.MAJORITY:
        yield Text(
            "The declarer's side needs 11 points, whatever the bid. With 9 or fewer it fails, and at 10 the "
            "deal is drawn and nobody scores."
        )
    else:
        yield Text(
            "The declarer's side makes the deal by taking at least as many points as the bid. The defenders try"
            " to stop it."
        )


def special_cards(rules: Rules) -> Iterator[Text]:
    yield Text("The mighty is ♠A, or ♦A when spades are trump. Nothing beats it.")
    yield Text(
        "The joker beats everything but the mighty. Whoever leads it names the suit that the others must follow."
    )
    yield {
        JokerFirstLast.FREE: Text("The joker keeps its power in the first and the last trick."),
        JokerFirstLast.POWERLESS: Text(
            "The joker may be played to the first or the last trick, but has no power there."
        ),
        JokerFirstLast.FORBIDDEN: Text(
            "The joker may not be played to the first or the last trick, so if you still hold it in the ninth, "
            "you must play it."
        ),
    }[rules.joker_first_last]
    yield Text(
        "The ripper is ♣3, or ♠3 when clubs are trump. When it calls the joker, the joker's holder must "
        "play it, and it has no power. A player who also holds the mighty may play that instead."
    )
    yield {
        Ripper.ALWAYS: Text("The ripper calls the joker whenever it is led."),
        Ripper.ON_CALL: Text(
            "The ripper calls the joker only when it is led and the leader says so, and never in the first trick."
        ),
    }[rules.ripper]


def dealing(rules: Rules) -> Iterator[Text]:
    yield Text(
        "Cut the pack: the highest card deals first. Deal ten cards each, and leave three face down as the kitty."
    )
    yield {
        NextDealer.FRIEND: Text("After that the last friend deals, or the declarer if there was no friend."),
        NextDealer.DECLARER: Text("After that the last declarer deals."),
        NextDealer.CLOCKWISE: Text("After that the deal passes clockwise."),
    }[rules.next_dealer]
    yield {
        MisdealHand.NEVER: Text("No hand is too poor to play: nobody may demand a redeal for it."),
        MisdealHand.NO_POINTS: Text(
            "With no point card in your hand, you may call a misdeal and have the cards dealt again."
        ),
        MisdealHand.HALF_POINT: Text(
            "With a hand worth ½ or less, you may call a misdeal and have the cards dealt again. Count A, K, Q "
            "and J as 1, a ten as ½, ♠A as 0 and the joker as −1."
        ),
    }[rules.misdeal_hand]
    yield Text("A misdeal does not count as a deal, and the same player deals again.")


def auction(rules: Rules) -> Iterator[Text]:
    yield Text(
        "The first dealer opens the first auction; later, the last declarer does. Going clockwise, bid or "
        "pass. Once you pass, you are out of the auction."
    )
    yield Text(
        "A bid names a trump suit and a number of points, from %(lowest)s to 20. Each bid must be higher "
        "than the last; no suit outranks another.",
        lowest=rules.min_bid,
    )
    if rules.no_trump is NoTrump.BANNED:
        yield Text("Every bid must name a suit: no trump is not played.")
    else:
        yield Text("You may also bid no trump, which beats a suit bid of the same number. Nothing beats 20 no trump.")
    if rules.no_trump is NoTrump.OPENS_LOWER:
        yield Text("No trump may open one lower, at %(lowest)s.", lowest=rules.min_bid - 1)
    yield Text("The last bidder left is the declarer.")
    yield {
        AllPass.REDEAL: Text("If everyone passes, deal again."),
        AllPass.SECOND_ROUND: Text("If everyone passes, go round once more. If all pass again, deal again."),
    }[rules.all_pass]


def kitty(rules: Rules) -> Iterator[Text]:
    if rules.kitty_shown:
        yield Text("The declarer shows the kitty to everyone and takes it.")
    else:
        yield Text("The declarer takes the kitty without showing it.")
    yield Text("The declarer then discards any three cards face down. Points among them count for the declarer's side.")
    yield Text(
        "Having seen the kitty, the declarer may raise the bid or change the trump. The bid never falls, "
        "and never goes above 20."
    )
    if rules.trump_change:
        yield Text("Changing to another suit raises the bid by at least %(cost)s.", cost=rules.trump_change)
    else:
        yield Text("Changing to another suit costs nothing.")
    if rules.no_trump is not NoTrump.BANNED:
        if rules.no_trump_change:
            yield Text("Changing to no trump raises the bid by at least %(cost)s.", cost=rules.no_trump_change)
        else:
            yield Text("Changing to no trump costs nothing.")


def call(rules: Rules) -> Iterator[Text]:
    yield Text(
        "Before the play, the declarer calls a card. Whoever holds it is the friend, and stays secret until"
        " that card falls or they say so."
    )
    yield Text(
        "The declarer may instead call the winner of the first trick, name a player, or announce “no "
        "friend” and play alone against four."
    )
    yield Text(
        "A call that lands on the declarer's own hand, the discards, or a first trick that the declarer "
        "wins is a secret solo: the declarer is alone."
    )
    if rules.no_trump is not NoTrump.BANNED:
        yield Text("At 20 no trump the declarer may also ask the friend to lead a suit. The friend need not.")


def tricks(rules: Rules) -> Iterator[Text]:
    yield Text(
        "A deal is ten tricks. In each, everyone plays one card, clockwise. The declarer leads the first, "
        "and the winner of a trick leads the next."
    )
    yield {
        FirstLead.ANY: Text("The first lead may be of any suit, even trump."),
        FirstLead.NO_TRUMP: Text("The first lead may not be a trump, unless the declarer holds nothing else."),
        FirstLead.PLAIN: Text(
            "The first lead may not be a trump, the joker or the ripper, unless the declarer holds nothing else."
        ),
    }[rules.first_lead]
    yield Text(
        "Follow the suit led if you can; if you cannot, play anything. The mighty and the joker may be "
        "played even when you could follow."
    )
    yield Text(
        "The mighty still belongs to its suit. Led, it asks for that suit; and if it is your only card of "
        "the suit led, you must follow with it."
    )
    yield Text(
        "The mighty wins the trick; else a joker with its power; else the highest trump; else the highest "
        "card of the suit led. If a powerless joker is led and nobody follows or trumps, the leader wins."
    )
    yield Text(
        "The declarer keeps tricks face down. The others lay the points that they win face up, and a friend"
        " who is revealed hands theirs to the declarer."
    )


def tips() -> Iterator[Text]:
    yield Text("Call a strong card that you lack: the mighty, the joker or the top trump.")
    yield Text("Play the joker before the ripper comes for it.")
    yield Text("Feed points to your own side: when it is winning a trick, add a point card.")
    yield Text("Keep count of the trumps and the points that have gone.")
    yield Text("Do not overbid. The kitty and the friend may bring less than you hope.")
    yield Text("Do not trump a trick that your friend is already winning.")
