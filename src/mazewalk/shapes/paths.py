"""Many lines, arcs or polygons in two arrays."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.signedinteger[Any]]

MOVE, LINE, ARC = range(3)


class Path(NamedTuple):
    """`points` is n x 2, with y down, and `verbs` says how the pen gets to each.

    An arc goes round the origin, by at most a quarter turn. A polygon ends on its first point.
    """

    points: Floats
    verbs: NDArray[np.uint8]

    @classmethod
    def of_figures(cls, figures: Floats) -> "Path":
        """Make a path from an array of figures x points x 2."""
        verbs = np.full(figures.shape[:2], LINE, np.uint8)
        verbs[:, :1] = MOVE
        return cls(figures.reshape(-1, 2), verbs.reshape(-1))

    def pieces(self, size: int = 20_000) -> Iterator["Path"]:
        """Yield the path in pieces of about `size` points, each of whole figures."""
        moves = np.append(np.flatnonzero(self.verbs == MOVE), len(self.verbs))
        start = 0
        while start < len(self.verbs):
            stop = moves[min(int(moves.searchsorted(start + size)), len(moves) - 1)]
            yield Path(self.points[start:stop], self.verbs[start:stop])
            start = stop

    def patches(self, side: float) -> Iterator["Path"]:
        """Yield the figures in groups, one for each square of this side in which some begin.

        Those that end far from their beginning form one more group.
        """
        firsts = np.flatnonzero(self.verbs == MOVE)
        lengths = np.diff(firsts, append=len(self.verbs))
        begins, ends = self.points[firsts], self.points[firsts + lengths - 1]
        squares = np.floor(begins / side) @ [1, 1j]
        squares[np.abs(ends - begins).max(axis=1) > side] = np.inf
        groups = np.repeat(np.unique(squares, return_inverse=True)[1], lengths)
        order = groups.argsort(kind="stable")
        for chosen in np.split(order, np.bincount(groups).cumsum()[:-1]):
            yield Path(self.points[chosen], self.verbs[chosen])

    def sweeps(self) -> Floats:
        """Return the clockwise angle of each arc, and 0 for each other point."""
        (x0, y0), (x1, y1) = np.roll(self.points, 1, axis=0).T, self.points.T
        return np.where(self.verbs == ARC, np.arctan2(x0 * y1 - y0 * x1, x0 * x1 + y0 * y1), 0)

    def flattened(self, tolerance: float) -> "Path":
        """Return the path with chords for its arcs, none farther off than `tolerance`."""
        if not (self.verbs == ARC).any():
            return self
        sweeps = self.sweeps()
        chords = np.abs(sweeps) * np.sqrt(np.hypot(*self.points.T) / (8 * tolerance))
        source, remaining = subdivide(chords)
        turned = (self.points[source] @ [1, 1j]) * np.exp(-1j * sweeps[source] * remaining)
        points = np.column_stack([turned.real, turned.imag])
        return Path(points, np.minimum(self.verbs[source], LINE))


def points_of(coordinates: tuple[NDArray[Any], NDArray[Any]]) -> Floats:
    """Return an array of x and one of y as one array, whose last axis is (x, y)."""
    return np.stack(coordinates, axis=-1)


def subdivide(parts: Floats) -> tuple[Integers, Floats]:
    """Cut step i into `parts[i]` equal ones, rounded up and at least one.

    Return the step that each new one came from, and the share of that step still to go after it.
    """
    counts = np.maximum(np.ceil(parts - 1e-9), 1).astype(np.intp)
    source = np.repeat(np.arange(len(counts)), counts)
    to_go = np.cumsum(counts)[source] - 1 - np.arange(len(source))
    return source, to_go / counts[source]


def fill_in(templates: tuple[str, ...], chosen: NDArray[np.uint8], numbers: Floats) -> str:
    """Join the chosen templates, with the next of the numbers in place of each `#`."""
    text = "".join([templates[choice] for choice in chosen.tolist()])
    whole = numbers.astype(np.int64)
    if (whole == numbers).all():
        return text.replace("#", "%d") % tuple(whole.tolist())
    return text.replace("#", "%.11g") % tuple(numbers.tolist())
