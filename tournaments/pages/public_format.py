"""The format and rules, as they are published. They stand outside the live part, so that no deal sends them again."""

from django.template.loader import render_to_string

from scoring.engine.options import changed_options, read_rules
from scoring.house_rules.option_words import option_words
from scoring.sheets.words import PRESET_SUMMARIES
from tournaments.event import Event
from tournaments.words import KINDS, TIE_BREAKS


def render_format(event: Event) -> str:
    tournament = event.tournament
    rules = read_rules(tournament.options)
    context = {
        "stages": [(KINDS[stage.kind], stage) for stage in event.stages],
        "ranked_by": TIE_BREAKS[tournament.rank_by],
        "tie_breaks": [TIE_BREAKS[name] for name in tournament.tie_breaks],
        "rules": rules,
        "rules_summary": PRESET_SUMMARIES[rules.preset],
        "house_rules": [option_words(option, getattr(rules, option)) for option in changed_options(rules)],
    }
    return render_to_string("tournaments/public/_format.html", context)
