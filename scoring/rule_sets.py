"""A club's named sets of rules. Whatever uses one takes a copy, so nothing points back at it."""

from django.db import models

from clubs.models import Club
from common.inputs import NAME_LIMIT
from scoring.engine.options import read_rules
from scoring.engine.rules import Rules


class RuleSet(models.Model):
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="rule_sets")
    name = models.CharField(max_length=NAME_LIMIT)
    options = models.JSONField()  # every option of the rules, spelled out

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="one_rule_set_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return read_rules(self.options)
