"""Describes bodies and answers for the OpenAPI document. The engine and the services do the checking."""

from enum import StrEnum
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from common.inputs import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from scoring.api.play_serializers import AuctionTurn, CardRecord
from scoring.engine.cards import PACK, Trump
from scoring.engine.deal import MAX_SEATS, Call, Kind, Solo
from scoring.engine.options import OPTIONS, RANGES
from scoring.engine.presets import PRESETS, UNIT
from scoring.models import MAX_ROWS
from scoring.services.basis import MAX_PENDING

Shape = s.Serializer[Any]
OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


def _seat(**options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=0, max_value=MAX_SEATS - 1, **options)


def _seats(**options: Any) -> s.ListField:
    return s.ListField(child=_seat(), **options)


def _key(**options: Any) -> s.RegexField:
    return s.RegexField(r"^[A-Za-z0-9_-]{1,64}$", **options)


def _choice(kind: type[StrEnum], **options: Any) -> s.ChoiceField:
    return s.ChoiceField([value.value for value in kind], **options)


def _length() -> s.IntegerField:
    return s.IntegerField(min_value=1, max_value=MAX_ROWS, help_text="Null is open-ended.", **OPTIONAL)


def _names(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(max_length=MAX_NAME_LENGTH), min_length=3, max_length=MAX_SEATS, **options)


def _option_schema(option: str) -> dict[str, Any]:
    if option in RANGES:
        low, high = RANGES[option]
        return {"type": "integer", "minimum": low, "maximum": high, "nullable": option == "base"}
    kind = type(getattr(UNIT, option))
    return {"type": "boolean"} if kind is bool else {"type": "string", "enum": [value.value for value in kind]}


_PRESET = {"type": "string", "enum": list(PRESETS)}
_OPTIONS = {"preset": _PRESET} | {option: _option_schema(option) for option in OPTIONS}


@extend_schema_field(
    {"oneOf": [_PRESET, {"type": "object", "properties": _OPTIONS, "additionalProperties": False}]},
    component_name="Rules",
)
class RulesField(s.JSONField):
    pass


class Contract(Shape):
    bid = s.IntegerField()
    trump = _choice(Trump)


class Facts(Shape):
    kind = _choice(Kind, required=False, help_text="`played` unless given.")
    declarer = _seat(required=False)
    bid = s.IntegerField(min_value=9, max_value=20, required=False)
    trump = _choice(Trump, required=False)
    friend = _seat(**OPTIONAL)
    solo = _choice(Solo, **OPTIONAL)
    points = s.IntegerField(min_value=0, max_value=20, required=False, help_text="Taken by the declarer's side.")
    sitting_out = _seats(required=False)
    playing = _seats(required=False, help_text="The other way to give `sitting_out`.")
    dealer = _seat(**OPTIONAL)
    call = s.ChoiceField([*PACK, *(call.value for call in Call)], **OPTIONAL)
    opening = Contract(help_text="The contract before the kitty.", **OPTIONAL)
    auction = AuctionTurn(many=True, **OPTIONAL)
    record = CardRecord(**OPTIONAL)
    caller = _seat(help_text="Who called a misdeal.", **OPTIONAL)
    scores = s.ListField(
        child=s.IntegerField(allow_null=True), required=False, help_text="By seat. Sent only with the kind `scores`."
    )
    note = s.CharField(max_length=MAX_NOTE_LENGTH, required=False, allow_blank=True)


class NewDeal(Facts):
    key = _key(help_text="Made by the client. Sending it again stores nothing.")
    number = s.IntegerField(min_value=1, required=False, help_text="The row that it expects to fill.")
    after = _key(help_text="The key of the deal that it follows; replaces `number`.", **OPTIONAL)
    insert = s.BooleanField(required=False, help_text="Move later rows down instead of refusing.")


class Correction(Facts):
    version = s.IntegerField(help_text="The version that this replaces.")
    restore = s.BooleanField(required=False, help_text="That version was undone first; put the deal back if need be.")
    number = s.IntegerField(min_value=1, required=False, help_text="With `restore`: the row that must still be free.")
    after = _key(help_text="With `restore`: the key of the deal that it follows; replaces `number`.", **OPTIONAL)
    insert = s.BooleanField(required=False, help_text="With `restore`: put it back even if its row has been filled.")


class Step(Shape):
    code = s.CharField()
    text = s.CharField()


class Result(Shape):
    made = s.BooleanField(allow_null=True)
    scores = s.ListField(child=s.IntegerField(allow_null=True), help_text="Null for whoever sat out.")
    pot_change = s.IntegerField()
    explanation = s.CharField()
    steps = Step(many=True)


class Deal(Result, Facts):
    key = _key()
    number = s.IntegerField(allow_null=True, help_text="Null once removed.")
    version = s.IntegerField()
    removed = s.BooleanField()


class Standing(Shape):
    seat = _seat()
    name = s.CharField()
    deals = s.IntegerField()
    total = s.IntegerField()
    average = s.FloatField(allow_null=True)
    rank = s.IntegerField()


class LiveContract(Shape):
    number = s.IntegerField(help_text="The row that the deal will take.")
    declarer = _seat()
    bid = s.IntegerField()
    trump = _choice(Trump)


class Totals(Shape):
    contract = LiveContract(allow_null=True, help_text="Of the deal being played.")
    revision = s.IntegerField()
    over = s.BooleanField()
    standings = Standing(many=True, help_text="Best first.")
    pot = s.IntegerField()


class SavedDeal(Deal, Totals):
    pass


class Revision(Facts):
    version = s.IntegerField()
    change = s.CharField()
    at = s.DateTimeField()


class DealHistory(Shape):
    revisions = Revision(many=True)


class ScoreRequest(Shape):
    rules = RulesField(required=False)
    players = s.IntegerField(min_value=3, max_value=MAX_SEATS, required=False, help_text="5 unless given.")
    deals = s.ListField(child=Facts(), max_length=MAX_ROWS)


class Scored(Shape):
    results = Result(many=True)
    totals = s.ListField(child=s.IntegerField())
    pot = s.IntegerField()


class _NamedByClient(Shape):
    id = s.RegexField(r"^[0-9a-f]{12,64}$", required=False)
    token = s.RegexField(r"^[0-9a-f]{32,64}$", required=False)


class NewGame(_NamedByClient):
    players = _names()
    rules = RulesField(required=False)
    length = _length()
    first_dealer = _seat(required=False)
    time_zone = s.CharField(required=False)


class NextGame(_NamedByClient):
    seats = _seats(required=False, help_text="Who stays, clockwise. Everyone present unless given.")
    length = _length()
    first_dealer = _seat(required=False, help_text="A seat of the new game.")
    started_at = s.DateTimeField(required=False, help_text="For a game that began with no signal.")
    join = s.BooleanField(required=False, help_text="Answer with the next game if it has been started already.")
    any_players = s.BooleanField(required=False, help_text="With `join`: even one of other players, whom yours join.")


class Links(Shape):
    watch_url = s.URLField()
    live_url = s.URLField(help_text="Server-sent events, each with the totals.")


class SecretLinks(Links):
    id = s.CharField()
    token = s.CharField()
    url = s.URLField()


class JoinedGame(SecretLinks):
    seats = _seats(required=False, help_text="If another phone started it: the seat there of each who stays.")


class Adjustment(Shape):
    key = _key()
    seat = _seat()
    amount = s.IntegerField(help_text="Negative for a penalty.")
    reason = s.CharField(max_length=MAX_NOTE_LENGTH)


class Game(Totals, Links):
    id = s.CharField()
    players = _names()
    order = _seats(help_text="Clockwise.")
    away = _seats()
    first_dealer = _seat()
    rules = RulesField()
    length = _length()
    started_at = s.DateTimeField()
    played_on = s.DateField(help_text="The day that it began, in its own time zone.")
    counts = s.BooleanField(help_text="Whether it enters its club's tables.")
    followed = s.BooleanField(help_text="Whether its next game has been started.")
    managed = s.BooleanField(help_text="Whether it is a tournament's table.")
    table_number = s.IntegerField(allow_null=True)
    deadline = s.DateTimeField(allow_null=True)
    stopped = s.BooleanField()
    locked = s.BooleanField()
    deals = Deal(many=True)
    adjustments = Adjustment(many=True)


class _MadeEarlier(Shape):
    revision = s.IntegerField(min_value=0, required=False, help_text="The revision that this change was made on.")
    key = _key(required=False, help_text="With `revision`: a name for this change, made by the client.")
    pending = s.ListField(
        child=_key(), max_length=MAX_PENDING, required=False, help_text="Your earlier changes that `revision` lacks."
    )


class Ending(_MadeEarlier):
    number = s.IntegerField(min_value=1, required=False, help_text="Refuse if this row has been filled.")
    after = _key(help_text="Refuse if another deal follows this one; replaces `number`.", **OPTIONAL)


class Reopening(_MadeEarlier):
    length = _length()


class NewRules(Shape):
    rules = RulesField()
    preview = s.BooleanField(required=False, help_text="Change nothing; only say what the totals would be.")


class NewTotals(Shape):
    totals = s.ListField(child=s.IntegerField())


class Names(Shape):
    players = _names()


class Place(Shape):
    seat = _seat()
    away = s.BooleanField(required=False)
    name = s.CharField(max_length=MAX_NAME_LENGTH, required=False, help_text="Only for whoever is joining.")


class Seating(Shape):
    seating = Place(many=True, help_text="Clockwise.")


class SeatChanges(_MadeEarlier):
    seating = Place(many=True, required=False, help_text="Only whoever joins, leaves or is back.")
    order = _seats(required=False, help_text="Clockwise. Seats left out go to the end.")


class Swap(Shape):
    one = _seat()
    other = _seat()
    first = s.IntegerField(min_value=1, required=False, help_text="Deals, not counting misdeals.")
    last = s.IntegerField(min_value=1, required=False)
