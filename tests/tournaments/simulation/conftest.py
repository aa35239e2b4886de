import pytest

pytest.register_assert_rewrite("tests.tournaments.simulation.checks", "tests.tournaments.simulation.running")
