"""Generators beside SciPy, labmaze and plain C, and beside each other."""

import ctypes
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import labmaze
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import minimum_spanning_tree

import mazewalk as mw
from benchmarks.harness import Row, agree, duration, faster, side_by_side, slower
from mazewalk.generators.table import ALGORITHMS

SIDE = 1000


def generating(algorithm: str, shape: str = "square", side: int = SIDE) -> Callable[[], object]:
    return lambda: mw.generate(side, algorithm, seed=1, shape=shape)


def scipy_tree() -> csr_array:
    """Draw a weight for each inner wall, and return the minimum spanning tree."""
    cells = np.arange(SIDE * SIDE, dtype=np.int32).reshape(SIDE, SIDE)
    near = np.concatenate([cells[:, :-1].ravel(), cells[:-1].ravel()])
    far = np.concatenate([cells[:, 1:].ravel(), cells[1:].ravel()])
    weights = 1 + np.random.default_rng(1).random(len(near))
    return minimum_spanning_tree(csr_array((weights, (near, far)), shape=(cells.size,) * 2))


def labmaze_maze() -> labmaze.RandomMaze:
    """Make a backtracker maze: no rooms, no extra connections, no dead ends removed."""
    tiles = 2 * SIDE + 1
    return labmaze.RandomMaze(
        tiles, tiles, retry_count=0, extra_connection_probability=0, simplify=False, random_seed=1
    )


def against_c(side: int) -> Row:
    source = Path(__file__).with_name("textbook_kruskal.c")
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "kruskal.so")
        subprocess.run(["cc", "-O3", "-shared", "-fPIC", source, "-o", library], check=True)
        carve = ctypes.CDLL(str(library)).carve

    def in_c() -> int:
        return carve(side, ctypes.create_string_buffer(side * side))

    agree(in_c() == side * side - 1, "the passages of a spanning tree")
    ours, theirs = side_by_side(generating("kruskal", side=side), in_c, rounds=3)
    return faster(f"`kruskal`, {side}x{side}", ours, "textbook C", theirs, None)


def designed() -> Iterator[Row]:
    def puzzle(side: int) -> Callable[[], object]:
        return lambda: mw.generate(side, "puzzle", level=5, seed=1)

    small, large = side_by_side(puzzle(30), puzzle(95))
    yield Row("`puzzle`, level 5, 30x30", duration(small), "", small * 1000, "ms", at_most=50)
    yield slower("`puzzle`, level 5, 95x95", large, "a tenth of the cells", small, 15)

    hidden, plain = side_by_side(
        lambda: mw.generate(300, reveal="heart", seed=1), generating("backtracker", side=300)
    )
    yield slower("`reveal`, 300x300", hidden, "`backtracker`", plain, None)

    maze = mw.generate(SIDE, seed=1)
    ours, solving = side_by_side(lambda: mw.analyze(maze), lambda: mw.solve(maze), rounds=3)
    yield slower(f"`analyze`, {SIDE}x{SIDE}", ours, "`solve`", solving, None)


def measure() -> Iterator[Row]:
    size = f"{SIDE}x{SIDE}"
    passages = mw.analyze(mw.generate(SIDE, "kruskal", seed=1)).passages
    agree(scipy_tree().nnz == passages, "the passages of a spanning tree")
    ours, theirs = side_by_side(generating("kruskal"), scipy_tree)
    yield faster(f"`kruskal`, {size}", ours, "SciPy's spanning tree", theirs, 12)

    yield from map(against_c, (SIDE, 3162))

    floor = np.count_nonzero(labmaze_maze().entity_layer != "*")
    tiles = mw.generate(SIDE, seed=1).to_numpy("tiles")
    agree(floor == np.count_nonzero(tiles == 0), "the open tiles of a perfect maze")
    ours, theirs = side_by_side(generating("backtracker"), labmaze_maze)
    yield faster(f"`backtracker`, {size}", ours, "labmaze", theirs, 25)

    yield from designed()

    names = [name for name, algorithm in ALGORITHMS.items() if not algorithm.designs_route]
    seconds = dict(zip(names, side_by_side(*map(generating, names)), strict=True))
    baseline = seconds.pop("backtracker")
    for name, ours in seconds.items():
        limit = None if name == "aldous-broder" else 10
        yield slower(f"`{name}`, {size}", ours, "`backtracker`", baseline, limit)

    times = [
        (*side_by_side(generating(name, "hex"), generating(name)), name)
        for name, algorithm in ALGORITHMS.items()
        if algorithm.any_grid and name not in ("aldous-broder", "kruskal", "puzzle")
    ]
    on_hex, on_square, name = max(times, key=lambda entry: entry[0] / entry[1])
    yield slower(f"Hex, the worst generator (`{name}`)", on_hex, "square", on_square, 2)
    on_hex, on_square = side_by_side(generating("kruskal", "hex"), generating("kruskal"))
    yield slower(
        "Hex, `kruskal`, which has a fast path for squares", on_hex, "square", on_square, None
    )
