"""Where an episode's maze comes from: a generator, or a list of given mazes."""

import os
from abc import ABC, abstractmethod
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from mazewalk.api.generating import make_recipe
from mazewalk.datasets.arrays import steps_of
from mazewalk.datasets.dataset import (
    Dataset,
    bare_batches,
    data_and_split,
    exclusion_of,
    load_dataset,
    one_split,
    spec_of,
)
from mazewalk.datasets.exclusion import Exclusion
from mazewalk.datasets.mazes import mazes_of
from mazewalk.generators.recipe import Recipe
from mazewalk.generators.table import ALGORITHMS
from mazewalk.kernels.bulk.episodes import latest_lattice
from mazewalk.kernels.carving.generator import MazeGenerator
from mazewalk.kernels.core.lattice import Lattice
from mazewalk.kernels.core.prelude import ReadBytes
from mazewalk.model.grid import Grid
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import COMPASS
from mazewalk.solvers.solving import solve
from mazewalk.support.checks import whole_number
from mazewalk.support.errors import MazeError
from mazewalk.support.listing import is_several

DEFAULT_SIZE = 8


class FlatMaze(NamedTuple):
    """A maze as kernels take it."""

    lattice: Lattice
    cells: ReadBytes
    start: int
    goals: memoryview


class MazeSource(ABC):
    """Each maze has a key: its seed, or its place in a list. None exceeds `rows` x `cols`."""

    rows: int
    cols: int
    connected = False  # Each maze is known to have one goal, to which every cell leads.

    @abstractmethod
    def key_for(self, random_bits: int) -> int:
        """Turn 64 random bits into the key of a maze."""

    @abstractmethod
    def maze(self, key: int) -> Maze: ...

    def checked_index(self, index: Any) -> int:
        """Return the key of the maze that a user has picked."""
        raise MazeError("the index option picks one of the given mazes, but there are none")

    def flat(self, key: int) -> FlatMaze | None:
        """Return the maze for the kernel, or None if it is not to be played."""
        maze = self.maze(key)
        layout = layout_of(maze)
        grid = layout.grid
        return FlatMaze(
            grid.lattice, layout.cells, grid.number(maze.start), _goals(grid, maze.goals)
        )


class GeneratedMazes(MazeSource):
    def __init__(self, recipe: Recipe, exclusion: Exclusion | None) -> None:
        _check_four_sides(recipe.grid)
        self.rows, self.cols = recipe.grid.rows, recipe.grid.cols
        perfect = ALGORITHMS[recipe.algorithm].perfect and recipe.kind == "walls"
        self.connected = perfect and len(recipe.goals) == 1
        self._recipe = recipe
        self._exclusion = exclusion

    def __reduce__(self) -> tuple[Any, ...]:
        return GeneratedMazes, (self._recipe, self._exclusion)

    def key_for(self, random_bits: int) -> int:
        return random_bits

    def maze(self, key: int) -> Maze:
        return self._recipe.make(key, threads=1)

    def flat(self, key: int) -> FlatMaze | None:
        """Give what `maze` would, without building a `Maze`, which takes longer than carving."""
        recipe = self._recipe
        cells, start, goal = self._generator.run(key)
        if self._exclusion and self._exclusion.has_layout(cells):
            return None
        goals = self._goals if recipe.endpoints == "corners" else memoryview(array("i", [goal]))
        return FlatMaze(latest_lattice(self._generator), cells, start, goals)

    @cached_property
    def _generator(self) -> MazeGenerator:
        return self._recipe.generator()

    @cached_property
    def _goals(self) -> memoryview:
        return _goals(self._recipe.grid, self._recipe.goals)


class GivenMazes(MazeSource):
    def __init__(self, mazes: list[Maze], playable: list[int]) -> None:
        """`playable` lists the places of the mazes in which a route of a step or more exists."""
        grids = {layout_of(maze).grid for maze in mazes}
        for grid in grids:
            _check_four_sides(grid)
        if not playable:
            raise MazeError("no given maze has a route of one step or more from start to goal")
        self.rows, self.cols = max(grid.rows for grid in grids), max(grid.cols for grid in grids)
        self._mazes = mazes
        self._playable = playable

    def key_for(self, random_bits: int) -> int:
        return self._playable[random_bits * len(self._playable) >> 64]

    def maze(self, key: int) -> Maze:
        return self._mazes[key]

    def checked_index(self, index: Any) -> int:
        place = whole_number(index, "index", least=0)
        if place >= len(self._mazes):
            raise MazeError(f"index must be below {len(self._mazes):,}, not {place}")
        if bisect_left(self._playable, place) == bisect_right(self._playable, place):
            raise MazeError(f"maze {place} has no route of one step or more from start to goal")
        return place


def source_of(
    size: Any, mazes: Any, split: Any, exclude: Any, options: dict[str, Any]
) -> MazeSource:
    """Check the environment's arguments that say which mazes it has."""
    mazes, split = data_and_split(mazes, split)
    if isinstance(mazes, str | os.PathLike) and Path(mazes).is_dir():
        mazes = load_dataset(mazes)
    if split is not None and not isinstance(mazes, Dataset):
        raise MazeError("split needs a data set, or its folder, as mazes")
    if mazes is None:
        if "seed" in options:
            raise MazeError("an environment takes its seed in reset(seed=...)")
        if size is None and all(options.get(name) is None for name in ("mask", "reveal")):
            size = DEFAULT_SIZE
        recipe = make_recipe(size, **options)
        return GeneratedMazes(recipe, exclusion_of(exclude, recipe.grid))
    for name, value in {"size": size, "exclude": exclude, **options}.items():
        if value is not None:
            raise MazeError(f"with given mazes the environment takes no {name}")
    if isinstance(mazes, Dataset):
        return _of_split(mazes, one_split(mazes, split))
    if isinstance(mazes, Set):
        raise MazeError("mazes must be a list: a set has no order, so a seed could not fix them")
    listed = [_loaded(item) for item in (mazes if is_several(mazes) else [mazes])]
    return GivenMazes(listed, list(range(len(listed))))


def _of_split(data: Dataset, split: str) -> GivenMazes:
    _check_four_sides(spec_of(data).recipe.grid)
    mazes: list[Maze] = []
    playable: list[int] = []
    for batch in bare_batches(data, split):
        playable += (len(mazes) + (steps_of(batch) > 0).nonzero()[0]).tolist()
        mazes += mazes_of(spec_of(data), batch)
    return GivenMazes(mazes, playable)


def _loaded(item: Any) -> Maze:
    from mazewalk.api.reading import load

    if isinstance(item, Mapping):
        advice = 'give a whole split, as data["test"], or mazes from data.mazes("test")'
        raise MazeError(f"expected a Maze, not a dict such as a data set's row; {advice}")
    maze = load(item) if isinstance(item, str | os.PathLike) else item
    layout_of(maze)  # Refuses what is no maze.
    name = repr(maze) if maze is item else os.fspath(item)
    if maze.costs is not None:
        advice = "maze.with_costs(None) drops them"
        raise MazeError(f"{name} has costs, but the environment counts steps; {advice}")
    route = solve(maze)
    if route is None or route.steps == 0:
        raise MazeError(f"{name} has no route of one step or more from start to goal")
    return maze


def _goals(grid: Grid, goals: Iterable[Any]) -> memoryview:
    return memoryview(array("i", map(grid.number, goals)))


def _check_four_sides(grid: Grid) -> None:
    if grid.tiling.sides != COMPASS:
        sides = ", ".join(name for name in grid.tiling.sides if name)
        raise MazeError(
            f"the environment's four actions are N, E, S and W, but the cells of a"
            f" {grid.tiling.adjective} maze have the sides {sides}"
        )
