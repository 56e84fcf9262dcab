import pytest


def sampled(cases, quick=1):
    """Run the first few cases of a test every time, and the others with the slow tests."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    slow = [pytest.param(*row, marks=pytest.mark.slow) for row in rows[quick:]]
    return [pytest.param(*row) for row in rows[:quick]] + slow
