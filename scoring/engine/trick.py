"""One trick: which cards may be played to it, and who wins it."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.text import Text
from scoring.engine.cards import JOKER, SYMBOLS, Trump, face, height, mighty, points_in, ripper, suit_of
from scoring.engine.deal import TRICKS, Trick
from scoring.engine.rules import FirstLead, JokerFirstLast, Ripper, Rules


@dataclass(frozen=True)
class Verdict:
    winner: int  # in the order played
    points: int
    code: str
    reason: Text


@dataclass(frozen=True)
class Allowed:
    cards: tuple[str, ...]
    code: str  # the rule that narrowed the choice
    reason: Text


def suit_led(trick: Trick) -> Trump | None:
    return trick.joker_suit if trick.cards[0] == JOKER else suit_of(trick.cards[0])


def rips(rules: Rules, trump: Trump, number: int, trick: Trick) -> bool:
    """Whether this trick's lead calls for the joker."""
    called = rules.ripper is Ripper.ALWAYS or (trick.ripper_called and number > 1)
    return called and trick.cards[:1] == (ripper(trump),)


def judge(rules: Rules, trump: Trump, number: int, trick: Trick) -> Verdict:
    cards, led = trick.cards, suit_led(trick)

    def won(card: str, code: str, reason: Text) -> Verdict:
        if JOKER in cards and code not in ("mighty", "joker"):
            reason = Text("%(first)s %(second)s", first=powerless, second=reason)
        return Verdict(cards.index(card), points_in(cards), code, reason)

    powerless = _why_powerless(rules, trump, number, trick)
    if (card := mighty(trump)) in cards:
        return won(card, "mighty", Text("The mighty, %(card)s, beats every other card.", card=face(card)))
    if JOKER in cards and not powerless:
        return won(JOKER, "joker", Text("The joker beats every card but the mighty."))
    if trumps := _of_suit(cards, trump):
        card = max(trumps, key=height)
        return won(card, "trump", Text("%(card)s is the highest trump.", card=face(card)))
    if followers := _of_suit(cards, led):
        card = max(followers, key=height)
        return won(card, "suit", Text("%(card)s is the highest card of the suit led.", card=face(card)))
    return won(JOKER, "leader", Text("Nobody followed suit or played a trump, so the leader wins."))


def allowed(rules: Rules, trump: Trump, number: int, trick: Trick, hand: Sequence[str]) -> Allowed:
    """`trick` holds the cards played so far."""
    free = Allowed(tuple(hand), "any", Text("Any card may be led."))
    if rules.joker_first_last is JokerFirstLast.FORBIDDEN and JOKER in hand and len(hand) > 1:
        if number == TRICKS - 1:
            reason = Text("The joker may not be played to the last trick, so it must be played to the ninth.")
            return Allowed((JOKER,), "joker_on_ninth", reason)
        if number in (1, TRICKS):
            rest = allowed(rules, trump, number, trick, [card for card in hand if card != JOKER])
            barred = Text("The joker may not be played to the first or the last trick.")
            if rest.code in ("any", "void"):
                return Allowed(rest.cards, "joker_forbidden", barred)
            return Allowed(rest.cards, rest.code, Text("%(first)s %(second)s", first=rest.reason, second=barred))
    if not trick.cards:
        return _first_lead(rules, trump, hand) if number == 1 and rules.first_lead is not FirstLead.ANY else free

    special = (JOKER, mighty(trump))
    if rips(rules, trump, number, trick) and JOKER in hand:
        reason = Text("The ripper calls for the joker. Only the mighty may be played instead.")
        return Allowed(tuple(card for card in hand if card in special), "ripper", reason)
    led = suit_led(trick)
    if led is None or not (followers := _of_suit(hand, led)):
        return Allowed(tuple(hand), "void", Text("With no card of the suit led, any card may be played."))
    cards = tuple(card for card in hand if card in followers or card in special)
    if followers == [mighty(trump)]:
        reason = Text("The mighty belongs to its suit, and is this hand's only %(suit)s.", suit=SYMBOLS[led])
        return Allowed(cards, "mighty_follows", reason)
    reason = Text("%(suit)s was led: follow suit, or play the mighty or the joker.", suit=SYMBOLS[led])
    return Allowed(cards, "follow_suit", reason)


def _first_lead(rules: Rules, trump: Trump, hand: Sequence[str]) -> Allowed:
    barred, reason = _of_suit(hand, trump), Text("A trump may not be led to the first trick.")
    if rules.first_lead is FirstLead.PLAIN:
        barred += [JOKER, ripper(trump)]
        reason = Text("A trump, the joker or the ripper may not be led to the first trick.")
    if plain := tuple(card for card in hand if card not in barred):
        return Allowed(plain, "first_lead", reason)
    return Allowed(tuple(hand), "any", Text("A hand with nothing else may lead any card to the first trick."))


def _why_powerless(rules: Rules, trump: Trump, number: int, trick: Trick) -> Text | None:
    if rips(rules, trump, number, trick):
        return Text("The ripper has taken the joker's power.")
    if number in (1, TRICKS) and rules.joker_first_last is not JokerFirstLast.FREE:
        return Text("The joker has no power in the first or the last trick.")
    return None


def _of_suit(cards: Sequence[str], suit: Trump | None) -> list[str]:
    return [card for card in cards if card != JOKER and suit_of(card) is suit]
