"""Finding the maze in an answer, as line art or as a grid of symbols, and the marks in it."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from mazewalk.api.reading import Source, read
from mazewalk.formats.art.reading import symbols_in
from mazewalk.formats.text.lines import values_on
from mazewalk.grading.answers.claims import BARE_GRID, MARKED_GRID, Marks, UnreadableError
from mazewalk.grading.answers.grids import grid_sizes, take_grids
from mazewalk.grading.rules import Rules
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError

_WALLS, _FLOORS = "1#█■▓W", "0 _-□░"
_STARTS, _GOALS = "SA", "GEFB"
_MARKS = "2*•●@+P"
# Each of these is a wall or a floor in some grids, and a mark where another symbol is that.
_WALLS_OR_MARKS, _FLOORS_OR_MARKS = "Xx", ".·oO"
_SYMBOLS = set(_WALLS + _FLOORS + _STARTS + _GOALS + _MARKS + _WALLS_OR_MARKS + _FLOORS_OR_MARKS)
_LIST_ITEM = re.compile(r"\W*\d+\. +[A-Z]\W*")  # As `1. E`, which has only symbols of a grid.
_WIDEST_VALUE = 8  # In characters, with its quotes and separator.
_TOP_WALL = re.compile(r"\s*(?:\+[- ]+\+[-+ ]*|[┌┏╔╷╶][\u2500-\u257f ]+)")


class Drawing(NamedTuple):
    """`marks` is None without a route. It is `exact` if it has the maze's very walls."""

    height: int
    marks: Marks | None
    exact: bool = False


def take_drawings(text: str, rules: Rules) -> tuple[list[Marks], str, bool]:
    """Return the marks, the text with stand-ins for grids, and whether one is the bare maze."""
    lines = [row for line in text.split("\n") for row in _rows_apart(line)]
    found: dict[int, Marks] = {}
    has_bare_maze = False
    top = 0
    while top < len(lines):
        drawing = _drawing_at(lines, top, rules)
        if drawing:
            stand_in = MARKED_GRID if drawing.marks else BARE_GRID
            lines[top : top + drawing.height] = [stand_in] + [""] * (drawing.height - 1)
            has_bare_maze |= drawing.exact
            found |= {top: drawing.marks} if drawing.marks else {}
        top += drawing.height if drawing else 1
    drawn = iter(found.values())
    grids, rest = take_grids("\n".join(lines), rules.maze, drawn)
    return grids, rest, has_bare_maze


def _rows_apart(line: str) -> list[str]:
    """Put each row of a nested list with marks on a line of its own."""
    has_marks = "*" in line and re.search(r"[\[,] ?\W?\*\W?[,\]]", line)
    return re.split(r"(?<=\]), ?(?=\[)", line) if has_marks else [line]


def _drawing_at(lines: list[str], top: int, rules: Rules) -> Drawing | None:
    maze, first = rules.maze, lines[top].strip()
    if not first or not rules.grid.plain:
        return None
    if _TOP_WALL.fullmatch(lines[top]):
        return _line_art(lines[top : top + 2 * maze.rows + 1], rules)
    sizes = f"{maze.rows} {maze.cols}", str(maze.rows) if maze.rows == maze.cols else None
    if first not in sizes:
        return _symbol_grid(lines, top, rules)
    if top + 1 == len(lines):
        return None
    if own := _own_file(lines, top, rules):
        return own
    below = _symbol_grid(lines, top + 1, rules)
    return below and below._replace(height=below.height + 1)


def _own_file(lines: list[str], top: int, rules: Rules) -> Drawing | None:
    """Read a size line and its table, as `solve` writes them for tiles or thin walls."""
    maze = rules.maze

    def is_row(values: list[str]) -> bool:
        return len(values) == maze.cols and set(values) <= set("012SG")

    rows = list(takewhile(is_row, map(values_on, lines[top + 1 : top + 1 + maze.rows])))
    if len(rows) < maze.rows:
        return None
    if marks := _marks(_places(rows), (maze.rows, maze.cols), rules):
        return Drawing(maze.rows + 1, marks)
    for format, height in [("walls", 2 * maze.rows + 2), ("tiles", maze.rows + 1)]:
        if _is_the_maze([line.strip() for line in lines[top : top + height]], format, maze):
            return Drawing(height, None, exact=True)
    return None


def _line_art(block: list[str], rules: Rules) -> Drawing | None:
    maze = rules.maze
    width = len(block[0].strip()) - 1
    if len(block) != 2 * maze.rows + 1 or width % maze.cols or not _is_level(block[-1]):
        return None
    try:
        places = symbols_in(_source(block))
    except MazeError:
        return None
    if marks := _marks(places, (maze.rows, maze.cols), rules):
        return Drawing(len(block), marks)
    if places.keys() - {*_STARTS, *_GOALS}:
        raise UnreadableError("cannot tell which symbols of the drawing mark the route; use *")
    return Drawing(len(block), None, _is_the_maze(block, None, maze))


def _is_level(line: str) -> bool:
    return not line.strip(" +-") or line.lstrip()[:1] in "└┗╚╵╶"


def _symbol_grid(lines: list[str], top: int, rules: Rules) -> Drawing | None:
    """Read rows that are not all digits, and show the maze, framed or not, or its tile picture."""
    maze = rules.maze
    framed = [(maze.rows + 2, maze.cols + 2)] if maze.kind == "tiles" else []
    for height, width in [*grid_sizes(maze), *framed]:
        if not _row(lines[top], width) or (top and _row(lines[top - 1], width)):
            continue
        shown = (_row(line, width) for line in lines[top : top + height + 1])
        rows = list(takewhile(bool, shown))
        symbols = set().union(*rows)
        # Below a column of digits, a lone full stop ends the sentence.
        if len(rows) != height or symbols <= set("012 ." if width == 1 else "012 "):
            continue
        if framed and height > maze.rows:
            rim = {*rows[0], *rows[-1], *(row[end] for row in rows for end in (0, -1))}
            if not rim <= set(_WALLS + " "):
                continue
            rows = [row[1:-1] for row in rows[1:-1]]
        places = _places(rows)
        marks = _marks(places, (len(rows), len(rows[0])), rules)
        # Without a wall or a floor, or with ends to spare, these are rather moves, or a rule.
        has_ground = symbols & set(_WALLS + _FLOORS + ".·") - {"W", " "}
        has_spare_ends = len(places.get("S", ())) > 1 or len(places.get("E", ())) > len(maze.goals)
        if (marks and "*" in symbols) or (has_ground and (marks or not has_spare_ends)):
            return Drawing(height, marks)
    return None


def _row(line: str, width: int) -> Sequence[str]:
    """Return the symbols of a line, which may be separated or packed, if it has so many."""
    if not width <= len(line) <= _WIDEST_VALUE * (width + 1):
        return ()
    if not line.strip() or _LIST_ITEM.fullmatch(line):
        return ()
    values = values_on(re.sub(r"[\[\]|]", " ", line))
    spaced = "" if line[1::2].strip() or "#" not in line else line[::2]  # With spaces as floor.
    for row in values, line, line.strip(), spaced, "".join(values):
        if len(row) == width and _SYMBOLS.issuperset(row):
            return row
    return ()


def _places(rows: Sequence[Sequence[str]]) -> dict[str, list[Cell]]:
    """Return where each symbol stands. Walls and floors are only noted, as they are so many."""
    places: dict[str, list[Cell]] = {symbol: [] for symbol in set().union(*rows)}
    wanted = re.compile(f"[^{re.escape(_WALLS + _FLOORS)}]")
    for row, symbols in enumerate(rows):
        for match in wanted.finditer("".join(symbols)):
            places[match[0]].append((row, match.start()))
    return places


def _marks(places: Mapping[str, list[Cell]], size: tuple[int, int], rules: Rules) -> Marks | None:
    """Return the route, if there is one. S and G alone show one only if they are a step apart."""
    maze, used = rules.maze, set(places)
    is_art = not used & set(_WALLS + _FLOORS) and maze.kind == "walls" and size[0] == maze.rows
    symbols = used & set(_MARKS)
    if used & set(_WALLS) or is_art:
        symbols |= used & set(_WALLS_OR_MARKS)
    floors = [symbol for symbol in _FLOORS + _FLOORS_OR_MARKS if symbol in used]
    symbols |= set(floors if is_art and not symbols else floors[1:]) & set(_FLOORS_OR_MARKS)
    if len(symbols) > 1:
        both = " and ".join(map(repr, sorted(symbols)[:2]))
        raise UnreadableError(f"both {both} may mark the route in the grid")
    cells, goals = (
        [cell for symbol in sorted(some) for cell in places.get(symbol, ())]
        for some in (symbols | set(_STARTS), _GOALS)
    )
    one_step = cells == [maze.start] and not set(goals).isdisjoint(rules.exits(maze.start))
    return Marks(sorted(cells), size, goals) if symbols or one_step else None


def _source(block: list[str]) -> Source:
    return Source("the answer", "\n".join(block).encode(errors="replace"))


def _is_the_maze(block: list[str], format: str | None, maze: Maze) -> bool:
    try:
        shown = read(_source(block), format=format, start=maze.start, goals=maze.goals).maze
    except MazeError:
        return False
    return layout_of(shown).cells == layout_of(maze).cells
