from django.urls import include, path

from scoring.pages import calculator, our_rules, rule_sets, rules_form

_of_a_club = [
    path("our-rules/", our_rules.of_club, name="our-rules"),
    path("seasons/<id:id>/our-rules/", our_rules.of_season, name="season-rules"),
    path("rule-sets/", rule_sets.rule_sets, name="rule-sets"),
    path("rule-sets/new/", rule_sets.new, name="new-rule-set"),
    path("rule-sets/options/", rule_sets.options, name="rule-set-options"),
    path("rule-sets/<id:id>/", our_rules.of_set, name="rule-set-rules"),
    path("rule-sets/<id:id>/edit/", rule_sets.edit, name="edit-rule-set"),
    path("rule-sets/<id:id>/delete/", rule_sets.delete, name="delete-rule-set"),
]

urlpatterns = [
    path("rules/samples/", rules_form.samples, name="rule-samples"),
    path("rules/calculator/", calculator.calculator, name="calculator"),
    path("rules/presets/<str:preset>/", our_rules.of_preset, name="preset-rules"),
    path("g/<str:token>/our-rules/", our_rules.of_kept_game, name="game-rules"),
    path("w/<str:key>/our-rules/", our_rules.of_watched_game, name="watch-rules"),
    path("c/<str:slug>/", include(_of_a_club)),
]
