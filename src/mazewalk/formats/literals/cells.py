"""An object for each cell: a tile with a wall flag or a kind, or a cell with four sides."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from mazewalk.formats.bytemaps import rim_gaps
from mazewalk.formats.literals.points import point
from mazewalk.formats.records import Found
from mazewalk.formats.source import Source, counted
from mazewalk.formats.text.alphabet import WORDS
from mazewalk.formats.text.brackets import Word
from mazewalk.formats.text.lines import plain_value
from mazewalk.model.layout import Layout
from mazewalk.shapes.shape import Cell

_SIDE_NAMES = (
    ("north", "east", "south", "west"),
    ("n", "e", "s", "w"),
    ("top", "right", "bottom", "left"),
    ("up", "right", "down", "left"),
    ("t", "r", "b", "l"),
)
_WALL_FLAGS = ("wall", "blocked", "block", "obstacle", "solid")
_OPEN_FLAGS = ("walkable", "passable", "traversable", "open", "floor", "free")
_KIND_NAMES = ("type", "kind", "celltype", "tile", "state", "symbol", "char", "value")
_MARK_NAMES = {"S": ("start", "entr"), "G": ("goal", "end", "exit", "finish", "target")}


def is_cell(value: Any) -> bool:
    return isinstance(value, dict) and (_sides(value) is not None or _tile(value) is not None)


def has_sides(cell: Any) -> bool:
    return isinstance(cell, dict) and _sides(cell) is not None


def position(cell: Any) -> Cell | None:
    if not isinstance(cell, dict):
        return None
    inner = (part for key, part in cell.items() if key.lower().startswith(("pos", "coord", "loc")))
    return point(cell) or next(filter(None, map(point, inner)), None)


def arranged(source: Source, cells: list[Any]) -> list[list[Any]]:
    """Put cells that state their positions into rows. They may count from 0 or from 1."""
    placed = {place: cell for cell in cells if (place := position(cell))}
    if len(placed) != len(cells):
        raise source.error("each cell must have a position of its own")
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*placed, strict=True))
    if len(placed) != len(rows) * len(cols):
        raise source.error(f"expected {len(rows)}x{len(cols)} cells, found {len(placed)}")
    return [[placed[row, col] for col in cols] for row in rows]


def tile_values(source: Source, rows: list[list[Any]]) -> list[list[str]]:
    """Return each tile's value. A flag that some cells leave out is false there."""
    cells = [cell for row in rows for cell in row]
    if not all(isinstance(cell, dict) for cell in cells):
        raise source.error("expected an object for each cell")
    flagged = any(
        _truth(_fields(cell).get(name)) is not None for cell in cells for name in _OPEN_FLAGS
    )
    return [[_value(cell, "#" if flagged else ".") for cell in row] for row in rows]


def from_sides(source: Source, rows: list[list[Any]]) -> tuple[Found, bool]:
    """Read cells with four sides, and say whether they had to be turned to fit together."""
    for at, row in enumerate(rows):
        sided = sum(map(has_sides, row))
        if not len(row) == sided == len(rows[0]):
            cause = f"expected {counted(len(rows[0]), 'cell')} with four sides, found {sided}"
            raise source.error(f"row {at + 1}: {cause}")
    disputes = []
    for turned in _orientations(rows):
        grid = source.grid(len(turned), len(turned[0]))
        cells = [cell for row in turned for cell in row]
        bits = bytes(_sides(cell) or 0 for cell in cells)
        # The rim shows whether true means a wall or a passage.
        if len(rim_gaps(grid, bits)) > grid.rows + grid.cols:
            bits = bytes(sides ^ 15 for sides in bits)
        layout, disputed = Layout.of_wall_bits(grid, bits)
        gaps = rim_gaps(grid, bits)
        if not disputed and (turned is rows or len(gaps) <= 2):
            marks = list(map(_mark, cells))
            starts, goals = (
                [grid.cell(n) for n, mark in enumerate(marks) if mark == end] for end in "SG"
            )
            return Found(layout, starts, goals, gaps=gaps), turned is not rows
        disputes.append(disputed)
    raise source.error(f"neighbouring cells disagree about {counted(disputes[0], 'wall')}")


def _orientations(rows: list[list[Any]]) -> Iterator[list[list[Any]]]:
    """Yield the rows as they are, with y upwards, and with the outer list running along x."""
    columns = [list(column) for column in zip(*rows, strict=True)]
    yield from (rows, rows[::-1], columns, columns[::-1])


def _value(cell: dict[str, Any], default: str) -> str:
    value = _tile(cell) or default
    return value if WORDS.get(value.upper(), value) == "#" else _mark(cell) or value


def _tile(cell: dict[str, Any]) -> str | None:
    fields = _fields(cell)
    for names, symbols in ((_WALL_FLAGS, ".#"), (_OPEN_FLAGS, "#.")):
        flags = [flag for name in names if (flag := _truth(fields.get(name))) is not None]
        if flags:
            return symbols[any(flags)]
    kinds = (fields[name] for name in _KIND_NAMES if isinstance(fields.get(name), str | int))
    return next(map(str, kinds), None)


def _mark(cell: dict[str, Any]) -> str | None:
    for name, value in _fields(cell).items():
        for mark, prefixes in _MARK_NAMES.items():
            if name.startswith(prefixes) and _truth(value):
                return mark
            if name in _KIND_NAMES and WORDS.get(str(value).upper()) == mark:
                return mark
    return None


def _sides(cell: dict[str, Any]) -> int | None:
    """Return the sides of a cell that are true, as N=1 E=2 S=4 W=8."""
    fields = _fields(cell)
    walls = fields.get("walls")
    if isinstance(walls, dict):
        fields = _fields(walls)
    elif isinstance(walls, list) and len(walls) == 4 and None not in map(_truth, walls):
        fields = dict(zip(_SIDE_NAMES[0], walls, strict=True))
    fields = {name.replace("wall", ""): value for name, value in fields.items()}
    for names in _SIDE_NAMES:
        flags = [_truth(fields.get(name)) for name in names]
        if None not in flags:
            return sum(bool(flag) << side for side, flag in enumerate(flags))
    return None


def _fields(cell: dict[str, Any]) -> dict[str, Any]:
    return {_plain_name(key): value for key, value in cell.items()}


@lru_cache(maxsize=256)
def _plain_name(key: str) -> str:
    """Spell `isWall`, `has_wall` and `Wall` alike."""
    return re.sub(r"^(is|has)|[\W_]", "", key.lower())


def _truth(value: Any) -> bool | None:
    digit = plain_value(str(value)) if isinstance(value, int | Word) else None
    return {"0": False, "1": True}.get(digit or "")
