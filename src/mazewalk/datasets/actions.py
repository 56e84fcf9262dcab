"""Action numbers, as agents and sequence models give them, spelt as moves for the checker."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import COMPASS
from mazewalk.support.errors import MazeError

_COMPASS_LETTERS = "".join(COMPASS).encode().ljust(256)


def actions_in(answer: Any) -> list[int] | None:
    """Return the answer as a list if it is a flat list or array of whole numbers."""
    if getattr(answer, "ndim", 0) == 1:
        answer = answer.tolist()
    if not isinstance(answer, list | tuple):
        return None
    kinds = set(map(type, answer))
    if kinds and bool not in kinds and all(issubclass(kind, Integral) for kind in kinds):
        return list(answer)
    return None


def moves_of(maze: Maze, actions: Sequence[int]) -> str:
    """Spell the actions as `route.moves` would. Action k leaves a cell by its side k."""
    grid = layout_of(maze).grid
    sides = len(grid.tiling.sides)
    if actions and not 0 <= min(actions) <= max(actions) < sides:
        stray = next(action for action in actions if not 0 <= action < sides)
        raise MazeError(f"{stray} is no action: they run from 0 to {sides - 1}")
    if grid.tiling.sides == COMPASS:
        return bytes(actions).translate(_COMPASS_LETTERS).decode()
    # A side's name can depend on the cell, so follow the actions until one leaves the grid.
    names, cell = [], maze.start
    for action in actions:
        names.append(grid.side_names(grid.number(cell))[action])
        if not names[-1]:
            raise MazeError(f"{action} is no action at {cell}, which lacks that side")
        beyond = grid.beside(*cell)[action]
        if beyond is None:
            break
        cell = beyond
    return " ".join(names)
