"""From the walls that a picture shows to a maze that no route can leave."""

import numpy as np

from mazewalk.kernels.core.constants import EAST, NORTH, SOLID, SOUTH, WEST
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Cell
from mazewalk.solvers.distances import distances
from mazewalk.vision.arrays import Flags
from mazewalk.vision.upright.lattice import Anomalies, MismatchError, rim_of

_BEYOND = {
    NORTH: np.s_[:-2, 1:-1],
    EAST: np.s_[1:-1, 2:],
    SOUTH: np.s_[2:, 1:-1],
    WEST: np.s_[1:-1, :-2],
}
_LEAST_INSIDE, _LEAST_OWN_INSIDE = 0.15, 0.01  # Of the cells. Our own masks may keep very few.
_MOST_GAPS, _MOST_OPEN = 6, 0.1  # A rim that is open in more places, and a greater share, is none.
_MAIN = 0.7  # The share of the cells that is connected in a maze, allowing for closed rooms.
_SEEDS = (0.5, 0.2, 0.8, 0.35, 0.65)  # Where in the picture to look for that part.


def enclosed(
    west: Flags, north: Flags, solid: Flags, painted: Flags, *, trusted: bool
) -> tuple[Layout, list[tuple[Cell, int]], Anomalies]:
    """Return the layout, the gaps in its outline, and what is odd about it.

    `west` has a last column for the east rim, and `north` a last row for the south rim.
    """
    closed = {NORTH: north[:-1], EAST: west[:, 1:], SOUTH: north[1:], WEST: west[:, :-1]}
    outside = np.pad(_outside(west, north, painted, trusted), 1, constant_values=True)
    inside = ~outside[1:-1, 1:-1] & ~solid
    cells = np.where(inside, np.uint8(0), np.uint8(SOLID))
    gaps, outline = [], 0
    for side, beyond in _BEYOND.items():
        cells |= (inside & ~closed[side] & ~outside[beyond]).view(np.uint8) << side
        facing = inside & outside[beyond]
        outline += int(facing.sum())
        gaps += [((row, col), side) for row, col in np.argwhere(facing & ~closed[side]).tolist()]
    if inside.mean() < (_LEAST_OWN_INSIDE if trusted else _LEAST_INSIDE):
        raise MismatchError("its outer wall is missing or broken")
    layout = Layout.of_passages(Grid(*cells.shape), cells.tobytes())
    shaped, main = bool(outside[1:-1, 1:-1].any()), main_piece(layout)
    if shaped and main is not None and len(gaps) > 2:
        gaps = [gap for gap in gaps if main[gap[0]]]  # The others are dents in the outline.
    if not trusted:
        if shaped and (main is None or len(gaps) > 2):
            raise MismatchError("its outer wall is missing or broken")
        if len(gaps) > max(_MOST_GAPS, _MOST_OPEN * outline):
            raise MismatchError(f"its outer wall is open in {len(gaps)} places")
    anomalies = Anomalies(_is_ringed(west, north), main is None, shaped or len(gaps) > 2)
    return layout, sorted(gaps), anomalies


def main_piece(layout: Layout) -> Flags | None:
    """Return the connected part that has most of the cells, if a few tries find one."""
    unseen = np.frombuffer(layout.cells, np.uint8) != SOLID
    cells = np.count_nonzero(unseen)
    for share in _SEEDS:
        first = int(share * len(unseen))
        first += int(unseen[first:].argmax())
        reached = distances(Maze(layout), layout.grid.cell(first)) >= 0
        if np.count_nonzero(reached) > _MAIN * cells:
            return reached
        unseen &= ~reached.ravel()
    return None


def _outside(west: Flags, north: Flags, painted: Flags, trusted: bool) -> Flags:
    """Find the cells beyond the outline of a shaped maze.

    The outside is where one can walk from corner to corner of the cells without touching a wall,
    which a gap one cell wide does not allow. A painted cell is never outside.
    """
    upright, flat = np.pad(west, ((1, 1), (0, 0))), np.pad(north, ((0, 0), (1, 1)))
    touched = upright[:-1] | upright[1:] | flat[:, :-1] | flat[:, 1:]
    marks = np.pad(painted, 1)
    touched |= marks[:-1, :-1] | marks[:-1, 1:] | marks[1:, :-1] | marks[1:, 1:]
    bare = np.count_nonzero(~rim_of(touched))
    # A bare corner by itself may be an entrance that turns the corner.
    at_corners = bare == np.count_nonzero(~touched[[0, 0, -1, -1], [0, -1, 0, -1]])
    if not bare or (at_corners and not trusted and not _corner_is_cut(west, north, touched)):
        return np.zeros((len(west), north.shape[1]), bool)
    free = distances(Maze.from_tiles(np.pad(touched, 1)))[1:-1, 1:-1] >= 0
    return free[:-1, :-1] | free[:-1, 1:] | free[1:, :-1] | free[1:, 1:]


def _corner_is_cut(west: Flags, north: Flags, touched: Flags) -> bool:
    """Whether every corner cell that lacks both outer walls has both inner ones."""
    ends = ((0, 1), (-1, -2))
    return all(
        west[row, inner_col] and north[inner_row, col]
        for row, inner_row in ends
        for col, inner_col in ends
        if not touched[row, col]
    )


def _is_ringed(west: Flags, north: Flags) -> bool:
    if min(len(west), north.shape[1]) < 2:
        return False
    across = np.count_nonzero(west[[0, -1], 1:-1]) + np.count_nonzero(north[1:-1, [0, -1]])
    gapless = west[:, [0, -1]].all() and north[[0, -1]].all()
    return bool(gapless and across <= min(2, len(west) + north.shape[1] - 4))
