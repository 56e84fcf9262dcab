"""Choosing among the readings of a picture, and turning the best into cells or fine tiles."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from PIL import Image

from mazewalk.model.maze import Maze, layout_of
from mazewalk.solvers.solving import solve
from mazewalk.vision.arrays import Integers
from mazewalk.vision.findings import Ends, Finding, Hints, NoMazeError, Point, shade_name
from mazewalk.vision.photos.candidates import find_candidates
from mazewalk.vision.photos.ends import Candidate
from mazewalk.vision.photos.floor import Floor, LeakError, same_way, strictest_floor, usual_floor
from mazewalk.vision.photos.overlay import TracedOverlay
from mazewalk.vision.photos.proposals import Proposal, proposals
from mazewalk.vision.photos.straightening import Cells, find_cells
from mazewalk.vision.score import CLOSE

_MOST_LISTED = 6  # Candidates in one message.


def read_photo(image: Image.Image, hints: Hints) -> Finding:
    """Return the maze in a picture, or raise `NoMazeError`."""
    readings = _best_readings(image, hints)
    for proposal in readings:
        ends, reason, doubt = _end_points(proposal, hints)
        if not ends:
            return _finding(proposal, usual_floor(proposal.tracing), hints, Ends(doubt=doubt))
        try:
            floor = strictest_floor(proposal.tracing, ends, proposal.marks)
        except LeakError as leak:
            place = _spelt(proposal, leak.point)
            doubt = f"whether there is a wall at {place}, where a line is faint, broken or marked"
            advice = "mend it, or take a sharper picture"
            raise NoMazeError(f"the route depends on {doubt}; {advice}") from None
        if floor:
            return _finding(proposal, floor, hints, Ends(reason=reason))
    between = " and ".join(_spelt(proposal, end) for end in ends[:2])
    raise NoMazeError(
        f"found a maze, but no way between {between}. Either it has none, a blot closes a corridor,"
        " or these are not its ends; --start-at X,Y and --goal-at X,Y choose others"
    )


def with_traced_ends(finding: Finding, image: Image.Image, hints: Hints) -> Finding:
    """Look for arrows, words and rooms that show the end points of a maze which is already read."""
    proposal = _best_readings(image, hints._replace(light_walls=finding.light_walls))[0]
    places, reason, doubt = _end_points(proposal, hints)
    cells = [finding.overlay.cell_at(_point(proposal, place)) for place in places]
    ends = [cell for cell in cells if cell is not None]
    if len(set(ends)) > 1 and solve(Maze(finding.layout, ends[0], ends[1:])):
        return finding._replace(ends=Ends(ends[:1], ends[1:], reason, marked=False))
    if doubt and (finding.ends.doubt or len(finding.gaps) > 2) and not (hints.start or hints.goals):
        return finding._replace(ends=Ends(doubt=doubt))
    return finding


def _best_readings(image: Image.Image, hints: Hints) -> list[Proposal]:
    """Return the best reading, and any as good that differs only in what colour is a wall."""
    shades = [False, True] if hints.light_walls is None else [hints.light_walls]
    found = proposals(np.asarray(image if image.mode == "RGB" else image.convert("RGB")), shades)
    if all(proposal.tracing.score.is_poor for proposal in found):
        cause = found[0].tracing.score.weakness if found else "no long lines form corridors"
        raise NoMazeError(f"found no maze: {cause}")
    found = [proposal for proposal in found if not proposal.tracing.score.is_poor]
    found = _fitting_hints(found, hints, image)
    close = [p for p in found if p.tracing.score.value > CLOSE * found[0].tracing.score.value]
    for one, other in combinations(close, 2):
        if not one.overlaps(other):
            places = " and ".join(_spelt(p, p.middle) for p in (one, other))
            advice = "crop it to one, or choose with --start-at X,Y and --goal-at X,Y"
            raise NoMazeError(f"it shows several mazes, around {places}; {advice}")
        if one.light_walls != other.light_walls:
            raise NoMazeError("say which colour the walls are, with --wall dark or --wall light")
    return close


def _fitting_hints(found: list[Proposal], hints: Hints, image: Image.Image) -> list[Proposal]:
    """Return the readings that have floor at the user's end points."""
    if hints.start and hints.goals and hints.light_walls is None:
        found = [it for it in found if not all(map(it.is_wall, hints.points))]
        if not found:
            advice = "move them into corridors, or give --wall dark or --wall light"
            raise NoMazeError(f"the start and the goal both lie on what seem to be walls; {advice}")
    for x, y in hints.points:
        found = [proposal for proposal in found if proposal.floor_at((x, y)) is not None]
        if not found:
            size = f"the picture is {image.width}x{image.height} pixels"
            raise NoMazeError(f"{x:g},{y:g} is not in or beside the maze; {size}")
    return found


def _end_points(proposal: Proposal, hints: Hints) -> tuple[list[Integers], str | None, str | None]:
    """Return the start and the goals with the reason for them, or else none and the doubt."""
    given = [place for point in hints.points if (place := proposal.floor_at(point)) is not None]
    start, goals = (given[:1], given[1:]) if hints.start else ([], given)
    if start and goals:
        return given, None, None
    candidates = find_candidates(proposal)
    pair = candidates.pair()
    if given:
        others = candidates.apart_from(given, pair or candidates.distinct())
        if len(others) == 1:
            other, role = others[0], "goal" if start else "start"
            reason = f"{_described(proposal, other)} as the {role}"
            return [*start, other.point, *goals], reason, None
    elif pair:
        first, second = (_described(proposal, end) for end in pair)
        return [end.point for end in pair], f"{first} as the start and {second} as the goal", None
    return [], None, _doubt(proposal, candidates.distinct())


def _doubt(proposal: Proposal, candidates: Sequence[Candidate]) -> str:
    listed = [_described(proposal, candidate) for candidate in candidates[:_MOST_LISTED]]
    if len(candidates) > _MOST_LISTED:
        listed.append(f"{len(candidates) - _MOST_LISTED} more")
    places = (_spelt(proposal, candidate.point) for candidate in candidates)
    start, goal = next(places, "X,Y"), next(places, "X,Y")
    shown = ", ".join(listed) or "no gap or mark"
    flags = f"--start-at {start} --goal-at {goal}"
    return f"the end points are unclear: found {shown}; choose them in pixels, as in {flags}"


def _finding(proposal: Proposal, floor: Floor, hints: Hints, ends: Ends) -> Finding:
    tracing, walls = proposal.tracing, f"{shade_name(proposal.light_walls)} walls"
    cells = find_cells(tracing)
    if cells and floor.ends and not _agree(proposal, cells, floor):
        cells = None
    points: list[Point | None] = [hints.start, *hints.goals]
    given = dict(zip(points, floor.ends, strict=False))
    overlay = TracedOverlay(proposal, floor, cells, {key: at for key, at in given.items() if key})
    if cells:
        layout = cells.layout
        size = f"{layout.grid.rows}x{layout.grid.cols} cells"
        summary = f"found {size} of about {overlay.tile_length:.0f} pixels, with {walls}"
    else:
        layout = layout_of(Maze.from_costs(floor.costs(tracing.outline.corridor)))
        width = tracing.outline.corridor * overlay.tile_length
        size = f"{layout.grid.rows}x{layout.grid.cols} fine tiles"
        summary = f"traced corridors of about {width:.0f} pixels, with {walls}, as {size}"
    places = [overlay.cell_of(end) for end in floor.ends]
    ends = ends._replace(starts=places[:1], goals=places[1:])
    return Finding(layout, overlay, ends, proposal.light_walls, summary)


def _agree(proposal: Proposal, cells: Cells, floor: Floor) -> bool:
    """Whether the route through the cells is the one that the pixels themselves give."""
    start, *goals = map(cells.cell_at, floor.ends)
    route = solve(Maze(cells.layout, start, goals))
    if route is None:
        return False
    line = cells.centres[tuple(np.asarray(route).T)]
    line = np.vstack([floor.route[:1], line, floor.route[-1:]])
    return same_way(proposal.tracing, floor.route, line)


def _point(proposal: Proposal, place: Integers) -> Point:
    x, y = proposal.view.to_picture(place).tolist()
    return x, y


def _spelt(proposal: Proposal, place: Integers) -> str:
    return "{:.0f},{:.0f}".format(*np.maximum(_point(proposal, place), 0))


def _described(proposal: Proposal, candidate: Candidate) -> str:
    return f"{candidate.what} at {_spelt(proposal, candidate.point)}"
