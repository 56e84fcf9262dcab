"""The recipes of a section, and the key at fault when one cannot be made."""

import math
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from mazewalk.api.generating import make_recipe
from mazewalk.books.settings import Settings, flag, listed
from mazewalk.books.sizes import checked_sizes, usual_size
from mazewalk.generators.recipe import Recipe
from mazewalk.generators.table import ALGORITHMS
from mazewalk.model.grid import Grid
from mazewalk.shapes.shape import Size
from mazewalk.shapes.table import SHAPES, shape_named
from mazewalk.support.checks import choose
from mazewalk.support.errors import MazeError

MOST_MAZES = 1000

# A section's lists, whose entries take turns, and the keyword of `generate` that each one fills.
FIGURES = {"masks": "mask", "outlines": "outline", "words": "text", "reveals": "reveal"}
# These go to `generate` as they are.
OPTIONS = (
    *("braid", "weave", "floors", "wrap", "endpoints", "start", "goals"),
    *("invert_mask", "pieces", "keep_proportions"),
    *dict.fromkeys(name for entry in ALGORITHMS.values() for name in entry.options),
)

CheckFit: TypeAlias = Callable[[Grid], None]


class Turn(NamedTuple):
    """A shape, and the place of an entry in each list of figures."""

    shape: str
    figures: tuple[int, ...]


class Recipes:
    """Reads a section's settings, and makes each of its recipes once."""

    def __init__(self, settings: Settings, algorithm: str, check_fit: CheckFit) -> None:
        self._settings, self._check_fit = settings, check_fit
        self.algorithm = settings.get(
            "algorithm", lambda name: choose(name, ALGORITHMS, "algorithm"), algorithm
        )
        self.sizes: list[Size] = settings.get("sizes", checked_sizes, [])
        self.figures: dict[str, list[Any]] = {
            key: settings.get(key, partial(self._figures, key), [])
            for key in FIGURES
            if key in settings.values
        }
        self.options = {key: settings.values[key] for key in OPTIONS if key in settings.values}
        for key in self.options.keys() & {"wrap", "invert_mask", "keep_proportions"}:
            if settings.place:  # In a file, "no" in quotes must not pass for true.
                settings.get(key, flag, False)
        self._shapes = settings.get("shapes", _checked_shapes, ["square"])
        self._made: dict[tuple[Size | None, Turn], Recipe] = {}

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

    def turns(self) -> list[Turn]:
        """Step through the shapes and each list of figures together, until all begin again."""
        lengths = [len(figures) for figures in self.figures.values()]
        period = min(math.lcm(len(self._shapes), *lengths), MOST_MAZES)
        return [
            Turn(self._shapes[place % len(self._shapes)], tuple(place % n for n in lengths))
            for place in range(period)
        ]

    def size_for(self, width: int, turn: Turn, slot_height: int = 100) -> Size:
        """Return the size for so many columns of squares. A figure needs more cells to be clear."""
        if "words" in self.figures:
            # Words span the page, so the fewer their letters, the taller they are.
            texts = [str(words).split("\n") for words in self.figures["words"]]
            tallest = max(100 * len(lines) // max(1, *map(len, lines)) for lines in texts)
            return usual_size(40 + width // 2, turn.shape, height=min(max(tallest, 25), 100))
        if "reveals" in self.figures:
            width = 24 + width // 2
        elif self.figures:
            width = 10 + width
        floors = self.options.get("floors")
        floors = floors if isinstance(floors, int) and floors > 1 else 1
        # Floors share the page, one above the other, and from four on in several columns.
        columns = math.isqrt(floors)
        # Pictures stand above and below a maze, and leave it less of the page's height.
        height = 82 if self._settings.get("start_picture", bool, False) else 100
        tiles = ALGORITHMS[self.algorithm].kind == "tiles"
        if floors == 1 and not self.figures and shape_named(turn.shape).page_proportions()[1]:
            # A wide slot gets about as many cells, in fewer and longer rows.
            width = width * math.isqrt(100**3 // slot_height) // 100
            height = height * slot_height // 100
        return usual_size(max(3, width // columns), turn.shape, tiles, height * columns // floors)

    def get(self, size: Size | None, turn: Turn) -> Recipe:
        if (size, turn) not in self._made:
            self._made[size, turn] = self._make(size, turn)
        return self._made[size, turn]

    def _make(self, size: Size | None, turn: Turn) -> Recipe:
        arguments: dict[str, dict[str, Any]] = {"shapes": {"shape": turn.shape}}
        for (key, figures), place in zip(self.figures.items(), turn.figures, strict=True):
            arguments[key] = {FIGURES[key]: figures[place]}
        if "words" in arguments and (font := self._settings.font()):
            arguments["words"]["font"] = font
        arguments |= {key: {key: value} for key, value in self.options.items()}
        sized_by = "sizes" if self.sizes else next(iter(self.figures), "level")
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
