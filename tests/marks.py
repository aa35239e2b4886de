"""Marks for one case of a parametrized test, and for what a platform lacks."""

import sys

import pytest

not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no POSIX signals or file modes")


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def sweep(*values):
    return pytest.param(*values, marks=pytest.mark.sweep)
