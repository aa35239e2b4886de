import pytest

from tests.club_builders import Society


@pytest.fixture
def aces(db):
    return Society()


@pytest.fixture
def still_clock(monkeypatch):
    """Keeps a test's tries inside one window of the rate limits."""
    monkeypatch.setattr("common.limits.time", type("Clock", (), {"time": staticmethod(lambda: 1_800_000_000)}))
