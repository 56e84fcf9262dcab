"""Answers as models give them, action numbers and padded paths, in the checker's terms."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

from mazewalk.datasets.arrays import PADDING
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import COMPASS
from mazewalk.support.errors import MazeError

_COMPASS_LETTERS = "".join(COMPASS).encode().ljust(256)


def whole_numbers_in(answer: Any) -> list[int] | None:
    """Return a flat list, array or tensor of whole numbers as a list, and None for all else."""
    if getattr(answer, "ndim", 0) == 1:
        answer = answer.tolist()
    if not isinstance(answer, list | tuple):
        return None
    kinds = set(map(type, answer))
    if kinds and bool not in kinds and all(issubclass(kind, Integral) for kind in kinds):
        return list(map(int, answer))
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


def without_padding(answer: Any) -> Any:
    """Cut the padding from the end of a path. Padding alone is None, the claim of no path."""
    cells = answer.tolist() if getattr(answer, "ndim", 0) == 2 else answer
    if not isinstance(cells, list | tuple):
        return answer
    end = len(cells)
    while end and _is_padding(cells[end - 1]):
        end -= 1
    return answer if end == len(cells) else cells[:end] or None


def _is_padding(cell: Any) -> bool:
    parts = cell.tolist() if getattr(cell, "ndim", 0) == 1 else cell
    return (
        isinstance(parts, list | tuple)
        and len(parts) > 1
        and all(isinstance(part, Real) and part == PADDING for part in parts)
    )
