"""Evenly spaced lines in a picture, and what it means for a maze to fit them.

Positions are in pixels from the top left corner, so the first pixel's centre is at 0.5.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazewalk.model.layout import Layout
from mazewalk.shapes.shape import Cell
from mazewalk.vision.arrays import Flags, Floats, Integers
from mazewalk.vision.upright.colours import Inking

SMEAR = 2  # Pixels by which smoothing widens a line.
_MOST_SCANS = 1200  # Rows of pixels. More show nothing new about a lattice.
_LEAST_TO_LOCATE = 12  # Places on a lattice, for a fault in it to be worth naming.
_GOLDEN = 0.6180339887  # Its multiples fall evenly over a range, and never repeat.
# A wall's blur reaches this far into a corridor: in pixels at least and at most, and as a share of
# a narrow corridor and of a wide one, which was probably enlarged.
_BLUR_PIXELS, _BLUR_SHARES = (0.6, 1.7), (0.3, 0.14)
# Probes across a corridor, as shares of its reach, by the pixels of width from which they fit.
_PROBES: dict[int, list[float]] = {9: [-1, -0.7, 0, 0.7, 1], 4: [-1, 0, 1]}
# Spaces up to this many times the least, or this many pixels more, have no line missing.
_ONE_STEP, _ROUNDING = 1.45, 1.1


class MismatchError(Exception):
    """The pixels are not what a maze on this lattice would show. A message says where."""


class Axis(NamedTuple):
    """The middles of the lines between cells, the rim included, and how thick they are."""

    lines: Floats
    thickness: float = 0

    @property
    def cells(self) -> int:
        return len(self.lines) - 1

    @property
    def pitch(self) -> float:
        return float(self.lines[-1] - self.lines[0]) / self.cells

    @property
    def room(self) -> float:
        """The width of a corridor."""
        return self.pitch - self.thickness

    @property
    def centres(self) -> Floats:
        return (self.lines[:-1] + self.lines[1:]) / 2

    @property
    def reach(self) -> float:
        """How far from a cell's centre pixels are clear of the blur of its walls."""
        room, (least, most), (narrow, wide) = self.room, _BLUR_PIXELS, _BLUR_SHARES
        return max(0, room / 2 - max(least, min(most, narrow * room), wide * room))

    def beyond(self, distance: float) -> Integers:
        """Return the pixels that lie this far before the first line and after the last."""
        return pixels_at(self.lines[[0, -1]] + [-distance, distance])

    def shifted(self, pixels: int) -> "Axis":
        return self._replace(lines=self.lines + pixels)

    def probes(self) -> Integers:
        """Return a few rows with a pixel for each cell, from one side through to the other."""
        shares = next((shares for least, shares in _PROBES.items() if self.room >= least), [0.0])
        return pixels_at(self.centres + np.array(shares)[:, None] * self.reach)


class Anomalies(NamedTuple):
    """Signs that walls and floor were taken for each other, the strongest first."""

    ringed: bool = False  # A corridor runs right round, as when the margin is taken for the rim.
    in_pieces: bool = False
    ragged: bool = False  # The rim is no rectangle with at most an entrance and an exit.
    few_cells: bool = False
    thick_walls: bool = False
    light_walls: bool = False

    @property
    def suspect(self) -> bool:
        return self.ringed or self.in_pieces or self.ragged


class Fit(NamedTuple):
    """A maze that explains the pixels. Of two that do, the one with the better score is meant."""

    layout: Layout
    ys: Axis
    xs: Axis
    inking: Inking
    anomalies: Anomalies = Anomalies()
    gaps: Sequence[tuple[Cell, int]] = ()  # Each opening of a thin rim: its cell and side.
    symbols: Sequence[Cell] = ()  # Cells that hold something in the colour of the walls.


class Runs(NamedTuple):
    """The stretches of ink along some rows. `ends` are one past the last pixel."""

    starts: Integers
    ends: Integers
    scans: int
    width: int

    @classmethod
    def of(cls, inked: Flags) -> "Runs":
        height, width = inked.shape
        inked = inked[spread(height)]
        changes = np.flatnonzero(np.diff(inked, axis=1, prepend=False, append=False)) % (width + 1)
        return cls(changes[::2], changes[1::2], len(inked), width)

    @classmethod
    def both_ways(cls, inked: Flags) -> tuple["Runs", "Runs"]:
        """Return the runs down and those across."""
        return cls.of(inked.T), cls.of(inked)

    @property
    def lengths(self) -> Integers:
        return self.ends - self.starts


def spread(count: int) -> Integers:
    """Return all the numbers below a count, or a sample that no lattice can be in step with."""
    if count <= _MOST_SCANS:
        return np.arange(count)
    return np.sort((np.arange(_MOST_SCANS) * _GOLDEN % 1 * count).astype(np.intp))


def probed(inking: Inking, ys: Axis, xs: Axis) -> Iterator[tuple[Floats, Floats]]:
    """Yield the ink and the paint of every cell, for each of a few places within a cell."""
    across = xs.probes()
    for rows in ys.probes():
        ink, paint = inking.sample(rows, across.ravel())
        for first in range(0, across.size, xs.cells):
            yield ink[:, first : first + xs.cells], paint[:, first : first + xs.cells]


def rim_of(table: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([table[0], table[-1], table[1:-1, 0], table[1:-1, -1]])


def pixels_at(positions: Floats) -> Integers:
    return np.floor(positions).astype(np.intp)


def peaks(profile: Integers, share: float, bridge: int = 0) -> Floats:
    """Return the centre of each stretch where a profile is over a share of its highest value."""
    places = np.flatnonzero(profile > share * profile.max(initial=0))
    if not len(places):
        return np.zeros(0)
    firsts = np.flatnonzero(np.diff(places, prepend=-bridge - 2) > bridge + 1)
    weights = profile[places].astype(float)
    return np.add.reduceat(weights * places, firsts) / np.add.reduceat(weights, firsts)


def closest_spacing(positions: Floats) -> float:
    """Return the mean distance between those neighbours that have no line missing between them."""
    spaces = np.diff(positions)
    return float(spaces[spaces <= max(_ONE_STEP * spaces.min(), spaces.min() + _ROUNDING)].mean())


def filled_in(positions: Floats, pitch: float, slack: float) -> Floats | None:
    """Add the lines that are missing, or return None if these are not a pitch's multiples apart."""
    spaces = np.diff(positions)
    steps = np.rint(spaces / pitch)
    if steps.min() < 1:
        return None
    numbers = np.concatenate([[0], steps.cumsum()])
    exact = spaces.sum() / numbers[-1]
    if np.abs(spaces - steps * exact).max() > slack or abs(exact - pitch) > slack:
        return None
    lines: Floats = np.interp(np.arange(numbers[-1] + 1), numbers, positions)
    return lines


def distinct(lattices: Iterator[tuple[Axis, Axis]]) -> Iterator[tuple[Axis, Axis]]:
    """Leave out the lattices that have as many rows and columns as an earlier one."""
    seen = set()
    for ys, xs in lattices:
        if (ys.cells, xs.cells) not in seen:
            seen.add((ys.cells, xs.cells))
            yield ys, xs


def refuse_any(wrong: Flags, ys: Floats, xs: Floats, what: str) -> None:
    """Raise for the first flag that is set. `ys` and `xs` say where each row and column is."""
    if wrong.any():
        if wrong.size < _LEAST_TO_LOCATE:  # So coarse a lattice was never a near miss.
            raise MismatchError
        row, col = divmod(int(wrong.argmax()), wrong.shape[1])
        raise MismatchError(f"near pixel x={xs[col]:.0f}, y={ys[row]:.0f} there is {what}")
