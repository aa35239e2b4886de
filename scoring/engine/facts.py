"""Deals to and from plain data. Reading checks everything, and reports every problem at once."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from common.inputs import is_whole, read_text
from common.refusals import Problem, Problems, Refusal
from common.text import Text, signed
from scoring.engine.cards import ALL_POINTS, PACK, Trump, mighty
from scoring.engine.contract import lowest_bid_after_change
from scoring.engine.deal import (
    MAX_PLAYING,
    MIN_PLAYING,
    Call,
    Contract,
    Deal,
    Kind,
    Misdeal,
    Played,
    ScoresOnly,
    Solo,
)
from scoring.engine.play_checks import auction_problems, record_problems
from scoring.engine.play_facts import bids_data, contract_data, read_bids, read_record, record_data
from scoring.engine.rules import HIGHEST_BID, Rules

Part = TypeVar("Part")

LARGEST_SCORE = 100_000

FIELDS = frozenset(
    {"kind", "playing", "sitting_out", "note", "caller", "scores"}
    | {"declarer", "bid", "trump", "points", "friend", "solo", "dealer", "call", "opening", "auction", "record"}
)


def read_deal(data: object, rules: Rules, seats: int, *, check_play: bool = True) -> Deal:
    """The deal that `data` describes at a table of `seats`, or a Refusal.

    Without `check_play`, an auction and tricks need only be well formed.
    """
    if not isinstance(data, Mapping):
        raise Refusal(Problem(None, "not_a_deal", Text("A deal must be a JSON object.")))
    reader = _Reader(data, rules, seats)
    match data.get("kind"):
        case None | Kind.PLAYED:
            return reader.played(check_play)
        case Kind.MISDEAL:
            return reader.misdeal()
        case Kind.SCORES:
            return reader.scores_only()
    raise Refusal(Problem("kind", "unknown_kind", Text("Choose from: %(all)s.", all=", ".join(Kind))))


def deal_data(deal: Deal) -> dict[str, Any]:
    """What `read_deal` reads back as the same deal, however many join the table later."""
    data: dict[str, Any] = {"kind": deal.kind.value, **vars(deal), "playing": list(deal.playing)}
    if isinstance(deal, Played):
        data["trump"] = deal.trump.value
        data["solo"] = deal.solo and deal.solo.value
        data["opening"] = deal.opening and contract_data(deal.opening)
        data["auction"] = deal.auction and bids_data(deal.auction)
        data["record"] = deal.record and record_data(deal.record)
    elif isinstance(deal, ScoresOnly):
        by_seat = dict(zip(deal.playing, deal.scores, strict=True))
        data["scores"] = [by_seat.get(seat) for seat in range(max(deal.playing) + 1)]
    return data


def stored_deal(data: Mapping[str, Any]) -> Deal:
    """The inverse of `deal_data`, for facts that were checked when they were stored."""
    values = {**data, "playing": tuple(data["playing"])}
    match values.pop("kind"):
        case Kind.MISDEAL:
            return Misdeal(**values)
        case Kind.SCORES:
            values["scores"] = tuple(data["scores"][seat] for seat in data["playing"])
            return ScoresOnly(**values)
    values["trump"] = Trump(data["trump"])
    values["solo"] = data["solo"] and Solo(data["solo"])
    values["opening"] = data["opening"] and Contract(data["opening"]["bid"], Trump(data["opening"]["trump"]))
    values["auction"] = data.get("auction") and read_bids(data["auction"], data["playing"])
    values["record"] = data.get("record") and read_record(data["record"], data["playing"])
    return Played(**values)


class _Reader:
    """Each step notes what is wrong and carries on with a stand-in, which is never returned."""

    def __init__(self, data: Mapping[str, Any], rules: Rules, seats: int) -> None:
        self.data = data
        self.rules = rules
        self.seats = seats
        self.problems = Problems()

    def played(self, check_play: bool) -> Played:
        playing = self._playing()
        declarer = self._seat("declarer", playing)
        if self.data.get("declarer") is None:
            self.problems.add("declarer", "declarer_missing", Text("Choose the declarer."))
        contract = self._contract(self.data)
        friend, solo = self._side(playing, declarer)
        deal = Played(
            playing=playing,
            declarer=declarer or 0,
            bid=contract.bid,
            trump=contract.trump,
            points=self._points(),
            friend=friend,
            solo=solo,
            dealer=self._seat("dealer", playing),
            call=self._call(),
            opening=self._opening(contract),
            auction=self._optional("auction", read_bids, playing) or None,
            record=self._optional("record", read_record, playing),
            note=self._note(),
        )
        self._check_call(deal)
        if check_play and not self.problems.found:
            self.problems.found += [*auction_problems(self.rules, deal), *record_problems(self.rules, deal)]
        self.problems.refuse_if_any()
        return deal

    def misdeal(self) -> Misdeal:
        playing = self._playing()
        deal = Misdeal(playing=playing, caller=self._seat("caller", playing), note=self._note())
        self.problems.refuse_if_any()
        return deal

    def scores_only(self) -> ScoresOnly:
        scores = self.data.get("scores")
        by_seat = {}
        if (
            isinstance(scores, list)
            and len(scores) <= self.seats
            and all(score is None or (is_whole(score) and abs(score) <= LARGEST_SCORE) for score in scores)
        ):
            by_seat = {seat: score for seat, score in enumerate(scores) if score is not None}
            self._check_head_count(len(by_seat), "scores")
            if total := sum(by_seat.values()):
                message = Text("The scores must add up to 0, but they add up to %(sum)s.", sum=signed(total))
                self.problems.add("scores", "scores_not_zero", message)
        else:
            message = Text(
                "Give each seat a whole number within ±%(limit)s, or nothing if it sat out.", limit=LARGEST_SCORE
            )
            self.problems.add("scores", "bad_scores", message)
        deal = ScoresOnly(playing=tuple(by_seat), scores=tuple(by_seat.values()), note=self._note())
        self.problems.refuse_if_any()
        return deal

    def _playing(self) -> tuple[int, ...]:
        field = "sitting_out" if self.data.get("playing") is None else "playing"
        named = [] if self.data.get(field) is None else self.data[field]
        everyone = range(self.seats)
        if not isinstance(named, list) or not all(is_whole(seat) and seat in everyone for seat in named):
            self.problems.add(field, "bad_seats", Text("List seats from 0 to %(last)s.", last=self.seats - 1))
            return tuple(everyone)
        playing = tuple(seat for seat in everyone if (seat in named) == (field == "playing"))
        self._check_head_count(len(playing), field)
        return playing

    def _check_head_count(self, count: int, field: str) -> None:
        if not MIN_PLAYING <= count <= MAX_PLAYING:
            code = "too_few_playing" if count < MIN_PLAYING else "too_many_playing"
            self.problems.add(field, code, Text("Three to five play each deal, but this one has %(n)s.", n=count))

    def _seat(self, field: str, playing: tuple[int, ...]) -> int | None:
        seat = self.data.get(field)
        if seat is None or (is_whole(seat) and seat in playing):
            return seat
        self.problems.add(field, f"{field}_not_playing", Text("Choose someone who is playing this deal."))
        return None

    def _contract(self, data: Mapping[str, Any], under: str = "") -> Contract:
        bid, named = data.get("bid"), data.get("trump")
        # An unreadable trump must not make a good bid look too low, and no trump opens lowest.
        trump = Trump.NONE
        if named not in list(Trump):
            self.problems.add(under + "trump", "unknown_trump", Text("Choose from: %(all)s.", all=", ".join(Trump)))
        elif not self.rules.bids(trump := Trump(named)):
            self.problems.add(under + "trump", "no_trump_banned", Text("These rules do not allow no trump."))

        lowest = self.rules.lowest_bid(trump)
        if is_whole(bid) and lowest <= bid <= HIGHEST_BID:
            return Contract(bid, trump)
        code = "bad_bid" if not is_whole(bid) else "bid_too_low" if bid < lowest else "bid_too_high"
        message = Text("The bid must be a whole number from %(low)s to %(high)s.", low=lowest, high=HIGHEST_BID)
        self.problems.add(under + "bid", code, message)
        return Contract(lowest, trump)

    def _points(self) -> int:
        points = self.data.get("points")
        if is_whole(points) and 0 <= points <= ALL_POINTS:
            return points
        self.problems.add("points", "bad_points", Text("Points must be a whole number from 0 to 20."))
        return 0

    def _side(self, playing: tuple[int, ...], declarer: int | None) -> tuple[int | None, Solo | None]:
        has_friend, solo = self.data.get("friend") is not None, self.data.get("solo")
        if len(playing) == MIN_PLAYING:
            if has_friend:
                self.problems.add("friend", "friend_with_three", Text("With three playing there is no friend."))
            return None, None

        friend = self._seat("friend", playing)
        if friend is not None and friend == declarer:
            message = Text("The declarer cannot be the friend. A call on your own card is a secret solo.")
            self.problems.add("friend", "friend_is_declarer", message)
        if solo is None:
            if not has_friend and len(playing) > MIN_PLAYING:
                message = Text("Choose the friend, or say that the declarer played alone.")
                self.problems.add("friend", "friend_or_solo_missing", message)
        elif solo not in list(Solo):
            self.problems.add("solo", "unknown_solo", Text("Choose from: %(all)s.", all=", ".join(Solo)))
        elif has_friend:
            self.problems.add("solo", "friend_and_solo", Text("A deal has a friend or is a solo, not both."))
        else:
            return None, Solo(solo)
        return friend, None

    def _call(self) -> str | None:
        call = self.data.get("call")
        if call is None:
            return None
        if call in (*PACK, *Call):
            return str(call)
        message = Text("The call is a card, such as SA or JOKER, or one of: %(all)s.", all=", ".join(Call))
        self.problems.add("call", "unknown_call", message)
        return None

    def _check_call(self, deal: Played) -> None:
        if deal.call is None or self.problems.about("friend", "solo"):
            return
        code = "call_contradicts_side"
        if deal.call == Call.NO_FRIEND:
            if deal.friend is not None or deal.solo is Solo.SECRET:
                self.problems.add("call", code, Text("A call of “no friend” makes the deal an announced solo."))
        elif len(deal.playing) == MIN_PLAYING:
            self.problems.add("call", code, Text("With three playing there is no friend."))
        elif deal.solo is Solo.ANNOUNCED:
            self.problems.add("call", code, Text("In an announced solo no friend is called."))
        elif deal.call == Call.PLAYER and deal.friend is None:
            self.problems.add("call", code, Text("A player who is called by name is the friend."))
        elif (
            deal.friend is not None
            and (deal.call, deal.points) == (mighty(deal.trump), 0)
            and not self.problems.about("points", "trump")
        ):
            message = Text("A friend who held the mighty took at least one point with it.")
            self.problems.add("call", "mighty_without_points", message)

    def _opening(self, final: Contract) -> Contract | None:
        data = self.data.get("opening")
        if data is None:
            return None
        if not isinstance(data, Mapping):
            self.problems.add("opening", "bad_opening", Text("The opening contract needs a bid and a trump."))
            return None
        opening = self._contract(data, "opening.")
        lowest = lowest_bid_after_change(self.rules, opening, final.trump)
        if final.bid < lowest and not self.problems.about("bid", "trump", "opening.bid", "opening.trump"):
            message = Text("From that opening contract, the final bid would have to be %(bid)s or more.", bid=lowest)
            self.problems.add("opening", "illegal_contract_change", message)
        return opening

    def _optional(
        self, field: str, read: Callable[[object, Collection[int]], Part], playing: Collection[int]
    ) -> Part | None:
        with self.problems.gathering(field):
            return None if self.data.get(field) is None else read(self.data[field], playing)
        return None

    def _note(self) -> str:
        with self.problems.gathering():
            return read_text(self.data.get("note"), "note")
        return ""
