"""From a section's settings to the way its mazes are made."""

import itertools
import os
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from mazewalk.api.reading import load
from mazewalk.books.choosing import (
    Order,
    RatedMaze,
    as_listed,
    by_difficulty,
    by_effort,
    matching_width,
)
from mazewalk.books.endpoints import VariedEnds
from mazewalk.books.recipes import FIGURES, MOST_MAZES, OPTIONS, CheckFit, Recipes, Turn
from mazewalk.books.settings import Settings, listed, up_to
from mazewalk.books.sizes import LEVEL_WIDTHS, spread
from mazewalk.generators.table import ALGORITHMS
from mazewalk.kernels.core.rng import mix
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Size
from mazewalk.solvers.solving import solve
from mazewalk.support.errors import MazeError

USUAL_COUNT = 20
USUAL_LEVEL = 3

KEYS = ("count", "algorithm", "shapes", "sizes", "files", *FIGURES, *OPTIONS)

# From the book's seed and the puzzles so far to a section's puzzles.
Maker: TypeAlias = Callable[[int, list[RatedMaze]], list[RatedMaze]]


class Supply(NamedTuple):
    length: int
    make: Maker


def count_of(settings: Settings, default: int) -> int:
    return settings.get("count", up_to(MOST_MAZES, "count"), default)


def level_of(settings: Settings) -> int | None:
    return settings.get("level", up_to(len(LEVEL_WIDTHS), "level"), None)


def rising_difficulty(settings: Settings, check_fit: CheckFit) -> Supply:
    """The mazes of a book without levels or a plan. Sizes run through while shapes are shared."""
    count, recipes = count_of(settings, USUAL_COUNT), Recipes(settings, "backtracker", check_fit)
    turns = list(itertools.islice(itertools.cycle(recipes.turns()), count))
    sizes: list[Size | None]
    if recipes.sizes:
        sizes = [*spread(recipes.sizes, count)]
    elif "masks" in recipes.figures and not recipes.options.get("keep_proportions"):
        sizes = [None] * count
    else:
        # A long book needs larger mazes, to have enough different difficulties.
        widths = spread(list(range(8, 31 + count // 25)), count)
        sizes = [recipes.size_for(width, turn) for width, turn in zip(widths, turns, strict=True)]
    shares = Counter(zip(sizes, turns, strict=True))
    orders = [(recipes.get(*kind), share) for kind, share in shares.items()]

    def make(seed: int, _: list[RatedMaze]) -> list[RatedMaze]:
        return _shaded(by_difficulty(orders, seed), recipes)

    return Supply(count, make)


def designed(
    settings: Settings, check_fit: CheckFit, number: int, height: int, follows: bool = False
) -> Supply:
    """The mazes of one level, or of a plan's section. If it `follows`, they outdo those before.

    `height` is their `slot_height`.
    """
    # A hidden picture is the route, which leaves `puzzle` none to design.
    recipes = Recipes(
        settings, "backtracker" if "reveals" in settings.values else "puzzle", check_fit
    )
    if "level" not in ALGORITHMS[recipes.algorithm].options:
        recipes.options.pop("level", None)  # It still sets the sizes and the stars.
    turns, widths = recipes.turns(), list(LEVEL_WIDTHS[level_of(settings) or USUAL_LEVEL])
    if "masks" in recipes.figures and not recipes.sizes:
        recipes.options.setdefault("keep_proportions", True)  # This scales any mask to the level.
    longest = max(map(len, recipes.figures.values()), default=0)
    count = count_of(settings, longest or USUAL_COUNT // 2)
    for key, figures in recipes.figures.items():
        if len(figures) > count and settings.place:
            where = settings.where("count")
            raise MazeError(
                f"{where}{count} mazes would leave out some of the {len(figures)} {key}"
            )
    varied = not {"endpoints", "start", "goals", "words", "reveals"} & settings.values.keys()

    def order(turn: Turn, size: Size) -> Order:
        recipe = recipes.get(size, turn)
        if (size, turn) not in ends:
            ends[size, turn] = VariedEnds(recipe) if varied else None
        return Order(recipe, ends[size, turn])

    def at_width(turn: Turn, width: int) -> Order:
        return order(turn, recipes.size_for(width, turn, height))

    def ladder(turn: Turn) -> list[Order]:
        """Return a shape at each size. Left to us, its sizes make it as hard as the first shape."""
        if recipes.sizes:
            return [
                order(turn, size) for size in spread(recipes.sizes, min(len(recipes.sizes), count))
            ]
        middle, shift = widths[len(widths) // 2], 0
        if turn != turns[0]:
            model = at_width(turns[0], middle)
            shift = matching_width(partial(at_width, turn), middle, model) - middle
        return [at_width(turn, width + shift) for width in spread(widths, min(len(widths), count))]

    ends: dict[tuple[Size, Turn], VariedEnds | None] = {}
    in_order = bool(recipes.figures and settings.place)
    if not in_order:
        ladders = [ladder(turn) for turn in turns[:count]]
    elif recipes.sizes:
        orders = list(map(order, itertools.cycle(turns), spread(recipes.sizes, count)))
    else:
        orders = list(map(at_width, itertools.cycle(turns), spread(widths, count)))

    def make(seed: int, before: list[RatedMaze]) -> list[RatedMaze]:
        seed = mix(seed, number)
        with settings.blaming("count"):
            if in_order:
                return _shaded(as_listed(orders, seed, before), recipes)
            least = (before[-1].effort or 0) if follows and before else 0
            return _shaded(by_effort(ladders, count, seed, before, least), recipes)

    return Supply(count, make)


def _shaded(puzzles: list[RatedMaze], recipes: Recipes) -> list[RatedMaze]:
    return [puzzle._replace(shaded="reveals" in recipes.figures) for puzzle in puzzles]


def given(settings: Settings, check_fit: CheckFit) -> Supply:
    """The user's own mazes, in the user's order."""
    puzzles = []
    with settings.blaming("files"):
        entries = listed(settings.values["files"], "the list of mazes")
        up_to(MOST_MAZES, "the number of mazes")(len(entries))
        for number, entry in enumerate(entries, 1):
            maze, name = entry, f"maze {number}"
            if not isinstance(entry, Maze):
                name = os.fspath(settings.path("files", entry))
                maze = load(name)
            try:
                check_fit(layout_of(maze).grid)
                if solve(maze) is None:
                    raise MazeError("it has no path from the start to a goal, so it is no puzzle")
            except MazeError as error:
                raise MazeError(f"{name}: {error}") from None
            puzzles.append(RatedMaze(maze))
    return Supply(len(puzzles), lambda *_: puzzles)
