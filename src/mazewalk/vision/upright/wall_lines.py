"""Guessing the lattice of a maze with thin walls. `walls` then checks each guess.

A row of pixels crosses upright walls in short runs of ink, and follows level walls in long ones. So
the columns that short runs cover are the upright lines, whatever their pitch and thickness.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazewalk.vision.arrays import Floats, Integers
from mazewalk.vision.upright.boxes import BoundingBox
from mazewalk.vision.upright.colours import Inking
from mazewalk.vision.upright.lattice import (
    SMEAR,
    Axis,
    Runs,
    closest_spacing,
    distinct,
    filled_in,
    peaks,
    pixels_at,
)

_FEW_LINES = 4  # With no more than this many, the pitch may well be finer than they show.
_FINEST_SPLIT = 8  # Cells between two of those few lines.
_MANY_LINES = 16  # Both ways together. With more, the rim alone is not worth trying.
_LINE_SHARES = (0.12, 0.45, 1)  # Of the strongest line. Letters in cells can pass for weak lines.
_LEAST_ROOM = 0.7  # Pixels of corridor: one, less rounding.
_SLACK = (0.7, 0.15, 0.4)  # A line may be off by pixels and a share of the pitch, up to a share.
_SNAP = 1.5  # Pixels beyond a wall's edge within which a line moves onto it.
# Walls are as wide as corridors if they differ by less than this: a pixel or a share of a small
# pitch, and a pixel and a share of a large one.
_EVEN_SMALL, _EVEN_LARGE, _LARGE_PITCH = (0.9, 0.15), (1.1, 0.01), 12
_MOST_ROUNDING = 2.1  # Pixels, when both edges of a wall are rounded outwards.
_SAMPLE = 60  # Rows and columns. These are enough to measure a wall.
# Cells may be this oblong where many lines show it, and this where few do.
_MOST_STRETCH, _LIKELY_STRETCH = 3, 1.8
_COMMON = 0.3  # Of the count of the commonest length.
_ACROSS = 1.5  # Thicknesses. A longer run follows a wall, and does not cross it.
_SCANS_FOR_RUN = 20  # With less than one inner run in so many rows, the rim gives the thickness.
_RIM_QUANTILE = 0.15  # Most runs from the edge follow a wall. The shortest few cross only the rim.


class _Evidence(NamedTuple):
    """Along one axis: how often each pixel is in a wall inside the rim, and where the rim is."""

    cover: Integers
    rim: tuple[float, float]
    thickness: float
    origin: int

    def lines(self, share: float) -> Floats:
        return np.array([self.rim[0], *peaks(self.cover, share) + 0.5, self.rim[1]])

    def axis(self, seen: Floats, pitch: float) -> Axis | None:
        if pitch < self.thickness + _LEAST_ROOM:
            return None
        pixels, share, most = _SLACK
        lines = filled_in(seen, pitch, min(pixels + share * pitch, most * pitch))
        return None if lines is None else Axis(lines, self.thickness)

    def placed(self, axis: Axis) -> Axis:
        """Move each line onto the walls near it, which may have been too few to stand out."""
        lines = axis.lines
        reach = min(self.thickness / 2 + _SNAP, np.diff(lines).min() / 2 - 0.5)
        first = pixels_at(lines - reach + 0.5).clip(0, len(self.cover))
        last = pixels_at(lines + reach + 0.5).clip(0, len(self.cover))
        mass = np.append(0, self.cover.cumsum())
        moment = np.append(0, (self.cover * (np.arange(len(self.cover)) + 0.5)).cumsum())
        found = mass[last] - mass[first]
        found[[0, -1]] = 0  # The rim was measured by itself.
        lines = np.where(found > 0, (moment[last] - moment[first]) / found.clip(1), lines)
        return Axis(lines + self.origin, self.thickness)


def wall_lattices(runs: tuple[Runs, Runs], box: BoundingBox) -> Iterator[tuple[Axis, Axis]]:
    """Yield the lattices that the lines in a box allow, the likeliest first."""
    thickness = _thickness(runs)
    down, across = _evidence(runs[0], thickness, box.top), _evidence(runs[1], thickness, box.left)
    if down and across:
        for ys, xs in distinct(_lattices(down, across)):
            yield down.placed(ys), across.placed(xs)


def is_even(inking: Inking, ys: Axis, xs: Axis) -> bool:
    """Whether walls are as wide as corridors, which makes them tiles."""
    if xs.pitch < _LARGE_PITCH:
        slack = min(_EVEN_SMALL[0], _EVEN_SMALL[1] * xs.pitch)
    else:
        slack = _EVEN_LARGE[0] + _EVEN_LARGE[1] * xs.pitch
    worst = max(abs(axis.thickness - axis.room) for axis in (ys, xs))
    if worst < slack or worst > _MOST_ROUNDING or min(ys.cells, xs.cells) < 2:
        return worst < slack
    # Edges that all fall on half pixels are all rounded one way, so add up the ink instead.
    across = pixels_at(xs.centres[:-1, None] + np.arange(round(xs.pitch)))[:_SAMPLE]
    ink = inking.sample(pixels_at(ys.centres[:_SAMPLE]), across.ravel())[0]
    widths = ink.reshape(-1, across.shape[1]).sum(axis=1)
    widths = widths[widths > xs.pitch / 4]
    return len(widths) > 0 and abs(2 * float(np.median(widths)) - xs.pitch) < slack / 2


def _lattices(down: _Evidence, across: _Evidence) -> Iterator[tuple[Axis, Axis]]:
    _, strong, rim_only = _LINE_SHARES
    for share in _LINE_SHARES:
        seen_ys, seen_xs = down.lines(share), across.lines(share)
        if share == rim_only and len(down.lines(strong)) + len(across.lines(strong)) > _MANY_LINES:
            return
        for tall, wide in _pitches(seen_ys, seen_xs):
            if (ys := down.axis(seen_ys, tall)) and (xs := across.axis(seen_xs, wide)):
                yield ys, xs


def _pitches(ys: Floats, xs: Floats) -> Iterator[tuple[float, float]]:
    tall, wide = closest_spacing(ys), closest_spacing(xs)
    stretch, side = max(tall, wide) / min(tall, wide), min(tall, wide)
    if min(len(ys), len(xs)) > _FEW_LINES and stretch < _MOST_STRETCH:
        yield tall, wide
    yield side, side
    if min(len(ys), len(xs)) > 2 and stretch < _LIKELY_STRETCH:
        yield tall, wide
    if len(ys) + len(xs) <= 2 * _FEW_LINES:
        yield from ((side / split, side / split) for split in range(2, _FINEST_SPLIT))


def _thickness(runs: tuple[Runs, Runs]) -> int:
    """Return the shortest common length of a run. The rim may be cut by the picture's edge."""
    every = _shortest_common(np.concatenate([part.lengths for part in runs]))
    inner = [part.lengths[(part.starts > 0) & (part.ends < part.width)] for part in runs]
    if not any(map(len, inner)):
        return every
    inside = _shortest_common(np.concatenate(inner))
    return inside if _is_like(inside, every) else every


def _is_like(length: float, thickness: int) -> bool:
    """Whether a run may cross a wall of this thickness that is bolder, or smoothed."""
    return length <= 2 * thickness + SMEAR


def _shortest_common(lengths: Integers) -> int:
    counts = np.bincount(lengths)
    first = int(np.argmax(counts >= _COMMON * counts.max()))
    return first + int(counts[first : first + 2].argmax())


def _evidence(runs: Runs, usual: int, origin: int) -> _Evidence | None:
    lengths, width = runs.lengths, runs.width
    short = (lengths <= _ACROSS * usual + 1) & (lengths >= usual / 2)
    at_start, at_end = runs.starts <= 1, runs.ends >= width - 1
    first = _rim_depth(runs.ends[at_start], runs.scans, usual)
    last = _rim_depth(width - runs.starts[at_end], runs.scans, usual)
    inner = short & (runs.starts > first) & (runs.ends < width - last)
    if inner.sum() > runs.scans / _SCANS_FOR_RUN:
        thickness = float(lengths[inner].mean())
    else:
        thickness = float(min(first or usual, last or usual))
    cover = np.bincount(runs.starts[inner], minlength=width + 1)
    cover = (cover - np.bincount(runs.ends[inner], minlength=width + 1)).cumsum()
    rim = first - thickness / 2, width - last + thickness / 2
    return _Evidence(cover, rim, thickness, origin) if first + last + 1 < width else None


def _rim_depth(depths: Integers, scans: int, usual: int) -> float:
    """Return how far the rim reaches into the box, or 0 if only level walls come to that side."""
    if not len(depths):
        return 0
    least = float(np.quantile(depths, _RIM_QUANTILE, method="lower"))
    rim = depths[depths <= least + 1]
    return float(rim.mean()) if _is_like(least, usual) or len(depths) > scans / 2 else 0
