"""Changes the rules of a game that is under way."""

from clubs.audit import Action
from clubs.models import User
from common.refusals import Problems, Refusal
from common.text import Text
from scoring.engine.facts import deal_data, read_deal
from scoring.engine.rules import Rules
from scoring.engine.sheet import score_sheet
from scoring.models import Game
from scoring.services.change import changing
from scoring.sheets.sheet import ScoreSheet, read_sheet

CHANGED = Action("rules_changed", Text("Changed the rules."))


def totals_under(sheet: ScoreSheet, rules: Rules) -> list[int]:
    """What each seat would have. Refuses rules that would not have allowed a deal already played."""
    problems = Problems()
    for row in sheet.rows:
        try:
            read_deal(deal_data(row.facts), rules, len(sheet.seats))
        except Refusal as refusal:
            reason = refusal.problems[0].message
            message = Text("Deal %(deal)s does not fit these rules. %(reason)s", deal=row.ordinal, reason=reason)
            problems.add("rules", "deal_not_allowed", message)
    problems.refuse_if_any()
    tallies = score_sheet(rules, len(sheet.seats), [row.facts for row in sheet.rows]).tallies
    return [seat.total_with(tally, over=sheet.game.over) for seat, tally in zip(sheet.seats, tallies, strict=True)]


def change_rules(*, game: Game, rules: Rules, author: User | None = None) -> None:
    with changing(game, author) as change:
        change.require_own()
        if rules == game.rules:
            return
        change.require_unlocked()
        totals_under(read_sheet(game), rules)
        game.previous_options, game.rules = game.options, rules
        change.audit(CHANGED, old_rules=game.previous_options, new_rules=game.options)
        change.rescore()
        change.finish()
