"""What the simulation did, written down as it did it. It imports nothing of the product.

People are entrants' ids. Each method that writes returns a function that takes the writing back.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

MISDEAL_COST = 3


def write(facts, **changes):
    before = {name: facts.get(name) for name in changes}
    facts.update(changes)
    return lambda: facts.update(before)


def together(*ways_back):
    return lambda: [one() for one in ways_back]


@dataclass
class Sheet:
    """One table's. A row holds its `scores` by person, who had `columns` then, and for a misdeal its `caller`."""

    round: int
    rows: dict = field(default_factory=dict)  # by key
    typed: list = field(default_factory=list)  # paper sheets and amendments, of which the last counts

    @property
    def saved(self):
        return {key: row for key, row in self.rows.items() if not row.get("removed")}

    @property
    def deals(self):
        return {key: row for key, row in self.saved.items() if row["scores"]}

    def type_in(self, totals, *, left, whole, length, amendment):
        """The manual's table says how many deals the totals stand for."""
        played, deals = Counter(one for row in self.deals.values() for one in row["scores"]), {}
        for one, total in totals.items():
            still_to_play = length - sum(one not in row["columns"] for row in self.deals.values())
            deals[one] = max(played[one], int(total != 0) if one in left else max(1, min(whole, still_to_play)))
        self.typed.append(typed := {"totals": totals, "deals": deals, "amendment": amendment})

        def lift():
            assert self.typed.pop() is typed, "A sheet was taken from under another."

        return lift

    def results(self, *, over):
        """Each person's total and deals. What a misdeal cost comes back when the table ends."""
        totals, deals = Counter(), Counter()
        if self.typed:
            totals.update(self.typed[-1]["totals"])
            deals.update(self.typed[-1]["deals"])
        for row in () if self.typed else self.saved.values():
            totals.update(row["scores"])
            deals.update(row["scores"].keys())
            if not (row["scores"] or over):
                totals[row["caller"]] -= MISDEAL_COST
        return {one: (total, deals[one]) for one, total in totals.items() if total or deals[one]}


class Ledger:
    def __init__(self, settings):
        self.settings = settings
        self.people = {}  # without substitutes: `name`, `team`, `checked_in`, `withdrawn`
        self.excused = set()  # those whom the director has ever let keep their rank
        self.players = defaultdict(dict)  # by person, substitutes too: the club's `player`
        self.penalties = {}  # by id: `person`, `amount`, `revoked`
        self.sheets = {}  # by game

    def enter(self, person, name, team):
        team = next((one["team"] for one in self.people.values() if one["team"].lower() == team.lower()), team)
        self.people[person] = {"name": name, "team": team, "checked_in": False, "withdrawn": False}
        return lambda: self.people.pop(person, None)

    def note(self, *people, **facts):
        return together(*(write(self.people[one], **facts) for one in people if one in self.people))

    def who(self, **facts):
        return [one for one, known in self.people.items() if facts.items() <= known.items()]

    @property
    def active(self):
        return set(self.who(checked_in=True, withdrawn=False))

    def sheet(self, game, round_number):
        return self.sheets.setdefault(game, Sheet(round_number))

    def penalty_of(self, person):
        return sum(one["amount"] for one in self.penalties.values() if one["person"] == person and not one["revoked"])

    def tally(self, rounds, over):
        """Each person's total and deals in these rounds. `over` has the games that have ended."""
        totals, deals = Counter(), Counter()
        for game, sheet in self.sheets.items():
            for one, (total, played) in sheet.results(over=game in over).items() if sheet.round in rounds else ():
                totals[one] += total
                deals[one] += played
        return {one: (total, deals[one]) for one, total in totals.items() if total or deals[one]}

    def placing_points(self, rounds, over):
        """The least and the most that each can have, since someone who played at two tables is placed at one."""
        choices = defaultdict(list)
        for game, sheet in self.sheets.items():
            results = sheet.results(over=game in over) if sheet.round in rounds else {}
            totals = {one: total for one, (total, deals) in results.items() if deals and one in self.people}
            for one, total in totals.items():
                others = [totals[other] for other in totals if other != one]
                beaten = sum(Fraction(1, 2) if other == total else other < total for other in others)
                choices[one, sheet.round].append(Fraction(4) * beaten / len(others) if others else 4)
        least, most = Counter(), Counter()
        for (one, _), points in choices.items():
            least[one] += min(points)
            most[one] += max(points)
        return least, most

    def club_table(self, over):
        """Every deal and typed sheet once, and no penalty or carried total."""
        rounds = {sheet.round for sheet in self.sheets.values()} if self.settings["counts"] else ()
        players = {one: self.players[one].get("player") for one in self.players}
        return {players[one]: figures for one, figures in self.tally(rounds, over).items() if players.get(one)}
