"""Which action comes next, and which kinds of action and undo have yet to succeed."""

from collections import Counter

from tests.tournaments.simulation import at_the_board, at_the_desk, at_the_tables, over_the_results
from tests.tournaments.simulation.day import ACTIONS
from tournaments.services.undoing import Undo
from tournaments.services.ways_back import WAYS_BACK

JOBS = {"desk": at_the_desk, "results": over_the_results, "board": at_the_board, "tables": at_the_tables}
CHANGE_NOTHING = {"call_a_judge", "open_a_page", "save_a_deal_too_many"}

# For each step that the record can undo, an action that puts it there.
_WRITTEN_BY = {
    "entrants_added": "add_entrants",
    "entrants_checked_in": "check_in",
    "checked_in_with_pass": "check_in_with_a_pass",
    "entrants_checked_out": "check_out",
    "entrant_let_in": "let_someone_in",
    "entrant_paid": "mark_as_paid",
    "entrant_unpaid": "mark_as_not_paid",
    "entrants_matched": "match",
    "table_fixed": "fix_a_table",
    "table_unfixed": "unfix_a_table",
    "entrant_renamed": "rename",
    "university_respelt": "respell_a_university",
    "entrant_withdrew": "withdraw",
    "entrant_returned": "bring_back",
    "entrant_seated": "refill_with_a_substitute",
    "entrant_promoted": "promote",
    "rank_kept": "keep_rank",
    "rank_dropped": "drop_rank",
    "round_drawn": "draw",
    "draw_swapped": "swap",
    "round_released": "release",
    "round_recalled": "recall",
    "clock_started": "start_the_clock",
    "clock_stopped": "stop_the_clock",
    "time_given": "give_a_table_time",
    "time_given_to_all": "give_the_round_time",
    "dispute_settled": "settle_a_dispute",
    "notice_posted": "post_a_notice",
    "notice_taken_down": "take_down_a_notice",
    "tournament_changed": "change_the_minutes",
    "paper_sheet": "type_a_paper_sheet",
    "round_confirmed": "confirm",
    "round_forced": "confirm_anyway",
    "round_reopened": "reopen",
    "table_amended": "amend",
    "cut_kept": "amend_a_qualifier_out",
    "cut_redone": "amend_a_qualifier_out",
    "entrant_penalised": "give_a_penalty",
    "penalty_revoked": "revoke_a_penalty",
    "tie_by_lot": "draw_lots",
    "tie_by_ruling": "rule_on_a_tie",
}

# Some actions are possible only just after another, which chance alone would seldom bring about.
_LEADS_TO = {
    "draw": ["swap"],
    "release": ["withdraw", "withdraw_a_qualifier", "amend_a_qualifier_out", "recall"],
    "withdraw": [
        "refill_from_a_larger_table",
        "refill_with_a_substitute",
        "bring_back",
        "send_a_deal_late",
        "type_a_leavers_total",
    ],
    "withdraw_a_qualifier": ["take_back_a_seat", "bring_back", "bring_back_to_wait", "draw_lots"],
    "refill_from_a_larger_table": ["take_back_a_seat", "bring_back", "save_a_deal"],
    "refill_with_a_substitute": ["take_back_a_seat", "bring_back", "save_a_deal"],
    "take_back_a_seat": ["promote", "bring_back"],
    "bring_back_to_wait": ["seat_someone_who_waits"],
    "register_past_the_capacity": ["let_someone_in"],
    "mark_as_paid": ["mark_as_not_paid"],
    "fix_a_table": ["unfix_a_table"],
    "keep_rank": ["drop_rank"],
    "confirm": ["reopen", "amend"],
    "confirm_anyway": ["reopen", "amend"],
    "amend": ["take_back_an_amendment", "reopen"],
    "finish_on_paper": ["confirm", "take_back_paper"],
    "give_a_penalty": ["revoke_a_penalty"],
    "start_the_clock": ["stop_the_clock"],
    "dispute_the_sheet": ["settle_a_dispute"],
    "call_a_judge": ["close_a_call"],
    "post_a_notice": ["take_down_a_notice"],
    "remove_a_deal": ["restore_a_deal"],
    "stop_early": ["play_on"],
}


class Tally(Counter):
    """How often each kind of action and undo has changed something, over several days.

    With a `job`, it favours that job's kinds and wants every one of them. The jobs together have all that there are.
    """

    def __init__(self, job=None):
        super().__init__()
        own = {name for name, one in ACTIONS.items() if job and one.run.__module__ == JOBS[job].__name__}
        undos = {code for code, way in WAYS_BACK.items() if isinstance(way, Undo) and _WRITTEN_BY[code] in own}
        self.wanted = (own - CHANGE_NOTHING) | {f"undo {code}" for code in undos}

    @property
    def missing(self):
        return self.wanted - self.keys()

    def want_the_opposite_of(self, name):
        if name in self.wanted:
            self.wanted.add(f"undo {name}")

    @property
    def sought(self):
        """The actions that would bring a missing kind about."""
        kinds = {name.removeprefix("undo ") for name in self.missing}
        return {_WRITTEN_BY.get(kind, kind) for kind in kinds}

    @property
    def on_the_way(self):
        """The actions that lead to those, in one step or two."""
        before = _leading_to(self.sought)
        return before | _leading_to(before)

    def weights(self, last_action, *, in_play):
        weights = {name: one.weight for name, one in ACTIONS.items()} | dict.fromkeys(_leading_to(self.sought), 8)
        weights |= dict.fromkeys(self.sought, 40)
        useful = dict.fromkeys(self.on_the_way, 500) | dict.fromkeys(self.sought, 5000)
        weights |= {name: useful.get(name, 15) for name in _LEADS_TO.get(last_action, ())}
        if not in_play:  # most of what can go wrong does so during a round
            weights |= {name: weights[name] * 4 for name in ("draw", "release")}
        return weights


def _leading_to(actions):
    return {name for name, after in _LEADS_TO.items() if actions.intersection(after)}
