"""The rule that gives a file's maze its start and goals."""

from collections.abc import Iterable, Sequence
from itertools import compress, groupby

from mazewalk.formats.records import Caution, Found
from mazewalk.formats.source import Source, counted
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, checked_goals, layout_of
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError

_BROKEN_BORDER, _NO_BORDER = 1 / 4, 1 / 3  # Shares of the rim that are open.


class _AmbiguousError(Exception):
    """The file does not show where an end point is."""


def corners(grid: Grid) -> tuple[Cell, list[Cell]]:
    return (0, 0), [grid.cell(grid.count - 1)]


def runs_between_corners(maze: Maze) -> bool:
    return (maze.start, list(maze.goals)) == corners(layout_of(maze).grid)


def settle(
    source: Source, found: Found, start: Cell | None = None, goals: Iterable[Cell] | None = None
) -> tuple[Maze, list[str]]:
    """Return the maze, and notes on what was inferred.

    Each end point is the first of these that applies: the user's; a mark; the format's convention;
    for tiles, the corners if both are open; two gaps in a closed border; for tiles inside a closed
    border, the first and last open tile; the corners.
    """
    layout, notes = found.layout, list(found.notes)
    try:
        start = None if start is None else layout.grid.cell(layout.grid.index(start, "the start"))
        ends = list(found.goals if goals is None else checked_goals(layout.grid, goals))
    except MazeError as error:
        raise MazeError(f"{source.name}: {error}") from None
    wanted = (start is None, goals is None)
    if found.origin and any(wanted):
        notes.append(_took(wanted, found.starts, found.goals, found.origin))
    if start is None and found.starts:
        if len(found.starts) > 1:
            advice = "give --start, or --start-mark if another symbol marks it"
            raise source.error(f"{_listed(found.starts, 'start')} are marked; {advice}")
        start = found.starts[0]
    if start is None or not ends:
        wanted = (start is None, not ends)
        try:
            first, last, reason = _chosen(found, start, ends)
        except _AmbiguousError as cause:
            raise source.error(_with_advice(str(cause), found, wanted)) from None
        if reason:
            notes.append(_took(wanted, [first], last, reason))
        start, ends = start or first, ends or list(last)
    maze = Maze(layout, start, ends, found.seed, found.rooms)
    if found.hint and any(layout.is_solid(layout.grid.index(end)) for end in [start, *ends]):
        notes.append(Caution(f"an end point is a wall; {found.hint}"))
    return maze, notes


def _took(
    wanted: tuple[bool, bool], starts: Sequence[Cell], goals: Sequence[Cell], why: str
) -> str:
    """Word the note on the start, the goal or both, as `wanted` says."""
    ends = compress([("start", starts), ("goal", goals)], wanted)
    return f"took {' and '.join(f'{role} {cells[0]}' for role, cells in ends)} from {why}"


def _with_advice(cause: str, found: Found, wanted: tuple[bool, bool]) -> str:
    if "--start-at" in cause:  # The reader has given its own.
        return cause
    advice = "give " + " and ".join(compress(["--start", "--goal"], wanted))
    if found.hint and (found.summary or not found.doubt):
        advice = f"{found.hint}; otherwise {advice}"
    return "; ".join(filter(None, [cause, found.summary, advice]))


def _chosen(
    found: Found, start: Cell | None, goals: list[Cell]
) -> tuple[Cell, Sequence[Cell], str | None]:
    try:
        return _inferred(found, start, goals)
    except _AmbiguousError:
        if not found.any_ends:
            raise
    first, last = map(found.layout.grid.cell, found.layout.open_span())
    return first, [last], "the first and last open tile"


def _inferred(
    found: Found, start: Cell | None, goals: list[Cell]
) -> tuple[Cell, Sequence[Cell], str | None]:
    """Return a start, goals, and the reason for them unless it goes without saying."""
    layout, grid = found.layout, found.layout.grid
    if found.doubt:
        raise _AmbiguousError(found.doubt)
    if found.convention:
        return *found.convention, None
    first, last = 0, grid.count - 1
    reason = "the corners"
    gaps = [[cell] for cell in found.gaps]
    if layout.kind == "tiles" and (layout.is_solid(first) or layout.is_solid(last)):
        gaps, rim = _tile_gaps(layout)
        opening = sum(map(len, gaps))
        if opening > _NO_BORDER * rim:
            gaps = []  # This is no border at all.
        elif opening > max(2, _BROKEN_BORDER * rim):
            raise _AmbiguousError("a corner is a wall, and the border is open in many places")
    if gaps:
        return _from_gaps(gaps, {start} if start else set(goals))
    if layout.kind == "tiles" and not _tile_gaps(layout)[0]:
        first, last = layout.open_span()
        reason = "the first and last open tile"
    elif not grid.plain or layout.kind == "walls":
        first, last = layout.open_span()
    ends = grid.cell(first), grid.cell(last)
    if first != last and (start == ends[1] or ends[0] in goals):
        ends = ends[::-1]
    return ends[0], [ends[1]], reason


def _from_gaps(gaps: list[list[Cell]], known: set[Cell]) -> tuple[Cell, list[Cell], str]:
    """Take two gaps as the end points, or one as the end point that is still wanted."""
    free = sorted(gap[(len(gap) - 1) // 2] for gap in gaps if known.isdisjoint(gap))
    if len(free) == (1 if known else 2):
        return free[0], [free[-1]], f"the gap{'s' * (not known)} in the border"
    places = sorted(gap[0] for gap in gaps)
    raise _AmbiguousError(f"the end points are unclear: the border has {_listed(places, 'gap')}")


def _tile_gaps(layout: Layout) -> tuple[list[list[Cell]], int]:
    """Return the runs of open tiles on the rim, and the length of the rim."""
    grid = layout.grid
    cols, last = grid.cols, grid.count - 1
    rim = (
        list(range(grid.count))
        if min(grid.rows, cols) == 1
        else [
            *range(cols - 1),
            *range(cols - 1, last, cols),
            *range(last, last - cols + 1, -1),
            *range(last - cols + 1, 0, -cols),
        ]
    )
    runs = [list(run) for solid, run in groupby(rim, layout.is_solid) if not solid]
    if len(runs) > 1 and runs[0][0] == 0 and runs[-1][-1] == cols:
        runs[0] += runs.pop()
    gaps = [[grid.cell(index) for index in sorted(run)] for run in runs]
    # An opening that turns a corner is entered at the corner.
    tips = {(0, 0), (0, cols - 1), (grid.rows - 1, 0), (grid.rows - 1, cols - 1)}
    for gap in gaps:
        for tip in tips.intersection(gap):
            gap.remove(tip)
            gap.insert(len(gap) // 2, tip)
    return gaps, len(rim)


def _listed(cells: Sequence[Cell], noun: str) -> str:
    shown = [f"{row},{col}" for row, col in cells[:4]] + ["..."] * (len(cells) > 4)
    return f"{counted(len(cells), noun)} (at {' '.join(shown)})"
