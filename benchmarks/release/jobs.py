"""Jobs that every release can do. As a program, it times each job that its input names."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PIL import Image

import mazewalk as mw

Job = tuple[str, Callable[[], object]]

GENERATORS = """kruskal backtracker prim wilson aldous-broder hunt-and-kill growing-tree eller
sidewinder binary-tree division directed bond site tiles-a tiles-b cave dungeon"""


def generating() -> Iterator[Job]:
    yield "`kruskal`, 3162x3162", partial(mw.generate, 3162, "kruskal", seed=1)
    for name in GENERATORS.split():
        yield f"`{name}`, 1000x1000", partial(mw.generate, 1000, name, seed=1)
    for name in ("backtracker", "kruskal", "prim"):
        yield f"`{name}`, hex", partial(mw.generate, 1000, name, seed=1, shape="hex")
    for name in ("backtracker", "prim", "hunt-and-kill", "wilson"):
        yield f"`{name}`, 3162x3162", partial(mw.generate, 3162, name, seed=1)
    yield "Small mazes", lambda: [mw.solve(mw.generate(16, seed=seed)) for seed in range(1000)]


def solving(maze: mw.Maze) -> Iterator[Job]:
    def solve_tiles(tiles: np.ndarray) -> np.ndarray:
        return np.asarray(mw.solve(mw.Maze.from_tiles(tiles)))

    blocks = np.random.default_rng(2).random((1999, 1999)) < 0.25
    blocks[:3, :3] = blocks[-3:, -3:] = False
    yield "Solving tiles", partial(solve_tiles, maze.as_tiles(False).to_numpy("tiles"))
    yield "Solving 25 % blocks", partial(solve_tiles, blocks)
    for method in ("bfs", "astar", "dfs"):
        yield f"`{method}`", partial(mw.solve, maze, method)
    yield "`analyze`", partial(mw.analyze, maze)


def drawing(maze: mw.Maze) -> Iterator[Job]:
    yield "PNG", partial(mw.draw, maze, "maze.png")
    yield "A heat map", partial(mw.draw, maze, "heat.png", heatmap=True)
    yield "SVG", partial(mw.draw, maze, "maze.svg")
    yield "A book", partial(mw.book, "book.pdf", 100, seed=1)


def studying() -> Iterator[Job]:
    yield "A data set", lambda: list(mw.dataset(16, 30_000, seed=1, workers=1))
    for workers in (1, 2):
        trials = partial(mw.experiment, [20], [0.8], trials=10**6, seed=1, workers=workers)
        yield f"Trials, `workers={workers}`", trials
    yield "An exact value", partial(mw.exact_solvability, 11, 0.8)


def reading(maze: mw.Maze) -> Iterator[Job]:
    mw.save(mw.generate(2000, "tiles-b", seed=1), "course.txt")
    mw.save(maze.as_tiles(), "pixels.png", format="pixels")
    mw.draw(mw.generate(200, "kruskal", seed=1), "drawn.png")
    with Image.open("drawn.png") as drawn:
        drawn.convert("RGB").resize((2300, 2300), Image.Resampling.LANCZOS).save("drawn.jpg")
    for name in ("course.txt", "pixels.png", "drawn.jpg"):
        yield f"Loading {name}", partial(mw.load, name)


def main() -> None:
    maze = mw.generate(1000, "kruskal", seed=1)
    jobs = dict([*generating(), *solving(maze), *drawing(maze), *studying(), *reading(maze)])
    print(*jobs, sep="\t", flush=True)
    for line in sys.stdin:
        began = time.perf_counter()
        jobs[line.rstrip("\n")]()
        print(time.perf_counter() - began, flush=True)


if __name__ == "__main__":
    main()
