"""`book`: choosing mazes of rising difficulty, and printing them."""

import itertools
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from mazewalk.api.generating import make_recipe
from mazewalk.books.pages import Pages, Puzzle
from mazewalk.books.papers import PAPERS
from mazewalk.drawing.fonts import fonts_for
from mazewalk.drawing.scene import checked_title
from mazewalk.drawing.style import Style, style_of
from mazewalk.generators.recipe import Recipe
from mazewalk.generators.table import ALGORITHMS
from mazewalk.kernels.core.rng import mix
from mazewalk.model.grid import Grid
from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Size
from mazewalk.shapes.table import SHAPES, shape_named
from mazewalk.solvers.analysis import analyze
from mazewalk.support.checks import choose, whole_number
from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike, replacing
from mazewalk.support.seeds import checked_seed

_MOST_MAZES = 1000
_MOST_A_PAGE = 12
_CANDIDATES = 5  # For each maze that is printed.
_PATIENCE = 500  # Useless mazes in a row, after which a size has no new difficulty to give.


def book(
    path: PathLike,
    count: int = 20,
    *,
    seed: int | None = None,
    sizes: Iterable[Size] | int | None = None,
    shapes: Iterable[str] | str = "square",
    algorithm: str = "backtracker",
    title: str | None = None,
    font: PathLike | None = None,
    paper: str = "a4",
    per_page: int = 1,
    answers: bool | PathLike = True,
    style: Style | str | None = None,
    **options: Any,
) -> list[Maze]:
    """Write a PDF of mazes, each harder than the last by `analyze`, and return them in order.

    The mazes are shared out evenly among `sizes` (by default, from small to large) and `shapes`.
    `paper` is `"a4"` or `"letter"`. `answers` is True for a key at the back, False for none, or the
    path of a separate file. `options` go to `generate`, such as `braid` or `mask`. The same seed
    gives the same bytes, and each page shows the seed.

    >>> import mazewalk as mw
    >>> [maze.shape for maze in mw.book("rings.pdf", 2, shapes="polar")]
    ['polar', 'polar']
    """
    count, seed = _within(count, "count", _MOST_MAZES), checked_seed(seed)
    per_page = _within(per_page, "the number of mazes a page", _MOST_A_PAGE)
    paper = choose(paper.lower() if isinstance(paper, str) else paper, PAPERS, "paper")
    title = checked_title(title) or "Mazes"
    pages = Pages(paper, per_page, style_of(style), title, fonts_for(title, font), seed)
    if pages.style.cell_size is not None or pages.style.margin is not None:
        raise MazeError("the page sets a book's cell size and margin; leave them out of the style")
    if "shape" in options or "size" in options:
        raise MazeError("a book takes sizes and shapes, not size and shape")
    files = _files(path, answers)

    plan = _plan(count, sizes, shapes, algorithm, masked=options.get("mask") is not None)
    for size, shape in plan:
        if size is not None:  # Before a recipe allocates its cells.
            pages.check_fit(Grid.of_size(size, shape))
    recipes = [make_recipe(size, algorithm, shape=shape, **options) for size, shape in plan]
    for recipe in recipes:
        pages.check_fit(recipe.grid)
    with ExitStack() as stack:
        streams = [stack.enter_context(replacing(file)) for file in files]
        puzzles = _choose_puzzles(zip(recipes, plan.values(), strict=True), seed)
        streams[0].write(pages.pdf(puzzles, mazes=True, answers=answers is True))
        for stream in streams[1:]:
            stream.write(pages.pdf(puzzles, mazes=False, answers=True))
    return [puzzle.maze for puzzle in puzzles]


def _within(value: object, what: str, most: int) -> int:
    number = whole_number(value, what, least=1)
    if number > most:
        raise MazeError(f"{what} must be at most {most}, not {number}")
    return number


def _files(path: PathLike, answers: object) -> list[PathLike]:
    if not isinstance(answers, bool | str | os.PathLike):
        raise MazeError(f"answers must be True, False or the path of a PDF, not {answers!r}")
    files = [path] if isinstance(answers, bool) else [path, answers]
    for file in files:
        if Path(file).suffix.lower() != ".pdf":
            raise MazeError(f"cannot write {file}: a book and its answers must end in .pdf")
    if len({Path(file).resolve() for file in files}) < len(files):
        raise MazeError("the answers need a file of their own; by default they go at the back")
    return files


def _plan(
    count: int, sizes: Any, shapes: Any, algorithm: str, masked: bool
) -> Counter[tuple[Size | None, str]]:
    """Count the mazes wanted of each size and shape. Shapes take turns, while sizes run through."""
    shapes = [choose(shape, SHAPES, "shape") for shape in _listed(shapes, "shapes")]
    tiles = ALGORITHMS[choose(algorithm, ALGORITHMS, "algorithm")].kind == "tiles"
    turns = itertools.cycle(shapes)
    if sizes is None and masked:
        return Counter((None, shape) for shape in itertools.islice(turns, count))
    if sizes is None:
        # A long book needs larger mazes, to have enough different difficulties.
        widths = _spread(list(range(8, 31 + count // 25)), count)
        pairs = zip(widths, turns, strict=False)
        return Counter((_usual_size(width, shape, tiles), shape) for width, shape in pairs)
    if isinstance(sizes, tuple):
        raise MazeError(
            f"sizes must be a list: [{sizes!r}] for one size, {list(sizes)} for several"
        )
    grids = [Grid.of_size(size) for size in _listed(sizes, "sizes")]
    grids.sort(key=lambda grid: grid.count)
    ordered = [grid.rows if grid.rows == grid.cols else (grid.rows, grid.cols) for grid in grids]
    return Counter(zip(_spread(ordered, count), turns, strict=False))


def _listed(values: Any, what: str) -> list[Any]:
    listed = [values] if isinstance(values, str) or not isinstance(values, Iterable) else [*values]
    if not listed:
        raise MazeError(f"{what} is empty; give at least one, or leave it out")
    return listed


def _spread(values: list[Any], count: int) -> list[Any]:
    """Take `count` values evenly from first to last; a single one from the middle."""
    if count == 1:
        return [values[len(values) // 2]]
    if count < len(values):
        return [values[place * (len(values) - 1) // (count - 1)] for place in range(count)]
    return [values[place * len(values) // count] for place in range(count)]


def _usual_size(width: int, shape: str, tiles: bool) -> Size:
    rows, cols = ((width * share + 50) // 100 for share in shape_named(shape).page_proportions())
    if tiles:  # Walls take up every other tile.
        return 2 * rows - 1, 2 * cols - 1
    return shape_named(shape).size_of(rows, cols)


def _choose_puzzles(orders: Iterable[tuple[Recipe, int]], seed: int) -> list[Puzzle]:
    """Pick typical mazes of each recipe, no two of the same difficulty, and sort them by it.

    A size that runs out of difficulties hands the rest of its share to the next of its shape.
    """
    seeds = (mix(seed, index) for index in itertools.count())
    chosen: dict[float, Maze] = {}
    owed: Counter[str] = Counter()
    for recipe, share in orders:
        wanted = share + owed[recipe.grid.shape]
        pool = sorted(_candidates(recipe, wanted, seeds, chosen).items())
        found = min(wanted, len(pool))
        chosen.update(pool[(2 * place + 1) * len(pool) // (2 * found)] for place in range(found))
        owed[recipe.grid.shape] = wanted - found
    if owed.total():
        kind = "mazes that have a path and differ in difficulty"
        advice = "use a larger --size, a smaller --count, or another algorithm or -p"
        raise MazeError(
            f"found only {len(chosen)} of {len(chosen) + owed.total()} {kind}; {advice}"
        )
    return [Puzzle(chosen[difficulty], difficulty) for difficulty in sorted(chosen)]


def _candidates(
    recipe: Recipe, wanted: int, seeds: Iterator[int], taken: dict[float, Maze]
) -> dict[float, Maze]:
    """Try for at least `wanted` solvable mazes, by difficulties that are not taken yet."""
    found: dict[float, Maze] = {}
    tried = useless = 0
    while (len(found) < wanted or tried < _CANDIDATES * wanted) and useless < _PATIENCE:
        maze = recipe.make(next(seeds))
        difficulty = analyze(maze).difficulty
        tried += 1
        useless += 1
        if difficulty is not None and difficulty not in taken and difficulty not in found:
            found[difficulty], useless = maze, 0
    return found
