"""A maze and its route as a sequence of small numbers, for sequence models.

    <maze> <start> cell2 cell12 <row> cell2 <goal> cell9 <row> <route> side1 side2 <end> <pad> ...

Every sequence of a data set has the same length, and so has its part up to `<route>`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazewalk.datasets.actions import moves_of, whole_numbers_in
from mazewalk.datasets.mazes import layouts_of
from mazewalk.datasets.spec import DatasetSpec
from mazewalk.generators.recipe import Recipe
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.arrays import as_array
from mazewalk.model.grid import Grid
from mazewalk.model.maze import Maze
from mazewalk.support.errors import MazeError, MazeFormatError

# Stored data sets and trained models depend on these numbers. New words can only go at the end.
VOCABULARY = (
    *("<pad>", "<maze>", "<row>", "<start>", "<goal>", "<route>", "<no-path>", "<end>", "<solid>"),
    *(f"side{side}" for side in range(6)),
    *(f"cell{sides}" for sides in range(64)),
)
_PAD, _MAZE, _ROW, _START, _GOAL, _ROUTE, _NO_PATH, _END, _SOLID, _FIRST_SIDE = range(10)
_FIRST_CELL = VOCABULARY.index("cell0")


def sequence_length(spec: DatasetSpec) -> int:
    return _prompt_length(spec) + max(spec.most_steps, 1) + 1


def _prompt_length(spec: DatasetSpec) -> int:
    recipe, grid = spec.recipe, spec.recipe.grid
    goals = len(recipe.goals) if recipe.endpoints == "corners" else 1
    return grid.count + grid.count // grid.cols + goals + 3


def encode(
    spec: DatasetSpec,
    cells: NDArray[np.uint8],
    ends: NDArray[Any],
    routes: Sequence[bytes | None],
) -> NDArray[np.uint8]:
    """Encode mazes from their cell bytes, the numbers of their start and goals, and sides taken."""
    count, cols = len(cells), spec.recipe.grid.cols
    lines = cells.reshape(count, -1, cols)
    words = np.full((count, lines.shape[1], cols + 1), _ROW, np.uint8)
    words[:, :, :-1] = np.where(lines == SOLID, _SOLID, lines + _FIRST_CELL)
    # Each end's place among all the mazes' words, counting the `<row>` after each earlier row.
    places = ends + ends // cols + np.arange(count)[:, None] * words[0].size
    marks = np.full(ends.shape, _GOAL)
    marks[:, 0] = _START
    marked = np.insert(words.reshape(-1), places.reshape(-1), marks.reshape(-1))
    prompt = _prompt_length(spec)
    tokens = np.full((count, sequence_length(spec)), _PAD, np.uint8)
    tokens[:, 0], tokens[:, prompt - 1] = _MAZE, _ROUTE
    tokens[:, 1 : prompt - 1] = marked.reshape(count, -1)
    for row, sides in zip(tokens[:, prompt:], routes, strict=True):
        answer = [_NO_PATH] if sides is None else np.frombuffer(sides, np.uint8) + _FIRST_SIDE
        row[: len(answer)] = answer
        row[len(answer)] = _END
    return tokens


def decode(recipe: Recipe, tokens: Any) -> tuple[Maze, str]:
    """Return the maze and the moves of one sequence."""
    grid, reader = recipe.grid, _TokenReader(tokens)
    cells, start, goals = reader.maze(grid)
    sides = reader.route()
    try:
        (layout,) = layouts_of(recipe, as_array(grid, cells)[None])
        if layout.cells != cells:
            raise MazeError("the open sides do not fit the solid tiles")
        maze = Maze(layout, grid.cell(start), map(grid.cell, goals))
        return maze, "no path" if sides is None else moves_of(maze, sides)
    except MazeError as error:
        raise MazeFormatError(f"in these tokens, {error}") from None


class _TokenReader:
    """Reads one sequence, which may be a model's work, and names the first token that is wrong."""

    def __init__(self, tokens: Any) -> None:
        numbers = whole_numbers_in(tokens)
        if numbers is None:
            raise MazeFormatError("tokens must be one sequence of whole numbers")
        self._tokens = numbers
        self._place = 0

    def maze(self, grid: Grid) -> tuple[bytes, int, list[int]]:
        """Return the cell bytes, and the numbers of the start and the goals."""
        cells = bytearray()
        start, goals = None, []
        self._expect(_MAZE)
        while len(cells) < grid.count:
            if start is None and self._skip(_START):
                start = len(cells)
            if self._skip(_GOAL):
                goals.append(len(cells))
            if self._skip(_SOLID):
                cells.append(SOLID)
            else:
                cells.append(self._take(range(_FIRST_CELL, len(VOCABULARY)), "a cell"))
            if len(cells) % grid.cols == 0:
                self._expect(_ROW)
        if start is None or not goals:
            raise MazeFormatError(f"the tokens have no {'<start>' if goals else '<goal>'}")
        return bytes(cells), start, goals

    def route(self) -> list[int] | None:
        """Return the sides taken, or None for no path. What follows `<end>` is ignored."""
        self._expect(_ROUTE)
        if self._skip(_NO_PATH):
            self._expect(_END)
            return None
        sides = []
        while not self._skip(_END):
            sides.append(self._take(range(_FIRST_SIDE, _FIRST_CELL), "a side or <end>"))
        return sides

    def _skip(self, token: int) -> bool:
        found = self._tokens[self._place : self._place + 1] == [token]
        self._place += found
        return found

    def _expect(self, token: int) -> None:
        self._take(range(token, token + 1), VOCABULARY[token])

    def _take(self, allowed: range, expected: str) -> int:
        """Return the next token's place among those allowed."""
        if self._place == len(self._tokens):
            raise MazeFormatError(f"the tokens end after {self._place}; expected {expected}")
        token = self._tokens[self._place]
        if token not in allowed:
            found = VOCABULARY[token] if 0 <= token < len(VOCABULARY) else token
            raise MazeFormatError(f"token {self._place}: expected {expected}, found {found}")
        self._place += 1
        return token - allowed.start
