"""Coordinates in a literal: end points, a cell's position, and lists of the walls' positions."""

from itertools import product
from typing import Any

from mazewalk.formats.source import Source
from mazewalk.formats.text.lines import plain_value
from mazewalk.shapes.shape import Cell

_AXES = (
    ("row", "col"),
    ("row", "column"),
    ("r", "c"),
    ("y", "x"),
    ("posy", "posx"),
    ("pos_y", "pos_x"),
    ("i", "j"),
)
_SIZES = (("rows", "cols"), ("rows", "columns"), ("height", "width"), ("size", "size"), ("n", "n"))
_MOST_TILES = 50_000_000  # A short list can state any size.


def point(value: Any, x_first: bool = False) -> Cell | None:
    """Return the cell of `[row, col]`, or of an object that names its two axes."""
    if isinstance(value, dict):
        fields = {key.lower(): part for key, part in value.items()}
        value = next(
            ([fields[a], fields[b]] for a, b in _AXES if a in fields and b in fields), None
        )
    elif isinstance(value, list) and x_first:
        value = value[::-1]
    if not isinstance(value, list) or any(isinstance(part, list | dict) for part in value):
        return None
    parts = [plain_value(str(part)) for part in value]
    if len(parts) != 2 or not all(part.isdecimal() and len(part) < 12 for part in parts):
        return None
    return int(parts[0]), int(parts[1])


def points(value: Any, x_first: bool = False) -> list[Cell] | None:
    """Return the cells of one point or of a list of them."""
    several = isinstance(value, list) and value and isinstance(value[0], list | dict)
    cells = [point(part, x_first) for part in (value if several else [value])]
    return None if None in cells else [cell for cell in cells if cell]


def with_axes_joined(named: dict[str, Any]) -> dict[str, Any]:
    """Make one point of two fields such as `startrow` and `startcol`, or `end_x` and `end_y`."""
    joined = dict(named)
    for name, (down, across) in product(named, _AXES):
        stem = name.removesuffix(down)
        if stem and stem != name and stem + across in joined and name in joined:
            value = {"row": named[name], "col": named[stem + across]}
            if point(value) and stem.rstrip("_-") not in joined:
                del joined[name], joined[stem + across]
                joined[stem.rstrip("_-")] = value
    return joined


def rows_from_walls(
    source: Source, walls: list[Any], ends: list[Any], named: dict[str, Any]
) -> tuple[list[str], bool]:
    """Draw a list of the walls' positions as rows, and say whether its pairs are [x, y]."""
    names = next((pair for pair in _SIZES if all(_is_side(named.get(n)) for n in pair)), None)
    if names is None:
        raise source.error("this seems to list the walls' coordinates, but has no rows and cols")
    grid = source.grid(*(int(named[name]) for name in names))
    if grid.count > _MOST_TILES:
        raise source.error(f"a list of walls may span at most {_MOST_TILES // 10**6} million tiles")

    def fits(x_first: bool) -> bool:
        cells = [cell for part in [walls, *ends] for cell in points(part, x_first) or []]
        return all(grid.contains(*cell) for cell in cells)

    by_width = "width" in names
    orders = [order for order in (by_width, not by_width) if fits(order)]
    if not orders:
        raise source.error(f"a wall or an end point lies outside the {grid.rows}x{grid.cols} grid")
    # On a square, the other order gives the mirror image, with the same routes.
    if len(orders) == 2 and by_width and grid.rows != grid.cols and isinstance(walls[0], list):
        cause = "the pairs may be [x, y] or [row, col]"
        raise source.error(f'{cause}; for [row, col], call the size "rows" and "cols"')
    tiles = bytearray(b"." * grid.count)
    for cell in points(walls, orders[0]) or []:
        tiles[grid.index(cell)] = ord("#")
    rows = [tiles[at : at + grid.cols].decode() for at in range(0, grid.count, grid.cols)]
    return rows, orders[0]


def _is_side(value: Any) -> bool:
    return isinstance(value, int | str) and str(value).isdecimal() and len(str(value)) < 12
