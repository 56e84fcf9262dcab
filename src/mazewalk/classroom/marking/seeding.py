"""Seeded mazes that have what a test needs, such as a path or none."""

from collections.abc import Callable
from itertools import count
from typing import Any

from mazewalk.api.generating import generate
from mazewalk.kernels.core.rng import mix
from mazewalk.model.maze import Maze
from mazewalk.solvers.solving import solve


class Sampler:
    """Draws one student's mazes. Grading draws them again, so their order must never change."""

    def __init__(self, seed: int) -> None:
        self._seeds = (mix(seed, index) for index in count())

    def below(self, bound: int) -> int:
        return next(self._seeds) % bound

    def maze(self, suits: Callable[[Maze], bool], *recipe: Any, **options: Any) -> Maze:
        """Return the first maze of `generate(*recipe, **options)` that suits."""
        return next(
            filter(suits, (generate(*recipe, seed=seed, **options) for seed in self._seeds))
        )


def has_path(maze: Maze) -> bool:
    return solve(maze) is not None


def has_no_path(maze: Maze) -> bool:
    return solve(maze) is None


def needs(side: str) -> Callable[[Maze], bool]:
    """Make the test of whether a maze's shortest route takes a side."""
    return lambda maze: (route := solve(maze)) is not None and side in route.moves
