"""Exact counts for the splits, and which maze goes to which.

Mazes are dealt to the splits in turn, not in blocks. Once repeats are dropped, late mazes are
rarer ones, and a test split made of the last block would differ in kind from the training split.
"""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mazewalk.support.errors import MazeError

# A round is the mazes that fill one shard of each split: for each split, their numbers within it.
Round: TypeAlias = dict[str, range]


def split_counts(split: Any, count: int) -> dict[str, int]:
    """Turn shares that add up to 1, or counts that add up to `count`, into counts.

    >>> split_counts({"train": 0.8, "val": 0.1, "test": 0.1}, 17)
    {'train': 13, 'val': 2, 'test': 2}
    """
    if split is None:
        return {"train": count}
    if not isinstance(split, Mapping) or not split:
        raise MazeError(f'split must be like {{"train": 0.8, "test": 0.2}}, not {split!r}')
    shares = {_checked_name(name): _checked_share(name, share) for name, share in split.items()}
    if len({name.lower() for name in shares}) < len(shares):
        raise MazeError("the names of splits must differ in more than letter case")
    total = sum(shares.values())
    counted = total == count and all(share.denominator == 1 for share in shares.values())
    if not counted and not math.isclose(total, 1, abs_tol=1e-6):
        expected = f"shares that add up to 1, or counts that add up to {count}"
        raise MazeError(f"the splits add up to {float(total):.10g}; expected {expected}")
    exact = {name: count * share / total for name, share in shares.items()}
    counts = {name: math.floor(value) for name, value in exact.items()}
    by_remainder = sorted(counts, key=lambda name: counts[name] - exact[name])
    for name in by_remainder[: count - sum(counts.values())]:
        counts[name] += 1
    return counts


def _checked_name(name: Any) -> str:
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w-]{0,63}", name, re.ASCII):
        raise MazeError(f"a split's name is up to 64 letters, digits, _ and -, not {name!r}")
    return name


def _checked_share(name: str, share: Any) -> Fraction:
    if isinstance(share, Real) and not isinstance(share, bool):
        with suppress(ValueError):  # Infinity is no fraction.
            if (exact := Fraction(str(share))) >= 0:
                return exact
    raise MazeError(f"the share of {name} must be a number, at least 0, not {share!r}")


def rounds(counts: Mapping[str, int], size: int) -> Iterator[Round]:
    """Cut a data set so that each round gives the largest split `size` mazes."""
    largest = max(counts.values())
    for begin in range(0, largest, size):
        end = min(begin + size, largest)
        spans = {
            name: range(begin * count // largest, end * count // largest)
            for name, count in counts.items()
        }
        yield {name: span for name, span in spans.items() if span}


def deal(counts: Mapping[str, int], spans: Round) -> dict[str, NDArray[np.intp]]:
    """Return the places, among the mazes of a round, of those that go to each split.

    Each split's mazes are spread evenly: maze i of a split of n comes when the share (i + 1) / n
    of the largest split has been dealt. That does not depend on the size of the rounds.
    """
    largest = max(counts.values())
    due = [
        -(-np.arange(span.start + 1, span.stop + 1, dtype=np.int64) * largest // counts[name])
        for name, span in spans.items()
    ]
    places = np.argsort(np.argsort(np.concatenate(due), kind="stable"))
    cuts = np.cumsum([len(span) for span in spans.values()])[:-1]
    return dict(zip(spans, np.split(places, cuts), strict=True))
