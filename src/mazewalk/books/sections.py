"""From a section's settings to the way its mazes are made. Every recipe is checked here."""

import itertools
import math
import os
import warnings
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from mazewalk.api.generating import make_recipe
from mazewalk.api.reading import load
from mazewalk.books.choosing import Order, Puzzle, as_listed, by_difficulty, by_effort
from mazewalk.books.endpoints import VariedEnds
from mazewalk.books.settings import Settings, listed, up_to
from mazewalk.books.sizes import LEVEL_WIDTHS, checked_sizes, spread, usual_size
from mazewalk.generators.recipe import Recipe
from mazewalk.generators.table import ALGORITHMS
from mazewalk.kernels.core.rng import mix
from mazewalk.model.grid import Grid
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Size
from mazewalk.shapes.table import SHAPES
from mazewalk.solvers.solving import solve
from mazewalk.support.checks import choose
from mazewalk.support.errors import MazeError

MOST_MAZES = 1000
USUAL_COUNT = 20
USUAL_LEVEL = 3

# A section's lists, whose entries take turns, and the keyword of `generate` that each one fills.
FIGURES = {"masks": "mask", "outlines": "outline", "words": "text", "reveals": "reveal"}
# These go to `generate` as they are.
OPTIONS = (
    *("braid", "weave", "floors", "wrap", "endpoints", "start", "goals"),
    *("invert_mask", "pieces", "keep_proportions"),
    *dict.fromkeys(name for entry in ALGORITHMS.values() for name in entry.options),
)
KEYS = ("count", "algorithm", "shapes", "sizes", "files", *FIGURES, *OPTIONS)

# From the book's seed and the puzzles so far to a section's puzzles.
Maker: TypeAlias = Callable[[int, list[Puzzle]], list[Puzzle]]
CheckFit: TypeAlias = Callable[[Grid], None]


class Supply(NamedTuple):
    length: int
    make: Maker


class _Turn(NamedTuple):
    """A shape, and the place of an entry in each list of figures."""

    shape: str
    figures: tuple[int, ...]


class _Recipes:
    """Makes each recipe of a section once, and finds the key at fault when that fails."""

    def __init__(self, settings: Settings, algorithm: str, check_fit: CheckFit) -> None:
        self._settings, self._check_fit = settings, check_fit
        self.algorithm = settings.get(
            "algorithm", lambda name: choose(name, ALGORITHMS, "algorithm"), algorithm
        )
        self.tiles = ALGORITHMS[self.algorithm].kind == "tiles"
        self.sizes: list[Size] = settings.get("sizes", checked_sizes, [])
        self.figures: dict[str, list[Any]] = {
            key: settings.get(key, partial(self._figures, key), [])
            for key in FIGURES
            if key in settings.values
        }
        self.options = {key: settings.values[key] for key in OPTIONS if key in settings.values}
        # Pictures stand above and below a maze, and leave it less of the page's height.
        self.pictures = settings.get("start_picture", bool, False)
        self._shapes = settings.get("shapes", _checked_shapes, ["square"])
        self._made: dict[tuple[Size | None, _Turn], Recipe] = {}

    def _figures(self, key: str, values: object) -> list[Any]:
        figures = listed(values, key)
        if key in ("outlines", "words") or not self._settings.place:
            return figures
        # A hidden picture may be a built-in outline, whose name has no suffix.
        return [
            name
            if key == "reveals" and isinstance(name, str) and name.isalpha()
            else self._settings.path(key, name)
            for name in figures
        ]

    def turns(self) -> list[_Turn]:
        """Step through the shapes and each list of figures together, until all begin again."""
        lengths = [len(figures) for figures in self.figures.values()]
        period = min(math.lcm(len(self._shapes), *lengths), MOST_MAZES)
        return [
            _Turn(self._shapes[place % len(self._shapes)], tuple(place % n for n in lengths))
            for place in range(period)
        ]

    def get(self, size: Size | None, turn: _Turn) -> Recipe:
        if (size, turn) not in self._made:
            self._made[size, turn] = self._make(size, turn)
        return self._made[size, turn]

    def _make(self, size: Size | None, turn: _Turn) -> Recipe:
        arguments: dict[str, dict[str, Any]] = {"shapes": {"shape": turn.shape}}
        for (key, figures), place in zip(self.figures.items(), turn.figures, strict=True):
            arguments[key] = {FIGURES[key]: figures[place]}
        if "words" in arguments and (font := self._settings.font()):
            arguments["words"]["font"] = font
        arguments |= {key: {key: value} for key, value in self.options.items()}
        sized_by = next(key for key in ("sizes", *self.figures, "level") if self._has(key))
        if size is not None and "words" not in arguments:  # Before a recipe allocates its cells.
            with self._settings.blaming(sized_by):
                self._check_fit(Grid.of_size(size, turn.shape))
        try:
            recipe = self._recipe(size, list(arguments.values()))
        except (MazeError, OSError) as error:
            with self._settings.blaming(self._culprit(size, arguments, str(error))):
                raise
        with self._settings.blaming(sized_by):
            self._check_fit(recipe.grid)
        return recipe

    def _has(self, key: str) -> bool:
        return key in self._settings.values or key == "level"

    def _recipe(self, size: Size | None, parts: list[dict[str, Any]]) -> Recipe:
        return make_recipe(
            size, self.algorithm, **{k: v for part in parts for k, v in part.items()}
        )

    def _culprit(self, size: Size | None, arguments: dict[str, dict[str, Any]], error: str) -> str:
        """Return the first key that brings on this error, when they are added one by one."""
        parts = list(arguments.values())
        for used, key in enumerate(arguments, 1):
            try:
                with warnings.catch_warnings(action="ignore"):
                    self._recipe(size, parts[:used])
            except (MazeError, OSError) as other:
                if str(other) == error:
                    return key
        return key


def _checked_shapes(shapes: object) -> list[str]:
    return [choose(shape, SHAPES, "shape") for shape in listed(shapes, "shapes")]


def count_of(settings: Settings, default: int) -> int:
    return settings.get("count", up_to(MOST_MAZES, "count"), default)


def level_of(settings: Settings) -> int | None:
    return settings.get("level", up_to(len(LEVEL_WIDTHS), "level"), None)


def rising_difficulty(settings: Settings, check_fit: CheckFit) -> Supply:
    """The mazes of a book without levels or a plan. Sizes run through while shapes are shared."""
    count, recipes = count_of(settings, USUAL_COUNT), _Recipes(settings, "backtracker", check_fit)
    turns = list(itertools.islice(itertools.cycle(recipes.turns()), count))
    sizes: list[Size | None]
    if recipes.sizes:
        sizes = [*spread(recipes.sizes, count)]
    elif "masks" in recipes.figures and not recipes.options.get("keep_proportions"):
        sizes = [None] * count
    else:
        # A long book needs larger mazes, to have enough different difficulties.
        widths = spread(list(range(8, 31 + count // 25)), count)
        sizes = [_size(width, turn, recipes) for width, turn in zip(widths, turns, strict=True)]
    shares = Counter(zip(sizes, turns, strict=True))
    orders = [(recipes.get(*kind), share) for kind, share in shares.items()]

    def make(seed: int, _: list[Puzzle]) -> list[Puzzle]:
        return _shaded(by_difficulty(orders, seed), recipes)

    return Supply(count, make)


def designed(settings: Settings, check_fit: CheckFit, number: int, follows: bool = False) -> Supply:
    """The mazes of one level, or of a plan's section. If it `follows`, they outdo those before."""
    # A hidden picture is the route, which leaves `puzzle` none to design.
    recipes = _Recipes(settings, "backtracker" if "reveals" in settings.values else "puzzle", check_fit)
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

    def order(turn: _Turn, place: int, places: int) -> Order:
        size: Size | None = _size(spread(widths, places)[place], turn, recipes)
        if recipes.sizes:
            size = spread(recipes.sizes, places)[place]
        recipe = recipes.get(size, turn)
        return Order(recipe, VariedEnds(recipe) if varied else None)

    in_order = bool(recipes.figures and settings.place)
    if in_order:
        orders = [order(turns[place % len(turns)], place, count) for place in range(count)]
    else:
        steps = min(len(recipes.sizes or widths), count)
        ladders = [[order(turn, step, steps) for step in range(steps)] for turn in turns[:count]]

    def make(seed: int, before: list[Puzzle]) -> list[Puzzle]:
        seed = mix(seed, number)
        with settings.blaming("count"):
            if in_order:
                return _shaded(as_listed(orders, seed, before), recipes)
            least = (before[-1].effort or 0) if follows and before else 0
            return _shaded(by_effort(ladders, count, seed, before, least), recipes)

    return Supply(count, make)


def _size(width: int, turn: _Turn, recipes: _Recipes) -> Size:
    """Return the size for so many columns of squares. A figure needs more cells to be clear."""
    if "words" in recipes.figures:
        return 12 + width // 3
    if "reveals" in recipes.figures:
        width = 24 + width // 2
    elif recipes.figures:
        width = 10 + width
    floors = recipes.options.get("floors")
    floors = floors if isinstance(floors, int) and floors > 1 else 1
    # Floors share the page, one above the other, and from four on in several columns.
    columns = math.isqrt(floors)
    height = (82 if recipes.pictures else 100) * columns // floors
    return usual_size(max(3, width // columns), turn.shape, recipes.tiles, height)


def _shaded(puzzles: list[Puzzle], recipes: _Recipes) -> list[Puzzle]:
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
            puzzles.append(Puzzle(maze))
    return Supply(len(puzzles), lambda *_: puzzles)
