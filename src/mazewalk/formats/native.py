"""mazewalk's own JSON, which holds every maze. docs/json.md describes its fields."""

import json
import string
from collections.abc import Iterator
from typing import Any

from mazewalk.formats.records import Found, Options, Request, Written
from mazewalk.formats.source import Source, quoted
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of, packed_rooms
from mazewalk.support.blocks import blocks, joined, translated
from mazewalk.support.checks import choose, whole_number
from mazewalk.support.errors import MazeError
from mazewalk.support.seeds import checked_seed

VERSION = 2
_SHAPES_OF_VERSION_1 = ("square", "hex", "triangle", "polar")
_LONG_TEXT = 1 << 24  # Characters, which take about a third of a second to parse.
_LONGEST_MESSAGE = 200

# A cell is one digit in base 64, so that a square's four sides make an ordinary hex digit.
_DIGITS = (string.digits + string.ascii_letters + "-_").encode()
_SYMBOLS = {"walls": _DIGITS + b"#", "tiles": b".#"}
_VALUES = {"walls": bytes([*range(64), SOLID]), "tiles": b"\0\1"}


def write(maze: Maze, request: Request) -> Written:
    fields = _fields_of(maze)
    if request.route is not None:
        fields["path"] = list(request.route)
    return Written(joined(part.encode() for part in _spelt(fields)), [])


def _spelt(fields: dict[str, Any]) -> Iterator[str]:
    """Give each field, row and room a line of its own, so that a person can read the file."""
    for place, (name, value) in enumerate(fields.items()):
        yield f'{"," if place else "{"}\n  "{name}": '
        if name in ("grid", "costs", "rooms"):
            for number, item in enumerate(value):
                spelt = f'"{item}"' if name == "grid" else json.dumps(item)
                yield f"{',' if number else '['}\n    {spelt}"
            yield "\n  ]"
        else:
            yield json.dumps(value)
    yield "\n}\n"


def _fields_of(maze: Maze) -> dict[str, Any]:
    layout = layout_of(maze)
    grid, kind = layout.grid, layout.kind
    values = layout.solids() if kind == "tiles" else layout.cells
    symbols = translated(values, bytes.maketrans(_VALUES[kind], _SYMBOLS[kind]))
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
        "start": maze.start,
        "goals": maze.goals,
        "seed": maze.seed,
        "grid": (symbols[row].decode() for row in _row_slices(grid)),
        **newer,
    }
    if rooms := maze.rooms:
        fields["rooms"] = (room._asdict() for room in rooms)
    return fields


def _fields_of_version_2(maze: Maze) -> dict[str, Any]:
    layout = layout_of(maze)
    grid = layout.grid
    fields: dict[str, Any] = {}
    if grid.floors > 1:
        fields["floors"] = grid.floors
    if grid.crossings:
        fields["crossings"] = maze.crossings
    if layout.costs:
        # One row at a time, as a Python float takes 32 bytes.
        costs = layout.costs.view()
        fields["costs"] = (costs[row].tolist() for row in _row_slices(grid))
    return fields


def _row_slices(grid: Grid) -> Iterator[slice]:
    for row, first in enumerate(range(0, grid.count, grid.cols)):
        yield slice(first, first + grid.row_length(row))


def read(source: Source, options: Options) -> Found:
    fields = _parsed(source)
    try:
        maze = _maze_from(fields)
    except MazeError as error:
        raise source.error(str(error)[:_LONGEST_MESSAGE]) from None
    return Found(
        layout_of(maze), [maze.start], maze.goals, seed=maze.seed, rooms=packed_rooms(maze)
    )


def _parsed(source: Source) -> Any:
    text = source.text
    try:
        if len(text) < _LONG_TEXT:
            return json.loads(text)
        # The parser is C, and lets Ctrl-C through only while it calls a Python function.
        return json.loads(text, parse_int=lambda n: int(n), parse_float=lambda n: float(n))
    except json.JSONDecodeError as error:
        fault = f"{error.msg.lower().removesuffix(' at')} at column {error.colno}"
        raise source.error(f"broken JSON: {fault}", error.lineno) from None
    except RecursionError:
        raise source.error("the lists are nested too deeply to be a maze") from None
    except ValueError:
        raise source.error("a number has too many digits") from None


def _maze_from(fields: Any) -> Maze:
    if not isinstance(fields, dict) or fields.get("format") != "mazewalk":
        raise MazeError('expected a JSON object with "format": "mazewalk"')
    version = whole_number(_field(fields, "version", int), '"version"', least=1)
    if version > VERSION:
        raise MazeError(f"this file has version {version}, so it needs a newer mazewalk")
    if version == 1:  # It let a file have any further field, so these are someone else's.
        fields |= dict.fromkeys(["floors", "crossings", "costs"])
    layout = _layout_from(fields)
    if fields.get("costs") is not None:
        layout = layout.with_costs(_costs(layout.grid, _field(fields, "costs", list)))
    seed = None if fields.get("seed") is None else checked_seed(fields["seed"])
    ends = _field(fields, "start", list), _field(fields, "goals", list)
    return Maze(layout, *ends, seed, _rooms(layout, fields.get("rooms")))


def _layout_from(fields: dict[str, Any]) -> Layout:
    kind = choose(_field(fields, "kind", str), _SYMBOLS, "kind")
    rows, cols = _field(fields, "rows", int), _field(fields, "cols", int)
    floors = 1 if fields.get("floors") is None else _field(fields, "floors", int)
    crossings = [] if fields.get("crossings") is None else _field(fields, "crossings", list)
    grid = Grid(rows, cols, _field(fields, "shape", str), _field(fields, "wrap", bool), floors)
    values = _values(grid, kind, _field(fields, "grid", list))
    if kind == "walls":
        return _woven(grid, values, crossings) if crossings else Layout.of_passages(grid, values)
    if crossings or not grid.plain:
        raise MazeError("tiles must be squares that do not wrap or cross, on one floor")
    return Layout.of_tiles(rows, cols, values)


def _field(fields: dict[str, Any], name: str, expected: type) -> Any:
    if name not in fields:
        raise MazeError(f'"{name}" is missing')
    if type(fields[name]) is not expected:
        wanted = {int: "a whole number", str: "a string", bool: "true or false", list: "a list"}
        raise MazeError(f'"{name}" must be {wanted[expected]}')
    return whole_number(fields[name], f'"{name}"') if expected is int else fields[name]


def _values(grid: Grid, kind: str, rows: list[Any]) -> bytes:
    if len(rows) != grid.tiling.rows:
        raise MazeError(f'expected {grid.tiling.rows} rows in "grid", found {len(rows)}')
    for number, row in enumerate(rows):
        length = grid.row_length(number)
        if not isinstance(row, str) or len(row) != length:
            raise MazeError(f'row {number} of "grid" must be a string of {length} symbols')
    flat = joined(
        "".join(row.ljust(grid.cols, "#") for row in rows[part]).encode("ascii", "replace")
        for part in blocks(len(rows), grid.cols)
    )
    for block in blocks(len(flat)):
        if strays := flat[block].translate(None, _SYMBOLS[kind]):
            number = flat.index(strays[0])
            symbol = quoted(rows[number // grid.cols][number % grid.cols])
            raise MazeError(f"cell {grid.cell(number)} has the unknown symbol {symbol}")
    return translated(flat, bytes.maketrans(_SYMBOLS[kind], _VALUES[kind]))


def _woven(grid: Grid, values: bytes, listed: list[Any]) -> Layout:
    """Find the crossings from the passages, and check that they are just those listed."""
    layout = Layout.of_woven_passages(grid, values)
    found = set(layout.grid.crossing_numbers())
    if disputed := found ^ {grid.index(cell, "the crossing") for cell in listed}:
        number = min(disputed)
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
