"""A recording of a generator or a search at work, for pages and animations to replay."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple, TypeAlias, TypeVar

from mazewalk.kernels.core import constants
from mazewalk.kernels.core.recorder import Recorder
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.support.errors import MazeError

Result = TypeVar("Result")

MAX_STEPS = 2_000_000


class Event(IntEnum):
    """What happens to `cell` in one step. `other` is the same cell where none is named."""

    ADD = constants.EVENT_ADD  # It joins the stack, queue or heap, reached from `other`.
    REMOVE = constants.EVENT_REMOVE  # It leaves; from a heap, settled as reached from `other`.
    MOVE = constants.EVENT_MOVE  # A walker steps onto it from `other`.
    FILL = constants.EVENT_FILL  # It is filled in, as a dead end off `other`.
    OPEN = constants.EVENT_OPEN  # The wall between it and `other` opens.
    CLOSE = constants.EVENT_CLOSE  # That wall closes.
    OPEN_ONE_WAY = constants.EVENT_OPEN_ONE_WAY  # The way from it to `other` opens.
    CLEAR = constants.EVENT_CLEAR  # The tile becomes floor.
    BLOCK = constants.EVENT_BLOCK  # The tile becomes a wall.


Step: TypeAlias = tuple[Event, int, int]  # The event, and the numbers of `cell` and `other`.


class SearchTrace(NamedTuple):
    """A search. `container` is "stack", "queue", "heap", or "" for a walker."""

    method: str
    container: str
    steps: list[Step]
    route: Route | None
    reason: str  # Why there is no route, or "".


class CarvingTrace(NamedTuple):
    """The steps that turn the layout `before` into `maze`."""

    before: Layout
    steps: list[Step]
    maze: Maze


def record(work: Callable[[Recorder], Result]) -> tuple[Result, list[Step]]:
    """Run `work` with a recorder, and return its result and the steps."""
    recorder = Recorder(MAX_STEPS)
    result = work(recorder)
    if recorder.overflowed():
        raise MazeError(
            f"this takes over {MAX_STEPS:,} steps, too many to replay; use a smaller maze"
        )
    numbers = recorder.numbers()
    return result, list(zip(map(Event, numbers[::3]), numbers[1::3], numbers[2::3], strict=True))
