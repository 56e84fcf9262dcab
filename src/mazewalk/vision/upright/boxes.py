"""Where in a picture the maze may be, among margins, frames and captions."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazewalk.vision.arrays import Flags, Integers

_MOST_INK = 0.6  # A box that leaves out more than the rest of the ink has cut the maze itself.
_LONG_LINE = 0.6  # Of the longest line. A rim with wide gaps has more, and a label has less.
_FRAME = 0.98  # Of a row, which a frame fills but for a pixel or two.
_LEAST_SIDE = 8  # Pixels inside a frame. Fewer hold no maze.
_MOST_CROSSINGS = 4  # Edges of ink just outside one side: those of two arrows.
_MOST_BESIDE = 0.4  # The share of ink there. More is a wall of the same maze.


class BoundingBox(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    def of(self, pixels: NDArray[Any]) -> NDArray[Any]:
        return pixels[self.top : self.bottom, self.left : self.right]

    def grown(self, by: int) -> "BoundingBox":
        return BoundingBox(self.top - by, self.left - by, self.bottom + by, self.right + by)

    def part(self, rows: Integers, cols: Integers) -> "BoundingBox":
        """Return the box around these of its rows and columns."""
        top, left = self.top + int(rows[0]), self.left + int(cols[0])
        return BoundingBox(top, left, self.top + int(rows[-1]) + 1, self.left + int(cols[-1]) + 1)


def whole(pixels: NDArray[Any]) -> BoundingBox:
    return BoundingBox(0, 0, pixels.shape[0], pixels.shape[1])


def around_ink(inked: Flags, within: BoundingBox) -> BoundingBox | None:
    part = within.of(inked)
    rows, cols = np.flatnonzero(part.any(axis=1)), np.flatnonzero(part.any(axis=0))
    return within.part(rows, cols) if len(rows) else None


def likely_boxes(inked: Flags) -> Iterator[BoundingBox]:
    """Yield the box around all ink, then those without captions, then the same inside a frame."""
    seen = set()
    outer = around_ink(inked, whole(inked))
    for _ in range(2):
        if outer is None:
            return
        for choose in (lambda _, box: box, main_block, between_long_lines):
            box = choose(inked, outer)
            if box and box not in seen and _stands_alone(inked, box):
                seen.add(box)
                yield box
        outer = _inside_frame(inked, between_long_lines(inked, outer) or outer)


def main_block(inked: Flags, box: BoundingBox, weights: Flags | None = None) -> BoundingBox | None:
    """Cut along blank rows and columns, and keep the piece with most of the ink, or `weights`."""
    weights = inked if weights is None else weights
    total = np.count_nonzero(box.of(weights))
    for axis in (1, 0, 1):
        part = box.of(inked)
        filled, amounts = part.any(axis=axis), box.of(weights).sum(axis=axis, dtype=np.int32)
        pieces = np.cumsum(~filled)
        kept = np.flatnonzero((pieces == np.bincount(pieces, amounts * filled).argmax()) & filled)
        if not len(kept):
            return None
        across = np.arange(part.shape[axis])
        box = box.part(kept, across) if axis else box.part(across, kept)
    return box if np.count_nonzero(box.of(weights)) > _MOST_INK * total else None


def between_long_lines(inked: Flags, box: BoundingBox) -> BoundingBox | None:
    """Keep what lies within the rim, though labels or arrows touch it."""
    part = box.of(inked)
    rows, cols = (part.sum(axis=axis, dtype=np.int32) for axis in (1, 0))
    box = box.part(
        np.flatnonzero(rows > _LONG_LINE * rows.max()),
        np.flatnonzero(cols > _LONG_LINE * cols.max()),
    )
    return box if np.count_nonzero(box.of(inked)) > _MOST_INK * rows.sum() else None


def _inside_frame(inked: Flags, box: BoundingBox) -> BoundingBox | None:
    part = box.of(inked)
    rows, cols = (
        np.flatnonzero(part.sum(axis=axis, dtype=np.int32) < _FRAME * part.shape[axis])
        for axis in (1, 0)
    )
    if min(len(rows), len(cols)) < _LEAST_SIDE:
        return None
    return around_ink(inked, box.part(rows[1:-1], cols[1:-1]))


def _stands_alone(inked: Flags, box: BoundingBox) -> bool:
    """Whether the box cuts through no more than an arrow or two, and so through no maze."""
    top, left, bottom, right = box
    sides = [inked[y, left:right] for y in (top - 2, bottom + 1) if 0 <= y < inked.shape[0]]
    sides += [inked[top:bottom, x] for x in (left - 2, right + 1) if 0 <= x < inked.shape[1]]
    return all(
        np.count_nonzero(np.diff(side, prepend=False, append=False)) <= _MOST_CROSSINGS
        and side.mean() < _MOST_BESIDE
        for side in sides
    )
