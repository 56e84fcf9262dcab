"""A book for sale, and objects. The targets are seconds, as nothing else does the same job."""

import importlib.util
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import mazewalk as mw
from benchmarks.harness import Row, best_time, duration

FOUR_SHAPES = ["square", "hex", "triangle", "polar"]
BOOKS = {
    "square": ("easy,medium,hard", ["square"]),
    ", ".join(FOUR_SHAPES): ("easy,medium,hard", FOUR_SHAPES),
    "five levels, six shapes": ("1,2,3,4,5", [*FOUR_SHAPES, "cairo", "organic"]),
}


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        book = partial(mw.book, folder / "book.pdf", 160, seed=1, paper="6x9", print_ready=True)
        for kinds, (levels, shapes) in BOOKS.items():
            seconds = best_time(partial(book, levels=levels, shapes=shapes), 2)
            work = f"A print-ready book of 160 puzzles: {kinds}"
            yield Row(work, duration(seconds), "", seconds, "s", at_most=10)

        if not importlib.util.find_spec("manifold3d"):
            yield Row("Objects", "", "the solids extra: not installed", None, "")
            return
        for shape, suffixes in [("square", "stl 3mf glb dxf"), ("hex", "stl 3mf")]:
            maze = mw.generate(100, shape=shape, seed=1)
            for suffix in suffixes.split():
                seconds = best_time(partial(mw.draw, maze, folder / f"maze.{suffix}"), 2)
                work = f"100x100 {shape} cells to {suffix.upper()}"
                yield Row(work, duration(seconds), "", seconds, "s", at_most=5)
