"""mazewalk's own JSON, which holds every maze. docs/formats.md describes its fields."""

import json
import string
from typing import Any

from mazewalk.formats.records import Found, Options, Request, Written
from mazewalk.formats.source import Source, quoted
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of, packed_rooms
from mazewalk.model.route import Route
from mazewalk.support.checks import choose, whole_number
from mazewalk.support.errors import MazeError
from mazewalk.support.seeds import checked_seed

VERSION = 2
_SHAPES_OF_VERSION_1 = ("square", "hex", "triangle", "polar")

# A cell is one digit in base 64, so that a square's four sides make an ordinary hex digit.
_DIGITS = (string.digits + string.ascii_letters + "-_").encode()
_SYMBOLS = {"walls": _DIGITS + b"#", "tiles": b".#"}
_VALUES = {"walls": bytes([*range(64), SOLID]), "tiles": b"\0\1"}


def to_dict(maze: Maze, route: Route | None = None) -> dict[str, Any]:
    """Return a maze as the values of a JSON object."""
    layout = layout_of(maze)
    grid, kind = layout.grid, layout.kind
    values = layout.solids() if kind == "tiles" else layout.cells
    flat = values.translate(bytes.maketrans(_VALUES[kind], _SYMBOLS[kind])).decode()
    starts = range(0, grid.count, grid.cols)
    newer = _fields_of_version_2(maze)
    fields = {
        "format": "mazewalk",
        # Readers of version 1 ignore fields that they do not know, and would get another maze.
        "version": VERSION if newer or grid.shape not in _SHAPES_OF_VERSION_1 else 1,
        "kind": kind,
        "shape": grid.shape,
        "wrap": grid.wrap,
        "rows": grid.rows,
        "cols": grid.cols,
        "start": list(maze.start),
        "goals": [list(goal) for goal in maze.goals],
        "seed": maze.seed,
        "grid": [flat[at : at + grid.row_length(row)] for row, at in enumerate(starts)],
        **newer,
    }
    if rooms := maze.rooms:
        fields["rooms"] = [room._asdict() for room in rooms]
    return fields if route is None else fields | {"path": [list(cell) for cell in route]}


def _fields_of_version_2(maze: Maze) -> dict[str, Any]:
    layout = layout_of(maze)
    grid = layout.grid
    fields: dict[str, Any] = {}
    if grid.floors > 1:
        fields["floors"] = grid.floors
    if grid.crossings:
        fields["crossings"] = [list(cell) for cell in maze.crossings]
    if layout.costs:
        costs, starts = layout.costs.view(), enumerate(range(0, grid.count, grid.cols))
        fields["costs"] = [costs[at : at + grid.row_length(row)].tolist() for row, at in starts]
    return fields


def from_dict(fields: Any) -> Maze:
    """Undo `to_dict`, trusting nothing. A fault raises `MazeError`."""
    if not isinstance(fields, dict) or fields.get("format") != "mazewalk":
        raise MazeError('expected a JSON object with "format": "mazewalk"')
    version = whole_number(_field(fields, "version", int), '"version"', least=1)
    if version > VERSION:
        raise MazeError(f"this file has version {version}, so it needs a newer mazewalk")
    kind = choose(_field(fields, "kind", str), _SYMBOLS, "kind")
    size = _field(fields, "rows", int), _field(fields, "cols", int)
    newer = fields if version > 1 else {}
    floors = _field(fields, "floors", int) if "floors" in newer else 1
    grid = Grid(*size, _field(fields, "shape", str), _field(fields, "wrap", bool), floors)
    values = _values(grid, kind, _field(fields, "grid", list))
    if kind == "walls" and newer.get("crossings"):
        layout = _woven(grid, values, _field(fields, "crossings", list))
    elif kind == "walls":
        layout = Layout.of_passages(grid, values)
    elif grid.plain:
        layout = Layout.of_tiles(*size, values)
    else:
        raise MazeError("tiles must be squares that do not wrap, on one floor")
    if newer.get("costs") is not None:
        layout = layout.with_costs(_costs(grid, _field(fields, "costs", list)))
    seed = None if fields.get("seed") is None else checked_seed(fields["seed"])
    ends = _field(fields, "start", list), _field(fields, "goals", list)
    return Maze(layout, *ends, seed, _rooms(layout, fields.get("rooms")))


def read(source: Source, options: Options) -> Found:
    fields = parse_json(source)
    try:
        maze = from_dict(fields)
    except MazeError as error:
        raise source.error(str(error)[:200]) from None
    return Found(
        layout_of(maze), [maze.start], maze.goals, seed=maze.seed, rooms=packed_rooms(maze)
    )


def write(maze: Maze, request: Request) -> Written:
    def shown(name: str, value: Any) -> str:
        if name == "grid":
            return '[\n    "' + '",\n    "'.join(value) + '"\n  ]'
        if name in ("costs", "rooms"):
            return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
        return json.dumps(value)

    fields = to_dict(maze, request.route).items()
    body = ",\n".join(f'  "{name}": {shown(name, value)}' for name, value in fields)
    return Written(f"{{\n{body}\n}}\n".encode(), [])


def parse_json(source: Source) -> Any:
    text = source.text
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise source.error(f"broken JSON: {error.msg.lower()}", error.lineno) from None
    except RecursionError:
        raise source.error("the lists are nested too deeply to be a maze") from None
    except ValueError:
        raise source.error("a number has too many digits") from None


def _field(fields: dict[str, Any], name: str, expected: type) -> Any:
    if name not in fields:
        raise MazeError(f'"{name}" is missing')
    if type(fields[name]) is not expected:
        wanted = {int: "a whole number", str: "a string", bool: "true or false", list: "a list"}
        raise MazeError(f'"{name}" must be {wanted[expected]}')
    return fields[name]


def _values(grid: Grid, kind: str, rows: list[Any]) -> bytes:
    if len(rows) != grid.tiling.rows:
        raise MazeError(f'expected {grid.tiling.rows} rows in "grid", found {len(rows)}')
    for number, row in enumerate(rows):
        length = grid.row_length(number)
        if not isinstance(row, str) or len(row) != length:
            raise MazeError(f'row {number} of "grid" must be a string of {length} symbols')
    flat = "".join(row.ljust(grid.cols, "#") for row in rows).encode("ascii", "replace")
    if strays := flat.translate(None, _SYMBOLS[kind]):
        number = flat.index(strays[0])
        symbol = quoted(rows[number // grid.cols][number % grid.cols])
        raise MazeError(f"cell {grid.cell(number)} has the unknown symbol {symbol}")
    return flat.translate(bytes.maketrans(_SYMBOLS[kind], _VALUES[kind]))


def _woven(grid: Grid, values: bytes, listed: list[Any]) -> Layout:
    layout = Layout.of_woven_passages(grid, values)
    found = set(layout.grid.crossing_numbers())
    for number in found ^ {grid.index(cell, "the crossing") for cell in listed}:
        fault = "is not listed" if number in found else "is no straight corridor over a passage"
        raise MazeError(f"the crossing {grid.cell(number)} {fault}")
    return layout


def _costs(grid: Grid, rows: list[Any]) -> Any:
    import numpy as np

    if len(rows) != grid.tiling.rows:
        raise MazeError(f'expected {grid.tiling.rows} rows in "costs", found {len(rows)}')
    costs = np.zeros((len(rows), grid.cols))
    for number, row in enumerate(rows):
        length = grid.row_length(number)
        if not isinstance(row, list) or len(row) != length or set(map(type, row)) - {int, float}:
            raise MazeError(f'row {number} of "costs" must be a list of {length} numbers')
        try:
            costs[number, :length] = row
        except OverflowError:
            raise MazeError(f'row {number} of "costs" has a number that is too large') from None
    return costs.reshape(grid.dimensions)


def _rooms(layout: Layout, rooms: Any) -> bytes:
    """Pack the rooms; their doors follow from the tiles.

    Version 1 let a file have any further field, so `rooms` of another form is someone else's.
    """
    parts = "top", "left", "rows", "cols"
    ours = isinstance(rooms, list) and all(
        isinstance(room, dict) and room.keys() >= {*parts, "doors"} for room in rooms
    )
    if not ours:
        return b""
    from mazewalk.model.rooms import pack_rooms

    return pack_rooms(layout, ([room[part] for part in parts] for room in rooms))
