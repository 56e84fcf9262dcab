"""What pages and animations share: the colours of a replay, and the limit on its size."""

from typing import NamedTuple

from mazewalk.drawing.style import Palette, blend
from mazewalk.model.grid import Grid
from mazewalk.support.errors import MazeError

MAX_CELLS = 300_000


class Shades(NamedTuple):
    """The floor of a cell that is in play, that is done with, and that is filled in."""

    active: str
    done: str
    filled: str


def shades_of(palette: Palette) -> Shades:
    return Shades(
        active=blend(palette.background, palette.goal, 0.42),
        done=blend(palette.background, palette.route, 0.22),
        filled=blend(palette.background, palette.wall, 0.28),
    )


def check_cell_count(grid: Grid, what: str) -> None:
    """Refuse a maze that is too large to replay."""
    if grid.count > MAX_CELLS:
        size = grid.tiling.describe("cells")
        advice = "use a smaller maze, or draw a still picture (-o FILE.png)"
        raise MazeError(f"{size} are too many for {what}, whose limit is {MAX_CELLS:,}; {advice}")
