"""The three ways in which a section gets its mazes."""

import itertools
import os
from abc import ABC, abstractmethod
from collections import Counter
from functools import partial

from mazewalk.api.reading import load
from mazewalk.books.choosing import (
    Kind,
    RatedMaze,
    as_listed,
    by_difficulty,
    by_effort,
    matching_width,
    typical_effort,
)
from mazewalk.books.endpoints import VariedEnds
from mazewalk.books.limits import MOST_MAZES, Quota
from mazewalk.books.recipes import FIGURES, OPTIONS, Recipes, Turn
from mazewalk.books.settings import Settings, listed, up_to
from mazewalk.books.sizes import LEVEL_WIDTHS, level_of, spread
from mazewalk.books.slots import slot_height
from mazewalk.generators.table import ALGORITHMS
from mazewalk.kernels.core.rng import mix
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Size
from mazewalk.solvers.solving import solve
from mazewalk.support.errors import MazeError

USUAL_COUNT = 20
KEYS = ("count", "algorithm", "shapes", "sizes", "mazes", *FIGURES, *OPTIONS)

_USUAL_SECTION_COUNT = 10
_USUAL_LEVEL = 3
_KEYS_THAT_SET_ENDS = {"endpoints", "start", "goals", "texts", "reveals"}
_NARROWEST, _WIDEST = 8, 30  # Columns of squares, in a book without levels.
_MAZES_A_COLUMN = 25  # A long book gets wider mazes, to have enough different difficulties.


def count_of(settings: Settings, default: int) -> int:
    return settings.get("count", up_to(MOST_MAZES, "count"), default)


class Supply(ABC):
    """A section's mazes, got in three steps, so that each mistake is found before longer work.

    The constructor checks the settings against the limits, `prepare` reads files and lays out
    grids, and `make` carves.
    """

    @abstractmethod
    def prepare(self) -> None: ...

    @abstractmethod
    def make(self, seed: int, before: list[RatedMaze]) -> list[RatedMaze]:
        """Return the mazes, given the book's seed and those of the sections before."""


class RisingDifficulty(Supply):
    """The mazes of a book without levels or a plan. Sizes grow while shapes are shared evenly."""

    def __init__(self, settings: Settings, quota: Quota) -> None:
        self._count = count_of(settings, USUAL_COUNT)
        self._recipes = Recipes(settings, "backtracker", quota)
        self._recipes.reserve(self._count)

    def prepare(self) -> None:
        turns = list(itertools.islice(itertools.cycle(self._recipes.turns()), self._count))
        shares = Counter(zip(self._sizes(turns), turns, strict=True))
        self._shares = [(self._recipes.get(*kind), share) for kind, share in shares.items()]

    def _sizes(self, turns: list[Turn]) -> list[Size | None]:
        recipes, count = self._recipes, self._count
        if recipes.sizes:
            return [*spread(recipes.sizes, count)]
        if "masks" in recipes.figures and not recipes.options.get("keep_proportions"):
            return [None] * count
        widths = spread(list(range(_NARROWEST, _WIDEST + 1 + count // _MAZES_A_COLUMN)), count)
        return [recipes.size_for(width, turn) for width, turn in zip(widths, turns, strict=True)]

    def make(self, seed: int, before: list[RatedMaze]) -> list[RatedMaze]:
        return _shaded(by_difficulty(self._shares, seed), self._recipes)


class Designed(Supply):
    """The mazes of one level, or of a plan's section. `harder` ones outdo the section before."""

    def __init__(self, settings: Settings, quota: Quota, number: int, harder: bool) -> None:
        self._settings, self._number, self._harder = settings, number, harder
        # A hidden picture is the route, which leaves `puzzle` none to design.
        algorithm = "backtracker" if "reveals" in settings.values else "puzzle"
        recipes = self._recipes = Recipes(settings, algorithm, quota)
        if "level" not in ALGORITHMS[recipes.algorithm].options:
            recipes.options.pop("level", None)  # It still sets the sizes and the stars.
        if "masks" in recipes.figures and not recipes.sizes:
            recipes.options.setdefault("keep_proportions", True)  # This scales it to the level.
        self._in_order = bool(recipes.figures) and settings.from_plan
        longest = max(map(len, recipes.figures.values()), default=0)
        count = self._count = count_of(settings, longest or _USUAL_SECTION_COUNT)
        for key, figures in recipes.figures.items():
            if self._in_order and len(figures) > count:
                cause = f"{count} mazes would leave out some of the {len(figures)} {key}"
                raise MazeError(settings.where("count") + cause)
        recipes.reserve(count)
        self._widths = list(LEVEL_WIDTHS[level_of(settings) or _USUAL_LEVEL])
        self._height = slot_height(quota.design, quota.look.per_page)
        self._kinds: dict[tuple[Turn, Size], Kind] = {}
        self._efforts: dict[tuple[Turn, Size], int] = {}

    def prepare(self) -> None:
        turns, sizes, count = self._recipes.turns(), self._recipes.sizes, self._count
        if not self._in_order:
            found = {
                turn: self._at_each_size(turn, turns[0]) for turn in dict.fromkeys(turns[:count])
            }
            self._turns = [found[turn] for turn in turns[:count]]
        elif sizes:
            self._listed = [*map(self._kind, itertools.cycle(turns), spread(sizes, count))]
        else:
            widths = spread(self._widths, count)
            self._listed = [*map(self._at_width, itertools.cycle(turns), widths)]

    def make(self, seed: int, before: list[RatedMaze]) -> list[RatedMaze]:
        seed = mix(seed, self._number)
        with self._settings.blaming("count"):
            if self._in_order:
                puzzles = as_listed(self._listed, seed, before)
            else:
                least = (before[-1].effort or 0) if self._harder else 0
                puzzles = by_effort(self._turns, self._count, seed, before, least)
        return _shaded(puzzles, self._recipes)

    def _at_each_size(self, turn: Turn, first: Turn) -> list[Kind]:
        """Without sizes from the user, take those at which a shape is as hard as the first."""
        if sizes := self._recipes.sizes:
            return [self._kind(turn, size) for size in spread(sizes, min(len(sizes), self._count))]
        middle, shift = self._widths[len(self._widths) // 2], 0
        if turn != first:
            wanted = self._effort(first, middle)
            shift = matching_width(partial(self._effort, turn), middle, wanted) - middle
        widths = spread(self._widths, min(len(self._widths), self._count))
        return [self._at_width(turn, width + shift) for width in widths]

    def _effort(self, turn: Turn, width: int) -> int:
        size = self._recipes.size_for(width, turn, self._height)
        if (turn, size) not in self._efforts:
            self._efforts[turn, size] = typical_effort(self._kind(turn, size))
        return self._efforts[turn, size]

    def _at_width(self, turn: Turn, width: int) -> Kind:
        return self._kind(turn, self._recipes.size_for(width, turn, self._height))

    def _kind(self, turn: Turn, size: Size) -> Kind:
        if (turn, size) not in self._kinds:
            recipe = self._recipes.get(size, turn)
            fixed = _KEYS_THAT_SET_ENDS & self._settings.values.keys()
            varied = not fixed and not recipe.options.get("closed")  # They vary along the rim.
            self._kinds[turn, size] = Kind(recipe, VariedEnds(recipe) if varied else None)
        return self._kinds[turn, size]


def _shaded(puzzles: list[RatedMaze], recipes: Recipes) -> list[RatedMaze]:
    return [puzzle._replace(shaded="reveals" in recipes.figures) for puzzle in puzzles]


class Given(Supply):
    """The user's own mazes, in the user's order."""

    def __init__(self, settings: Settings, quota: Quota) -> None:
        self._settings, self._quota = settings, quota
        with settings.blaming("mazes"):
            self._entries = listed(settings.values["mazes"], "the list of mazes")
            quota.reserve(len(self._entries))

    def prepare(self) -> None:
        with self._settings.blaming("mazes"):
            self._mazes = [self._checked(*each) for each in enumerate(self._entries, 1)]

    def _checked(self, number: int, entry: object) -> Maze:
        if isinstance(entry, Maze):
            maze, name = entry, f"maze {number}"
        else:
            name = os.fspath(self._settings.file(entry))
            maze = load(name)
        try:
            self._quota.check(layout_of(maze).grid)
        except MazeError as error:
            raise MazeError(f"{name}: {error}") from None
        if solve(maze) is None:
            raise MazeError(f"{name}: it has no path from the start to a goal, so it is no puzzle")
        return maze

    def make(self, seed: int, before: list[RatedMaze]) -> list[RatedMaze]:
        return [RatedMaze(maze) for maze in self._mazes]
