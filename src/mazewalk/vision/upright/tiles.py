"""Reading a maze drawn as square tiles, each all wall or all floor."""

import numpy as np

from mazewalk.model.arrays import as_array
from mazewalk.model.layout import Layout
from mazewalk.shapes.shape import Cell
from mazewalk.vision.arrays import Flags
from mazewalk.vision.upright.boxes import BoundingBox, around_ink, whole
from mazewalk.vision.upright.colours import HALF_INK, TINGED, Inking
from mazewalk.vision.upright.lattice import (
    Anomalies,
    Axis,
    Fit,
    MismatchError,
    Runs,
    pixels_at,
    probed,
    refuse_any,
    rim_of,
)
from mazewalk.vision.upright.outline import main_piece
from mazewalk.vision.upright.repainting import SPARE, check_repainted
from mazewalk.vision.upright.tile_lines import FINE, between_walls, trimmed, without_page

_SMEARED = 10  # Under this pitch, the blur of a route can cover a wall beside it.
_FEW_COLOURS = 16  # A picture with more has been smoothed or compressed.
_BLURRED = 0.1  # The share of pixels that are half ink, in a maze that was enlarged smoothly.
_BLURRED_EDGE = 0.55  # The share of such a tile's width that its blurred edges take.
_BLURRED_SPARE = 0.05  # The share of such a maze's ink that may be astray.
_UNEVEN = (2.02, 2.9)  # At these pitches tiles are two or three pixels by turns.
_UNSURE = 0.1  # A blurred tile within this of half ink is neither wall nor floor.
_FLOOR_INK, _WALL_INK = 0.35, 0.65  # Between these a sharp tile is neither.
_SMEARED_INK = 0.55  # The mean ink of a small wall that JPEG has smeared a route's colour over.
_MOST_UNCLEAR = 0.1  # With a greater share of unclear tiles the lattice is wrong, not the tiles.
# The share of walls and corridors that are one tile wide, and the same where noise might fit.
_LEAST_NARROW, _LEAST_NARROW_IF_FINE = 0.04, 0.2
_MOST_TOO_NARROW = 0.1  # The share of runs that may be narrower than a tile.
_FRAME_DEPTH, _FRAME_INK = 0.9, 0.85  # A frame is a pixel deep, less rounding, and mostly there.
_POSTS = 0.85  # With this share of corner posts, a missing one was washed out.
_EDGE_PIXELS, _EDGE_SHARE = 1.5, 0.3  # By which the outer tiles may differ from the others.
_BORDER_FOR_GAP = 12  # A border has at most one open tile in so many, or else two.
_SPECKLED = 0.04  # Corner contacts for each tile. Noise has a quarter, and a maze next to none.
_SPECKLE_SAMPLE = np.s_[:1000, :1000]
_LEAST_SIDE = 3  # Tiles: a corridor between two walls.
_ROOM_FOR_RING = 5  # Tiles a side: a corridor round a room with walls.
_TINY = 9  # Tiles a side. Such a maze may well have only one or two walls that meet its border.


def as_tiles(walls: Fit) -> Fit:
    """Reread, at the centres of its tiles, a maze that was too blurred for the check of tiles."""
    if walls.anomalies.ragged:
        raise MismatchError
    ys, xs = between_walls(walls.ys), between_walls(walls.xs)
    ink, paint = walls.inking.sample(pixels_at(ys.centres), pixels_at(xs.centres))
    unclear = (np.abs(ink - HALF_INK) < _UNSURE) & (paint <= 1)
    refuse_any(unclear, ys.centres, xs.centres, "a tile that is neither wall nor floor")
    solid = ink > HALF_INK
    _refuse_smears(walls.inking, ys, xs, solid)
    layout = Layout.of_tiles(ys.cells, xs.cells, solid.tobytes())
    return Fit(layout, ys, xs, walls.inking, walls.anomalies._replace(thick_walls=True))


def fit_tiles(inking: Inking, inked: Flags, box: BoundingBox, ys: Axis, xs: Axis) -> Fit:
    """Read the tiles of a lattice, or raise `MismatchError`."""
    ys, xs = trimmed(inked, box, ys, xs)
    if min(ys.pitch, xs.pitch) < FINE and not _edges_agree(inked, ys, xs):
        raise MismatchError
    if _UNEVEN[0] < xs.pitch < _UNEVEN[1] and np.count_nonzero(inking.raster.counts) > _FEW_COLOURS:
        raise MismatchError  # Noise or smoothing leaves too little of such tiles to check.
    blurred = xs.pitch >= FINE and inking.blur > _BLURRED
    cores = (Axis(axis.lines, _BLURRED_EDGE * axis.pitch * blurred) for axis in (ys, xs))
    solid, painted = _solid_tiles(inking, *cores)
    if min(solid.shape) < _LEAST_SIDE or solid.all() or not solid.any():
        raise MismatchError
    may_be_noise = xs.pitch < FINE and not inking.is_two_tone
    if _narrow_share(solid, painted) < (_LEAST_NARROW_IF_FINE if may_be_noise else _LEAST_NARROW):
        raise MismatchError

    bordered = has_border(solid)
    plan = np.pad(solid.repeat(2, 0).repeat(2, 1), (1, 0))
    check_repainted(inking, ys, xs, plan, spare=_BLURRED_SPARE if blurred and bordered else SPARE)
    framed = xs.lines[0] - box.left >= _FRAME_DEPTH and rim_of(box.of(inked)).mean() > _FRAME_INK
    if not bordered and not framed and not (_fills(inked, ys, xs) and rim_of(solid).any()):
        raise MismatchError("its tiles have no border that shows where the maze ends")
    _refuse_smears(inking, ys, xs, solid)
    if not bordered and xs.pitch < FINE and (is_speckled(solid) or not inking.is_two_tone):
        raise MismatchError
    if bordered and inking.light_walls:
        solid, ys, xs = without_page(solid, ys, xs)
    return _fit_of(inking, ys, xs, solid, bordered)


def _fit_of(inking: Inking, ys: Axis, xs: Axis, solid: Flags, bordered: bool) -> Fit:
    """Return the maze of these tiles, with what is odd about it."""
    inner = (around_ink(~solid, whole(solid)) or whole(solid)).of(solid)
    if not inner.any() or (bordered and min(solid.shape) <= _LEAST_SIDE):
        raise MismatchError  # Nothing shows how many tiles an empty room or a corridor has.
    layout = Layout.of_tiles(ys.cells, xs.cells, solid.tobytes())
    has_room = inner.size < solid.size and min(inner.shape) >= _ROOM_FOR_RING
    ringed = has_room and rim_of(inner).sum() <= (2 if max(inner.shape) > _TINY else 0)
    anomalies = Anomalies(
        ringed=bool(ringed),
        in_pieces=bordered and main_piece(layout) is None,
        ragged=not bordered,
        thick_walls=True,
        light_walls=inking.light_walls,
    )
    return Fit(layout, ys, xs, inking, anomalies)


def _fills(inked: Flags, ys: Axis, xs: Axis) -> bool:
    """Whether whole tiles reach all four edges of the picture."""
    return all(
        max(axis.lines[0], length - axis.lines[-1], np.ptp(np.diff(axis.lines)))
        <= _EDGE_PIXELS + _EDGE_SHARE * axis.pitch
        for axis, length in zip((ys, xs), inked.shape, strict=True)
    )


def _refuse_smears(inking: Inking, ys: Axis, xs: Axis, solid: Flags) -> None:
    """Blur and JPEG wash out small walls: a route then forks, or one of the posts is missing."""
    if xs.pitch >= _SMEARED or np.count_nonzero(inking.raster.counts) <= _FEW_COLOURS:
        return
    paint = inking.sample(pixels_at(ys.centres), pixels_at(xs.centres))[1]
    painted = (paint > 1) & ~solid
    around = np.pad(painted, 1).view(np.uint8)
    beside = around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:]
    blurred = not inking.is_two_tone
    smeared = painted & (beside > 2) & blurred
    if solid[::2, ::2].mean() > _POSTS:
        smeared[::2, ::2] |= (~solid & ((paint > TINGED) | blurred))[::2, ::2]
    refuse_any(smeared, ys.centres, xs.centres, "a blur that may hide a wall")


def _edges_agree(inked: Flags, ys: Axis, xs: Axis) -> bool:
    """Whether fine tiles are square, and hardly any ink or floor is narrower than they are."""
    if abs(ys.pitch - xs.pitch) > _EDGE_PIXELS / min(ys.cells, xs.cells):
        return False
    (top, bottom), (left, right) = (pixels_at(axis.lines[[0, -1]].clip(0)) for axis in (ys, xs))
    part = inked[top:bottom, left:right]
    lengths = (Runs.of(flags).lengths for flags in (part, ~part))
    return all(
        np.count_nonzero(runs < xs.pitch - 1) <= _MOST_TOO_NARROW * len(runs) for runs in lengths
    )


def _solid_tiles(inking: Inking, ys: Axis, xs: Axis) -> tuple[Flags, Flags]:
    """Return the solid tiles and the painted ones. Probes must agree where there is no paint."""
    least = np.ones((ys.cells, xs.cells), np.float32)
    most, total = np.zeros_like(least), np.zeros_like(least)
    painted = np.zeros(least.shape, bool)
    for ink, paint in probed(inking, ys, xs):
        np.minimum(least, ink, out=least, where=paint <= 1)
        np.maximum(most, ink, out=most, where=paint <= 1)
        total += ink
        painted |= paint > 1
    mean = total / (len(ys.probes()) * len(xs.probes()))
    solid = most > HALF_INK
    unclear = np.where(
        solid, (least < HALF_INK) | (most < _WALL_INK), np.minimum(mean, most) > _FLOOR_INK
    )
    unclear |= ~solid & (mean > _SMEARED_INK)
    if unclear.mean() > _MOST_UNCLEAR:
        raise MismatchError
    refuse_any(unclear, ys.centres, xs.centres, "a tile that is neither wall nor floor")
    return solid, painted


def has_border(solid: Flags) -> bool:
    rim = rim_of(solid)
    return bool(np.count_nonzero(~rim) <= max(2, len(rim) // _BORDER_FOR_GAP))


def openings(fit: Fit) -> list[Cell]:
    """Return the cells at the gaps of a border that is otherwise closed."""
    if fit.layout.kind == "walls" or fit.gaps:
        return [cell for cell, _ in fit.gaps]
    solid = as_array(fit.layout.grid, fit.layout.solids()).view(bool)
    if not has_border(solid):
        return []
    rows, cols = solid.shape
    gaps = [(row, int(col)) for row in (0, rows - 1) for col in np.flatnonzero(~solid[row])]
    gaps += [(int(row), col) for col in (0, cols - 1) for row in np.flatnonzero(~solid[:, col])]
    return sorted(set(gaps))


def is_speckled(solid: Flags) -> bool:
    """Whether tiles often touch at a corner only, as in noise and along slanted lines."""
    part = solid[_SPECKLE_SAMPLE]
    corner, right, below, across = part[:-1, :-1], part[:-1, 1:], part[1:, :-1], part[1:, 1:]
    checks = np.count_nonzero((corner == across) & (right == below) & (corner != right))
    return bool(checks > _SPECKLED * min(np.count_nonzero(part), np.count_nonzero(~part)))


def _narrow_share(solid: Flags, painted: Flags) -> float:
    """On a lattice finer than the maze's, hardly a wall or a corridor is one tile wide."""

    def narrow(tiles: Flags) -> float:
        runs = singles = 0
        for rows, paint in ((tiles, painted), (tiles.T, painted.T)):
            firsts = rows[:, 1:-1] & ~rows[:, :-2] & ~paint[:, 1:-1]
            runs += int(np.count_nonzero(firsts))
            singles += int(np.count_nonzero(firsts & ~rows[:, 2:]))
        return singles / runs if runs else 1

    return min(narrow(solid), narrow(~solid))
