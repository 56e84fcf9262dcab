"""A hex digit of wall bits for each cell; then the entry `x,y`, the exit `x,y` and the moves."""

import re

from mazewalk.formats.bytemaps import lines_of, rim_gaps, wall_bits
from mazewalk.formats.evidence import Offer, Sample, Strength
from mazewalk.formats.fitting import as_walls, dropped_ends
from mazewalk.formats.records import Caution, Found, Options, Request, Written
from mazewalk.formats.source import Source, counted, quoted
from mazewalk.formats.text.lines import data_lines, numbers_on, values_on
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Cell
from mazewalk.solvers.solving import solve
from mazewalk.support.blocks import joined

_DIGITS = "0123456789ABCDEF"
_VALUES = bytes.maketrans(_DIGITS.encode(), bytes(range(16)))
_WEST_WALLED = "89ABCDEF"
_LABEL = re.compile(r"^\s*(entry|entrance|start|exit|end|goal)\s*[:=]?", re.IGNORECASE)


def offer(sample: Sample) -> Offer | None:
    if not sample.options.describes_tiles and _has_walls(sample.values):
        return Offer("hex", Strength.PATTERN, "hex digits that close the north and west sides")
    return None


def _has_walls(rows: list[list[str]]) -> bool:
    joined = ["".join(row).upper() for row in rows]
    digits = [row for row in joined if row and not row.strip(_DIGITS)]
    # A, B and C are a sheet's column labels.
    if not digits or digits[0][0] not in _WEST_WALLED or digits[0].startswith("ABC"):
        return False
    if all(map(str.isdigit, digits)):
        return False  # A size such as `8 16`. The bottom left cell would be C, D, E or F.
    alike = [row for row in digits if len(row) == len(digits[0])]
    if sum(len(row) == len(digits[0]) for row in joined) >= 2 * len(alike):
        return False  # Most rows have other symbols, so these are walls of a letter.
    walled = sum(row[0] in _WEST_WALLED for row in alike)
    open_top = sum(digit in "02468ACE" for digit in digits[0])
    ends = sum(len(row) == 2 and "".join(row).isdigit() for row in rows)
    if len(digits[0]) < 3:  # As short as a size line.
        return ends >= 2 and not open_top and digits[0][-1] in "BF37" and walled >= len(alike) - 2
    one_row = ends and not digits[0].isdigit()
    return open_top <= 2 and walled >= max(len(alike) - 2, 1 if one_row else 2)


def read(source: Source, options: Options) -> Found:
    rows: list[str] = []
    last = 0
    for number, line in data_lines(source, "ABCDEF"):
        if rows and not rows[-1].strip("4567CDEF") and _is_place(line, number > last + 1):
            break
        row, last = "".join(values_on(line)).upper(), number
        if stray := re.search("[^0-9A-F]", row):
            raise source.error(f"expected a hex digit, found {quoted(stray[0])}", number)
        if rows and len(row) != len(rows[0]):
            cause = f"expected {counted(len(rows[0]), 'digit')}, found {len(row)}"
            raise source.error(cause, number)
        rows.append(row)
    grid = source.grid(len(rows), len(rows[0]))
    bits = joined(row.encode().translate(_VALUES) for row in rows)
    layout, disputed = Layout.of_wall_bits(grid, bits)
    if disputed > max(1, grid.count // 20):
        cause = f"cells disagree about {disputed} walls, so the bits are not N=1 E=2 S=4 W=8"
        raise source.error(cause)
    if sum(not walls & 4 for walls in bits[-grid.cols :]) > 2:
        raise source.error("the south side is open, so the file seems cut short", last)
    notes: list[str] = []
    if disputed:
        notes.append(Caution(f"kept {counted(disputed, 'wall')} that only one cell states"))
    ends = _ends(source, last, notes)
    for number, cell in ends:
        if not grid.contains(*cell):
            raise source.error(f"x={cell[1]} y={cell[0]} is outside the grid", number)
    cells = [cell for _, cell in ends]
    return Found(layout, cells[:1], cells[1:], gaps=rim_gaps(grid, bits), notes=notes)


def _is_place(line: str, after_blank: bool) -> bool:
    text = _LABEL.sub("", line).partition("#")[0]
    return len(numbers_on(text)) == 2 and (after_blank or "," in text)


def _ends(source: Source, after: int, notes: list[str]) -> list[tuple[int, Cell]]:
    """Return the line and the cell of the entry and of the exit, or nothing."""
    lines = [_LABEL.sub("", line).partition("#")[0] for line in source.lines[after:]]
    places = [(at, numbers_on(line)) for at, line in enumerate(lines, after + 1)]
    ends: list[tuple[int, Cell]] = [
        (at, (place[1], place[0])) for at, place in places if len(place) == 2
    ]
    if not ends:
        return []
    if len(ends) != 2:
        raise source.error("expected two lines of x,y: the entry and the exit", ends[-1][0])
    moves = next((line for line in lines if re.fullmatch(r"\s*[NESW]+\s*", line)), "")
    walked = moves.count("S") - moves.count("N"), moves.count("E") - moves.count("W")
    (_, start), (_, goal) = ends
    apart = goal[0] - start[0], goal[1] - start[1]
    if walked != apart and walked == apart[::-1]:
        notes.append("read the end points as row,col, because the moves fit only that order")
        return [(at, (col, row)) for at, (row, col) in ends]
    return ends


def write(maze: Maze, request: Request) -> Written:
    route = request.route if maze.kind == "walls" else None
    maze, _, notes = as_walls(maze, None, "hex")
    route = route or solve(maze)
    goal = route[-1] if route else maze.goals[0]
    notes += dropped_ends(maze, "hex", (maze.start, [goal]))
    places = "".join(f"{col},{row}\n" for row, col in (maze.start, goal))
    rows = lines_of(wall_bits(layout_of(maze), _DIGITS.encode()), maze.cols)
    below = f"\n{places}{route.moves if route else ''}\n".encode()
    return Written(joined([rows, below]), notes)
