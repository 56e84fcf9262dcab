"""The recipes of a section, and the key at fault when one cannot be made."""

import math
import warnings
from collections import ChainMap
from functools import partial
from typing import Any, NamedTuple

from mazewalk.api.generating import make_recipe
from mazewalk.books.limits import MOST_MAZES, Quota
from mazewalk.books.settings import Settings, flag, listed
from mazewalk.books.sizes import checked_sizes, shortened, spread, usual_size
from mazewalk.generators.outlines import OUTLINES
from mazewalk.generators.recipe import Recipe
from mazewalk.generators.table import ALGORITHMS
from mazewalk.model.grid import Grid
from mazewalk.shapes.shape import Size
from mazewalk.shapes.table import SHAPES, shape_named
from mazewalk.support.checks import choose, whole_number
from mazewalk.support.errors import MazeError

# A section's lists, whose entries take turns, and the keyword of `generate` that each one fills.
FIGURES = {"masks": "mask", "outlines": "outline", "texts": "text", "reveals": "reveal"}
# These go to `generate` as they are.
OPTIONS = (
    *("braid", "weave", "floors", "wrap", "endpoints", "start", "goals"),
    *("invert_mask", "pieces", "keep_proportions"),
    *dict.fromkeys(name for entry in ALGORITHMS.values() for name in entry.options),
)


# The usual columns of squares for a figure, which needs more cells than a plain maze to be clear.
_TEXT_COLUMNS, _REVEAL_COLUMNS, _MORE_FIGURE_COLUMNS = 40, 24, 10
_LEAST_TEXT_HEIGHT, _HEIGHT_BETWEEN_PICTURES = 25, 82  # In per cent of a page's.
_NARROWEST_LETTER = 8  # No letter is under an eighth as wide as its line is tall.


class Turn(NamedTuple):
    """A shape, and the place of an entry in each list of figures."""

    shape: str
    figures: tuple[int, ...]


class Recipes:
    """Reads a section's settings, and makes each of its recipes once."""

    def __init__(self, settings: Settings, algorithm: str, quota: Quota) -> None:
        self._settings, self._quota = settings, quota
        self.algorithm = settings.get(
            "algorithm", lambda name: choose(name, ALGORITHMS, "algorithm"), algorithm
        )
        self.sizes: list[Size] = settings.get("sizes", checked_sizes, [])
        # For these figures, one number leaves the columns open, and a pair does not.
        if not {"texts", "outlines"} & settings.values.keys():
            self.sizes = [shortened(size) for size in self.sizes]
        self.figures: dict[str, list[Any]] = {
            key: settings.get(key, partial(self._figures, key), [])
            for key in FIGURES
            if key in settings.values
        }
        self.options = {key: settings.values[key] for key in OPTIONS if key in settings.values}
        for key in self.options.keys() & {"wrap", "invert_mask", "keep_proportions"}:
            if settings.from_plan:  # In a file, "no" in quotes must not pass for true.
                settings.get(key, flag, False)
        self._shapes = settings.get("shapes", _checked_shapes, ["square"])
        self._floors = settings.get("floors", lambda n: whole_number(n, "floors", least=1), 1)
        self._sized_by = "sizes" if self.sizes else next(iter(self.figures), "level")
        self._made: dict[tuple[Size | None, Turn], Recipe] = {}

    def _figures(self, key: str, values: object) -> list[Any]:
        figures = listed(values, key)
        if key in ("outlines", "texts") or not self._settings.from_plan:
            return figures
        built_in = OUTLINES if key == "reveals" else ()
        return [
            name if isinstance(name, str) and name in built_in else self._settings.file(name)
            for name in figures
        ]

    def reserve(self, count: int) -> None:
        """Check so many mazes against the limits, as far as the settings give their size."""
        with self._settings.blaming("count"):
            self._quota.reserve(count)
        if self.sizes:
            # The last maze is the largest. Each of the others is checked with its recipe.
            turns = self.turns()
            self._check_size(spread(self.sizes, count)[-1], turns[(count - 1) % len(turns)])

    def turns(self) -> list[Turn]:
        """Step through the shapes and each list of figures together, until all begin again."""
        lengths = [len(figures) for figures in self.figures.values()]
        period = min(math.lcm(len(self._shapes), *lengths), MOST_MAZES)
        return [
            Turn(self._shapes[place % len(self._shapes)], tuple(place % n for n in lengths))
            for place in range(period)
        ]

    def size_for(self, width: int, turn: Turn, slot_height: int = 100) -> Size:
        """Return the size that stands for so many columns of plain squares."""
        if "texts" in self.figures:
            # Words span the page, so the fewer their letters, the taller they are.
            extents = map(_lines_and_letters, self.figures["texts"])
            tallest = max(100 * lines // letters for lines, letters in extents)
            height = min(max(tallest, _LEAST_TEXT_HEIGHT), 100)
            return usual_size(_TEXT_COLUMNS + width // 2, turn.shape, height=height)
        if "reveals" in self.figures:
            width = _REVEAL_COLUMNS + width // 2
        elif self.figures:
            width += _MORE_FIGURE_COLUMNS
        floors = self._floors
        # Floors share the page, one above the other, and from four on in several columns.
        columns = math.isqrt(floors)
        # Pictures stand above and below a maze, and leave it less of the page's height.
        height = (
            _HEIGHT_BETWEEN_PICTURES if self._settings.get("start_picture", bool, False) else 100
        )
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
        if "texts" in arguments and (font := self._settings.font()):
            arguments["texts"]["font"] = font
        arguments |= {key: {key: value} for key, value in self.options.items()}
        if size is not None:  # Before a recipe allocates its cells.
            self._check_size(size, turn)
        try:
            recipe = self._recipe(size, list(arguments.values()))
        except (MazeError, OSError) as error:
            with self._settings.blaming(self._culprit(size, arguments, str(error))):
                raise
        with self._settings.blaming(self._sized_by):
            self._quota.check(recipe.grid)
        return recipe

    def _check_size(self, size: Size, turn: Turn) -> None:
        has_columns = shape_named(turn.shape).page_proportions()[1]
        if "texts" in self.figures and isinstance(size, int) and has_columns:
            # The size gives only the rows, so check the fewest columns that the text could need.
            place = turn.figures[[*self.figures].index("texts")]
            lines, letters = _lines_and_letters(self.figures["texts"][place])
            size = size, max(1, size * letters // (lines * _NARROWEST_LETTER))
        with self._settings.blaming(self._sized_by):
            self._quota.check(Grid.of_size(size, turn.shape))
        if self._floors > 1:
            with self._settings.blaming("floors"):
                self._quota.check(Grid.of_size(size, turn.shape, floors=self._floors))

    def _recipe(self, size: Size | None, parts: list[dict[str, Any]]) -> Recipe:
        return make_recipe(size, self.algorithm, **ChainMap(*parts))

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


def _lines_and_letters(text: object) -> tuple[int, int]:
    """Count a text's lines, and the letters of the longest."""
    lines = str(text).split("\n")
    return len(lines), max(1, *map(len, lines))


def _checked_shapes(shapes: object) -> list[str]:
    return [choose(shape, SHAPES, "shape") for shape in listed(shapes, "shapes")]
