"""A quick sample of a test's cases for every run, with the others marked slow."""

import pytest


def sampled(cases, *quick):
    """Return the cases as parameters. A case of several values is a tuple."""
    assert set(quick) <= set(cases)
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=() if case in quick else pytest.mark.slow,
        )
        for case in cases
    ]
