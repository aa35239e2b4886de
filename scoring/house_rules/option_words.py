"""The options in plain words, gathered for the pages from their declarations in `scoring.engine.rules`."""

from common.text import Text
from scoring.engine.declaring import Group
from scoring.engine.options import DECLARED

LABELS = {name: option.label for name, option in DECLARED.items()}
CHOICES = {name: dict(option.choices) for name, option in DECLARED.items() if option.choices}


def option_words(option: str, value: object) -> tuple[Text, object]:
    return LABELS[option], CHOICES.get(option, {}).get(value, value)


def _listed(group: Group) -> tuple[Text, tuple[str, ...]]:
    names = [name for name, option in DECLARED.items() if option.group is group]
    return group.value, tuple(sorted(names, key=lambda name: not DECLARED[name].leads_group))


_BESIDE_THE_SAMPLES = (Group.WORTH, Group.DOUBLES, Group.AUCTION)
SCORING_GROUPS = tuple(map(_listed, _BESIDE_THE_SAMPLES))
TABLE_GROUPS = tuple(_listed(group) for group in Group if group not in _BESIDE_THE_SAMPLES)
