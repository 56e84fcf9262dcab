"""Reading thin walls off a lattice, and checking that the pixels show nothing else."""

from typing import NamedTuple

import numpy as np

from mazewalk.vision.arrays import Flags, Floats
from mazewalk.vision.upright.colours import HALF_INK, TINGED, Inking
from mazewalk.vision.upright.fills import (
    framed_tiles,
    only_fills_block,
    refuse_doubtful_fills,
    ruled_tiles,
)
from mazewalk.vision.upright.lattice import (
    Axis,
    Fit,
    MismatchError,
    pixels_at,
    probed,
    refuse_any,
)
from mazewalk.vision.upright.outline import enclosed
from mazewalk.vision.upright.repainting import check_repainted

# Shares of a wall's ink. Between the first two a place is neither open nor closed.
_OPEN, _CLOSED, _SYMBOL, _WALL_COLOUR = 0.42, 0.58, 0.55, 0.72
_BARE, _TRACE = 0.3, 0.12  # Under the first a place has no wall, and under the second no trace.
_FAINTEST_LINE = 0.6  # Of a usual line's ink. A line with less has no wall on it at all.
_MOST_UNCLEAR = 0.25  # With a greater share of unclear sides the lattice is wrong, not the sides.
_MOST_SYMBOLS = 0.5  # With ink in a greater share of the cells the lattice is too coarse.
_CELLS_FOR_SYMBOL = 8  # A start and a goal may be letters, in a maze with so many cells for each.
_SPARE, _SPARE_WITH_SYMBOLS = 0.02, 0.15  # The share of the ink that may be astray.
_LEAST_WALLS = 4  # Inner walls, or one for so many cells, that show the size of a cell.
_MOST_FILLED = 0.2  # Of the cells within a ragged rim. More are the page, or tiles.
_OVERHANG = 2  # Pixels. A rim further beyond the picture's edge is more likely a margin.
_ROOM_TO_SHIFT, _ROOM_FOR_FILL = 3.5, 9  # Pixels of corridor, for probes beside a line or a mark.
_LEAST_COARSE = 12  # Cells of a coarser maze, for its pattern to be no chance.


class _Sides(NamedTuple):
    """The places for a wall on the upright or the level lines. A column stands for a line."""

    closed: Flags
    unclear: Flags
    covered: Flags  # By paint, from end to end.
    level: float  # The ink of a usual wall.


def fit_walls(inking: Inking, ys: Axis, xs: Axis, *, trusted: bool = False) -> Fit:
    """Read the maze on a lattice, or raise `MismatchError`.

    A `trusted` picture is known to be a maze of thin walls, so an odd one is not taken for
    something else.
    """
    upright, flat = _sides(inking, ys, xs, turned=False), _sides(inking, xs, ys, turned=True)
    level = min(upright.level, flat.level)
    solid, symbols, painted = _cells(inking, ys, xs, level)
    if symbols.mean() > _MOST_SYMBOLS and symbols.sum() > 2:
        raise MismatchError
    fault = "neither a wall nor a clear opening"
    refuse_any(_unclear(upright, painted, trusted), ys.centres, xs.lines, fault)
    refuse_any(_unclear(flat, painted.T, trusted).T, ys.lines, xs.centres, fault)
    if symbols.sum() > min(2, symbols.size // _CELLS_FOR_SYMBOL) and not trusted:
        refuse_any(symbols, ys.centres, xs.centres, "a line or symbol inside a cell")

    west, north = upright.closed, flat.closed.T
    boxed = west[:, :-1] & west[:, 1:] & north[:-1] & north[1:]
    if solid.any() and (xs.room < 2 * xs.thickness or (solid & ~boxed).any()):
        raise MismatchError
    if not trusted:
        spare = _SPARE_WITH_SYMBOLS if symbols.any() else _SPARE
        check_repainted(inking, ys, xs, _plan(west, north, solid), level=level, spare=spare)
        if west[:, 1:-1].all() and north[1:-1].all() and (solid.any() or min(solid.shape) > 2):
            return ruled_tiles(inking, ys, xs, solid)
        _refuse_unsure_size(west, north)
        if solid.any():
            refuse_doubtful_fills(inking, ys, xs, solid)

    # Programs often draw the last lines just off the canvas.
    height, width = inking.raster.codes.shape
    west[:, -1] |= xs.lines[-1] >= width and not west[:, -1].any()
    north[-1] |= ys.lines[-1] >= height and not north[-1].any()
    overhang = max(-ys.lines[0], -xs.lines[0], ys.lines[-1] - height, xs.lines[-1] - width)

    layout, gaps, anomalies = enclosed(west, north, solid, painted, trusted=trusted)
    anomalies = anomalies._replace(
        ragged=anomalies.ragged or overhang > _OVERHANG,
        thick_walls=xs.thickness > xs.room,
        light_walls=inking.light_walls,
    )
    if solid.mean() > _MOST_FILLED and anomalies.ragged and not trusted:
        raise MismatchError
    marked = [(row, col) for row, col in np.argwhere(symbols).tolist()]
    fit = Fit(layout, ys, xs, inking, anomalies, gaps, marked)
    in_frame = not (trusted or anomalies.ragged) and only_fills_block(west, north, solid)
    return framed_tiles(fit, solid) if in_frame else fit


def _plan(west: Flags, north: Flags, solid: Flags) -> Flags:
    """Interleave the lines and the cells, as `check_repainted` takes them."""
    plan = np.zeros((2 * len(solid) + 1, 2 * solid.shape[1] + 1), bool)
    plan[1::2, ::2], plan[::2, 1::2], plan[1::2, 1::2] = west, north, solid
    return plan


def _unclear(sides: _Sides, painted: Flags, trusted: bool) -> Flags:
    """Add the sides that paint covers between bare cells, as those may be coloured walls."""
    unclear = sides.unclear.copy()
    unclear[:, 1:-1] |= sides.covered[:, 1:-1] & ~painted[:, :-1] & ~painted[:, 1:]
    if sides.covered[:, [0, -1]].sum() > 2 and not trusted:  # More than two coloured gates.
        unclear[:, [0, -1]] |= sides.covered[:, [0, -1]] & ~painted[:, [0, -1]]
    if unclear.mean() > _MOST_UNCLEAR:
        raise MismatchError
    return unclear


def _sides(inking: Inking, along: Axis, across: Axis, *, turned: bool) -> _Sides:
    """Judge each place for a wall by a few points of its length. A route may cross its middle."""
    inks, paints = _probe_lines(inking, along, across, turned)
    middle = len(inks) // 2
    strength = np.delete(inks, middle, axis=0).mean(axis=0) if middle else inks[0]
    full, level = _full_strength(strength)
    closed = strength > _CLOSED * full
    unclear = ~closed & (strength > _OPEN * full)

    # Each point must agree, unless paint excuses it. In the middle, a grey route may pass.
    unpainted = paints < TINGED
    clean = unpainted.all(axis=0)
    bare, inked = inks < _BARE * full, inks > _CLOSED * full
    unpainted[middle], inked[middle] = clean, inks[middle] > _WALL_COLOUR * full
    unclear |= (unpainted & np.where(closed, bare, inked)).any(axis=0)

    for rim in (0, -1):  # The ends of a thick rim may reach far into a gap.
        gap = bare[middle, :, rim] & (unclear[:, rim] | (paints[middle, :, rim] <= 1))
        gap |= (strength[:, rim] < _BARE * full[rim]) & (unclear[:, rim].sum() <= 2)  # An arrow.
        closed[gap, rim] = unclear[gap, rim] = False
    if not closed[:, 1:-1].any():  # No open room, if its walls are merely faint.
        unclear[:, 1:-1] |= ((strength > _TRACE * full) & clean)[:, 1:-1]
    return _Sides(closed, unclear, (paints > 1).all(axis=0) & ~closed, level)


def _probe_lines(inking: Inking, along: Axis, across: Axis, turned: bool) -> tuple[Floats, Floats]:
    """Return the most ink and paint on or just beside each line, by probe, cell and line."""
    probes = along.probes()
    inks, paints = np.zeros((2, probes.size, len(across.lines)), np.float32)
    for shift in [0] if across.room < _ROOM_TO_SHIFT else [-1, 0, 1]:
        lines = pixels_at(across.lines + shift * max(1, across.thickness / 4))
        if turned:
            ink, paint = (found.T for found in inking.sample(lines, probes.ravel()))
        else:
            ink, paint = inking.sample(probes.ravel(), lines)
        np.maximum(inks, ink, out=inks)
        np.maximum(paints, paint, out=paints)
    return inks.reshape(*probes.shape, -1), paints.reshape(*probes.shape, -1)


def _full_strength(strength: Floats) -> tuple[Floats, float]:
    """Return the ink of a wall on each line, and on a usual line.

    A thin line that falls between two pixels has half the ink of one that falls on a pixel.
    """
    strongest = strength.max(axis=0)
    inner = strongest[1:-1][strongest[1:-1] > _BARE]
    level = float(np.median(inner)) if len(inner) else max(float(strongest.max()), HALF_INK)
    return np.maximum(strongest, _FAINTEST_LINE * level), level


def _cells(inking: Inking, ys: Axis, xs: Axis, level: float) -> tuple[Flags, Flags, Flags]:
    """Return the cells that are filled with ink, those with some, and those with paint."""
    solid = np.ones((ys.cells, xs.cells), bool)
    inked, painted = ~solid, ~solid
    for ink, paint in probed(inking, ys, xs):
        dark = (ink > _SYMBOL * level) & (paint <= 1)
        solid &= dark
        inked |= dark
        painted |= paint > TINGED
    if xs.room < _ROOM_FOR_FILL:  # So few probes could all lie in one mark.
        solid &= solid.sum() > 2
    return solid, inked & ~solid & ~painted, painted


def _refuse_unsure_size(west: Flags, north: Flags) -> None:
    """Refuse a lattice that the walls do not prove."""
    rows, cols = len(west), north.shape[1]
    inner_walls = west[:, 1:-1].sum() + north[1:-1].sum()
    if min(rows, cols) == 1 or inner_walls < min(_LEAST_WALLS, rows * cols / _LEAST_WALLS):
        raise MismatchError  # Nothing shows how many cells a corridor or an empty room has.
    # In a lattice finer than the maze's, the extra lines are bare, or hold only a route.
    used = [np.flatnonzero(lines) for lines in (west.any(axis=0), north.any(axis=1))]
    if np.gcd.reduce([rows, cols, *used[0], *used[1]]) > 1:
        raise MismatchError
    for times in (2, 3):
        if rows % times or cols % times or rows * cols < _LEAST_COARSE * times**2:
            continue
        upright, flat = west[:, times:-1:times], north[times:-1:times].T
        if upright.any() and all(
            (lines[::times] == lines[times - 1 :: times]).all() for lines in (upright, flat)
        ):
            raise MismatchError("a line in the colour of the walls runs along its corridors")
