"""Everything that a release offered to Python programs and that has since been moved or renamed.

Add a line here whenever you move or rename such a thing, and never remove one. Our own code uses the new names.
"""

# The old path of a module, and its present one.
MODULES = {
    "leaderboards.services.awards": "seasons.awards",
    "leaderboards.services.checklist": "seasons.checklist",
    "leaderboards.services.closing": "seasons.services.closing",
    "leaderboards.services.merges": "roster.services.merges",
    "leaderboards.services.roster": "roster.services.roster",
    "leaderboards.services.seasons": "seasons.services.seasons",
    "scoring.club_queries": "scoring.sheets.club_queries",
    "scoring.club_rules": "scoring.house_rules.club_rules",
    "scoring.documents": "scoring.sheets.documents",
    "scoring.export": "scoring.sheets.export",
    "scoring.feeds": "scoring.sheets.feeds",
    "scoring.option_words": "scoring.house_rules.option_words",
    "scoring.rule_sets": "scoring.models",
    "scoring.samples": "scoring.house_rules.samples",
    "scoring.services.from_above": "scoring.services.club_wide",
    "scoring.sheet": "scoring.sheets.sheet",
    "scoring.stakes": "scoring.house_rules.stakes",
    "scoring.words": "scoring.sheets.words",
}

# By a module's present path: each old name, and the present one. That is a full path if it is now in another module.
NAMES = {
    "clubs.models": {"LABEL_LIMIT": "MAX_LABEL_LENGTH"},
    "clubs.services.accounts": {"USERNAME_LIMIT": "MAX_USERNAME_LENGTH", "MOST_TOKENS": "MAX_TOKENS"},
    "clubs.services.clubs": {"SLUG_LIMIT": "MAX_SLUG_LENGTH"},
    "clubs.services.invitations": {"MOST_DAYS": "MAX_DAYS", "MOST_INVITATIONS": "MAX_INVITATIONS"},
    "leaderboards.board": {"Person": "ShownPlayer", "Line": "BoardRow"},
    "leaderboards.models": {"Merge": "roster.models.Merge"},
    "leaderboards.player_stats": {
        "find_player": "find_visible_player",
        "Spell": "PeriodTotals",
        "FEWEST_TOGETHER": "MIN_TOGETHER",
    },
    "leaderboards.records": {"Record": "ClubRecord"},
    "leaderboards.scope": {"RuleSet": "RulesPlayed"},
    "leaderboards.table": {"Row": "PlayerRow"},
    "mighty_site.hosting": {"SHORTEST_KEY": "MIN_KEY_LENGTH"},
    "roster.services.roster": {"MOST_AT_ONCE": "MAX_AT_ONCE"},
    "scoring.engine.deal": {"FEWEST_PLAYING": "MIN_PLAYING", "MOST_PLAYING": "MAX_PLAYING", "MOST_SEATS": "MAX_SEATS"},
    "scoring.engine.play_facts": {"MOST_BIDS": "MAX_BIDS"},
    "scoring.engine.turn": {"Table": "Seating"},
    "scoring.models": {"MOST_ROWS": "MAX_ROWS"},
    "scoring.services.bulk": {
        "Whole": "UnsavedGame",
        "store_hidden": "store_unpublished",
        "show": "publish_games",
        "hide": "unpublish_games",
        "delete_some_hidden": "delete_some_unpublished",
    },
    "scoring.services.club_wide": {"show_player": "copy_player_to_seats"},
    "scoring.services.managed": {"steer": "configure_game"},
    "scoring.services.rule_sets": {"MOST_SETS": "MAX_SETS"},
    "seasons.awards": {"Kind": "AwardKind"},
    "seasons.checklist": {"SHORTEST_WITH_A_TYPO": "MIN_LENGTH_FOR_A_TYPO"},
    "seasons.services.seasons": {"HIGHEST_MINIMUM": "MAX_MIN_DEALS"},
    "spreadsheets.services.clearing": {"tidy": "forget_unfinished"},
    "spreadsheets.services.imports": {"read_day": "read_import_day"},
    "spreadsheets.services.uploads": {"MOST_UNFINISHED": "MAX_UNFINISHED"},
    "tournaments.draw.formats": {"Kind": "StageKind", "Step": "NextRound"},
    "tournaments.draw.ranking": {"Record": "EntrantResults"},
    "tournaments.models": {"MOST_ENTRANTS": "MAX_ENTRANTS", "MOST_ROUNDS": "MAX_ROUNDS"},
    "tournaments.services.decisions": {
        "AMENDED": "tournaments.services.amendments.AMENDED",
        "amend_table": "tournaments.services.amendments.amend_table",
        "Consequences": "tournaments.consequences.Consequences",
        "CUT_KEPT": "tournaments.services.weighing.CUT_KEPT",
        "CUT_REDONE": "tournaments.services.weighing.CUT_REDONE",
    },
    "tournaments.services.draws": {"Field": "NextField", "MOST_DRAWN_AT_ONCE": "MAX_DRAWN_AT_ONCE"},
    "tournaments.services.rounds": {"MOST_EXTRA_MINUTES": "MAX_EXTRA_MINUTES"},
    "tournaments.services.tournaments": {"MOST_STAGES": "MAX_STAGES", "MOST_DEALS": "MAX_DEALS"},
}
