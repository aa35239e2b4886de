"""Whatever a person saved and did not choose to drop is on the sheet once, in order, and all phones end equal."""

import os

import pytest

from tests.browser.evening.players import Evening

LONG_EVENINGS = int(os.environ.get("MIGHTY_TEST_EVENINGS", "8"))  # each takes about half a minute


@pytest.mark.parametrize("seed", range(3))
def test_phones_with_a_failing_signal_lose_and_double_nothing(site, new_phone, seed):
    Evening(site, new_phone, seed).play(turns=60)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(100, 100 + LONG_EVENINGS))
def test_nor_do_they_on_many_longer_evenings(site, new_phone, seed):
    Evening(site, new_phone, seed).play(turns=120)
