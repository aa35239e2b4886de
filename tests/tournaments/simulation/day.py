"""A tournament beside its ledger, and what the simulation's actions are made of."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.club_builders import Society
from tests.tournament_builders import Cup
from tests.tournaments.simulation.ledger import MISDEAL_COST, Ledger
from tests.tournaments.simulation.view import View
from tournaments.services.change import Intent, with_intent

ACTIONS = {}


class NotNow(Exception):
    """There is nobody and nothing to do this action to."""


@dataclass(frozen=True)
class Action:
    run: Callable
    weight: float
    refusals: set  # the codes with which the product may turn it down


@dataclass
class Done:
    """What an action tells the simulation once the product has accepted it."""

    unbook: Callable = lambda: None  # takes it out of the ledger
    opposite: Callable | None = None  # the service that takes it back without the record
    exact: bool = True  # False where the manual says that its undo does not restore everything
    may_wait: set = field(default_factory=set)  # those whom the director chose to leave without a seat


def action(weight, *refusals):
    """Lists a function of the `Day`. It asks the product first, so a refusal leaves the ledger as it was."""

    def listed(run):
        ACTIONS[run.__name__] = Action(run, weight, set(refusals))
        return run

    return listed


def require(condition):
    if not condition:
        raise NotNow
    return condition


class Day:
    def __init__(self, client, seed, entrants, stages, teams, **settings):
        self.dice, self.client, self.teams, self.serial = random.Random(seed), client, teams, 0
        self.society = Society(f"club-{seed}", names=[f"Member {n}" for n in range(8)])
        rules = {"preset": "unit", "misdeal_cost": MISDEAL_COST}
        self.cup = Cup(0, stages, society=self.society, expected=entrants, rules=rules, **settings)
        self.ledger = Ledger({"counts": False, "rank_by": "score", "stages": stages, **settings})
        self.look()

    def look(self):
        """Actions choose from the view, as a director does from the board. No expected figure comes from it."""
        self.view = View(self.cup)
        self.event = self.view.event

    def do(self, service, intent=None, **arguments):
        by = with_intent(self.cup.by, intent) if intent else self.cup.by
        return service(by=by, tournament=self.cup.tournament, **arguments)

    def pick(self, choices):
        return self.dice.choice(require(list(choices)))

    def some(self, choices, most):
        choices = require(list(choices))
        return self.dice.sample(choices, self.dice.randint(1, min(most, len(choices))))

    def chance(self, share):
        return self.dice.random() < share

    def fresh(self, word):
        self.serial += 1
        return f"{word}{self.serial:03}"

    def newcomer(self):
        return {"name": self.fresh("P"), "team": f"U{self.dice.randrange(self.teams)}" if self.teams else ""}

    def scores_for(self, people):
        """They add up to 0, and are small enough to make ties."""
        most = self.dice.choice([1, 1, 4, 12, 40])
        first, *others = people
        scores = {one: self.dice.randint(-most, most) for one in others}
        return {first: -sum(scores.values()), **scores}

    def choice_of_cut(self):
        """For a step that may move a cut: only look, let it stand, or draw its round again."""
        return Intent(preview=self.chance(0.1), redraw=self.chance(0.5))

    @property
    def round(self):
        return require(self.event.in_play)

    def table(self, that=lambda table: True):
        """Of the round in play. The first few are preferred, so that a large field's tables see several events too."""
        tables = [table for table in self.round.tables if that(table)]
        return self.pick(tables[:2] if self.chance(0.7) else tables)

    def sheet(self, table):
        return self.ledger.sheet(table.game.public_id, table.table.round.number)


def at(table):
    return {"round_number": table.table.round.number, "number": table.number}


def people(sitters):
    return [one.entrant.pk for one in sitters]
