"""Seeded chance. Built on `random()` alone, the one method whose sequence Python promises never to change."""

import random
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    def __init__(self, *seed: int) -> None:
        self._random = random.Random(repr(seed)).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random())
