"""MovingAI scenario files: `version 1`, then a line for each query with its shortest length.

    bucket  map  width  height  start x  start y  goal x  goal y  length

Files from before version 1 have no width and height.
"""

import math
import re
from typing import NamedTuple

from mazewalk.formats.source import Source, counted, quoted
from mazewalk.model.layout import Layout
from mazewalk.shapes.shape import Cell

MAX_BYTES = 10_000_000  # Over 100,000 rows, which take some 50 times as much in memory.

_WHOLE = re.compile(r"[0-9]{1,18}")
_LENGTH = re.compile(r"[0-9]+(?:\.([0-9]*))?(?:[eE][-+]?[0-9]+)?")
_COLUMNS = "bucket, map, width, height, start x, start y, goal x, goal y and length"
_NUMBERS_WITHOUT_SIZE = 5  # After the bucket and the map.
# Published lengths have six or more digits, or two decimals, and some took √2 to few digits.
_SHARE_ALLOWED = 1e-5
_FEWEST_DECIMALS = 2


class Scenario(NamedTuple):
    """One query. `tolerance` is how far the true length may be from the stated one."""

    line: int
    bucket: int
    start: Cell
    goal: Cell
    length: float
    tolerance: float

    def matches(self, cost: float) -> bool:
        return abs(cost - self.length) <= self.tolerance


def read_scenarios(source: Source, layout: Layout) -> tuple[str, list[Scenario]]:
    """Return the name of the map that a file is for, and its queries, which must fit `layout`."""
    if len(source.buffer) > MAX_BYTES:
        raise source.error(f"a scenario file may have at most {MAX_BYTES // 10**6} MB")
    lines = [(number, text) for number, text in enumerate(source.lines, 1) if text.strip()]
    heading = lines[0][1].split() if lines else [""]
    if heading[0].lower() == "version":
        number, version = lines.pop(0)[0], " ".join(heading[1:])
        if not re.fullmatch(r"[01](\.0*)?", version):
            raise source.error(f"expected version 1, found {quoted(version)}", number)
        sized = version.startswith("1")
    else:
        sized = len(heading) != 2 + _NUMBERS_WITHOUT_SIZE
    if not lines:
        raise source.error(f"expected lines of {_COLUMNS}, found none")
    first_map, scenarios = None, []
    for number, text in lines:
        name, scenario = _scenario(source, number, text.split(), sized, layout)
        first_map = name if first_map is None else first_map
        if name != first_map:
            maps = f"{quoted(name)}, but those before it are for {quoted(first_map)}"
            raise source.error(f"this scenario is for the map {maps}", number)
        scenarios.append(scenario)
    return first_map or "", scenarios


def _scenario(
    source: Source, line: int, fields: list[str], sized: bool, layout: Layout
) -> tuple[str, Scenario]:
    after_name = _NUMBERS_WITHOUT_SIZE + 2 * sized
    if len(fields) < after_name + 2:
        found = counted(len(fields), "value")
        raise source.error(f"expected {after_name + 2} values ({_COLUMNS}), found {found}", line)
    # A map's path may hold spaces, so the numbers are counted from the end.
    name = re.split(r"[/\\]", " ".join(fields[1:-after_name]))[-1]
    wholes = [fields[0], *fields[-after_name:-1]]
    for field in wholes:
        if not _WHOLE.fullmatch(field):
            raise source.error(f"expected a whole number, found {quoted(field)}", line)
    stated = _LENGTH.fullmatch(fields[-1])
    if not stated or math.isinf(length := float(fields[-1])):
        raise source.error(f"expected a length, found {quoted(fields[-1])}", line)
    bucket, *size, start_x, start_y, goal_x, goal_y = map(int, wholes)
    grid = layout.grid
    if size and size != [grid.cols, grid.rows]:
        theirs = f"{quoted(name)} is {size[0]} wide and {size[1]} high"
        ours = f"this one is {grid.cols} wide and {grid.rows} high"
        raise source.error(f"this scenario is for another map: {theirs}, and {ours}", line)
    for role, x, y in ("start", start_x, start_y), ("goal", goal_x, goal_y):
        inside = grid.contains(y, x)
        if not inside or layout.is_solid(grid.number((y, x))):
            fault = f"the {role} at {x},{y} is {'on a wall' if inside else 'off the map'}"
            raise source.error(f"{fault}; is this scenario for another map, {quoted(name)}?", line)
    last_digit = 10.0 ** -max(len(stated[1]), _FEWEST_DECIMALS) if stated[1] else 0
    tolerance = max(last_digit, _SHARE_ALLOWED * length)
    return name, Scenario(line, bucket, (start_y, start_x), (goal_y, goal_x), length, tolerance)
