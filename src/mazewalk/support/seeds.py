"""Seeds, and probabilities as the integers that kernels compare with."""

import os

from mazewalk.support.checks import whole_number
from mazewalk.support.errors import MazeError


def checked_seed(seed: object) -> int:
    """Return the seed as an int, or a fresh one for None."""
    if seed is None:
        # 53 bits survive a JSON reader that knows only doubles.
        return int.from_bytes(os.urandom(7)) >> 3
    number = whole_number(seed, "seed")
    if not 0 <= number < 2**64:
        raise MazeError("seed must be from 0 to 2**64 - 1")
    return number


def threshold(p: float) -> int:
    """Return p in units of 2**-53, as `Random.chance` takes it."""
    return round(p * 2**53)
