"""Sines and lengths for arrays of 64-bit whole numbers.

Floating-point ones differ in their last bit between platforms, which could change a seed's maze.
"""

from typing import Any

import numpy as np

from mazewalk.shapes.paths import Integers

_ONE = 1 << 30  # In fixed point.
_HALF_PI = 1_686_629_713


def times_sine(factor: Integers | int, angle: Integers, right_angle: int) -> Integers:
    """Multiply by a sine, from its Taylor series, and round towards 0."""
    half_turns, rest = np.divmod(angle, 2 * right_angle)
    x = (right_angle - abs(rest - right_angle)) * _HALF_PI // right_angle
    square = x * x // _ONE
    series: Any = _ONE
    for n in (10, 8, 6, 4, 2):
        series = _ONE - square * series // _ONE // (n * (n + 1))
    size = abs(factor) * (x * series // _ONE) // _ONE
    product: Integers = np.where(half_turns & 1, -size, size) * np.sign(factor)
    return product


def rough_length(x: Integers, y: Integers) -> Integers:
    """Return the length of each vector to within 4 %, without the squares that could overflow."""
    x, y = abs(x), abs(y)
    length: Integers = (24 * np.maximum(x, y) + 10 * np.minimum(x, y)) // 25
    return length
