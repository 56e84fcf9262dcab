"""The sizes of a book's mazes. They ignore the paper's measures, so a seed keeps its mazes."""

from typing import Any, TypeVar

from mazewalk.books.settings import Settings, listed, up_to
from mazewalk.model.grid import Grid
from mazewalk.shapes.shape import Size
from mazewalk.shapes.table import shape_named
from mazewalk.support.checks import parse_size
from mazewalk.support.errors import MazeError
from mazewalk.support.listing import is_several

Item = TypeVar("Item")

# The columns of a square maze at each level. Other shapes get as much room.
LEVEL_WIDTHS = {
    1: range(5, 8),
    2: range(8, 12),
    3: range(13, 18),
    4: range(19, 25),
    5: range(26, 32),
}


def level_of(settings: Settings) -> int | None:
    return settings.get("level", up_to(len(LEVEL_WIDTHS), "level"), None)


def usual_size(width: int, shape: str, tiles: bool = False, height: int = 100) -> Size:
    """Return the size that fills an upright page as `width` columns of squares do.

    `height` is the percentage of the page's height to fill, for a shape that can be squat.
    """
    kind = shape_named(shape)
    rows, cols = ((width * share + 50) // 100 for share in kind.page_proportions())
    if cols:
        rows = max(2, (rows * height + 50) // 100)
    if tiles:  # Walls take up every other tile.
        return 2 * rows - 1, 2 * cols - 1
    return kind.size_of(rows, cols)


def checked_sizes(sizes: Any) -> list[Size]:
    """Return a user's sizes from small to large. A size may be text, as `9x7`."""
    if isinstance(sizes, tuple):
        raise MazeError(
            f"sizes must be a list: [{sizes!r}] for one size, {list(sizes)} for several"
        )
    checked: list[Size] = []
    for given in listed(sizes, "sizes"):
        size = parse_size(given) if isinstance(given, str) else given
        grid = Grid.of_size(size)
        checked.append((grid.rows, grid.cols) if is_several(size) else grid.rows)
    return sorted(checked, key=lambda size: Grid.of_size(size).count)


def shortened(size: Size) -> Size:
    """Write equal rows and columns as one number, which suits rings too."""
    return size[0] if isinstance(size, tuple) and size[0] == size[1] else size


def spread(values: list[Item], count: int) -> list[Item]:
    """Take `count` values evenly from first to last; a single one from the middle."""
    if count == 1:
        return [values[len(values) // 2]]
    if count < len(values):
        return [values[place * (len(values) - 1) // (count - 1)] for place in range(count)]
    return [values[place * len(values) // count] for place in range(count)]
