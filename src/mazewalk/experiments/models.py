"""The kinds of random maze, and the points of a sweep."""

from itertools import islice
from typing import Any, NamedTuple

from mazewalk.model.grid import Grid
from mazewalk.support.checks import choose, probability
from mazewalk.support.errors import MazeError
from mazewalk.support.listing import is_several

MAX_POINTS = 100_000
DEFAULT_P = 0.5


class Model(NamedTuple):
    """Each is also a generator of that name. `stream` keeps the models' random numbers apart."""

    stream: int
    meaning: str
    tiles: bool = False
    takes_p: bool = True


MODELS = {
    "directed": Model(0, "each passage is open with chance p, separately for each direction"),
    "bond": Model(1, "each inner wall is open both ways with chance p"),
    "site": Model(2, "both corners are open, and each other tile with chance p", tiles=True),
    "tiles-a": Model(
        3,
        "the tiles in even rows and columns are open, and a random half of the others",
        tiles=True,
        takes_p=False,
    ),
}


class Point(NamedTuple):
    """One question: how often do such mazes have a path?"""

    model: str
    rows: int
    cols: int
    p: float | None


def checked_points(sizes: Any, ps: Any, model: str) -> list[Point]:
    """Check a user's sweep, and list its points size by size."""
    model = choose(model, MODELS, "model")
    if isinstance(sizes, tuple):
        advice = "write [5, 10] for two squares, or [(5, 10)] for one rectangle"
        raise MazeError(f"sizes must be a list, because the tuple {sizes!r} is ambiguous; {advice}")
    grids = [Grid.of_size(size) for size in _listed(sizes, "size")]
    chances: list[float | None] = [None]
    if MODELS[model].takes_p:
        # Adding 0.0 turns -0.0 into 0.0.
        chances = [probability(p, "p") + 0.0 for p in _listed(DEFAULT_P if ps is None else ps, "p")]
    elif ps is not None:
        raise MazeError(f"the {model} model has no p: {MODELS[model].meaning}")
    if len(grids) * len(chances) > MAX_POINTS:
        raise MazeError(f"a sweep has at most {MAX_POINTS:,} points; use larger steps")
    return [Point(model, grid.rows, grid.cols, p) for grid in grids for p in chances]


def _listed(values: Any, what: str) -> list[Any]:
    if not is_several(values):
        return [values]
    found = list(islice(values, MAX_POINTS + 1))
    if not found:
        raise MazeError(f"give at least one {what}")
    return found
