import random

import numpy as np
import pytest
from PIL import Image

import mazewalk as mw
from mazewalk.api.drawing import draw
from mazewalk.drawing.style import THEMES, Style
from tests.vision.sampling import sampled


def with_random_ends(maze, rng):
    cells = list(maze.cells())
    return maze.with_endpoints(rng.choice(cells), rng.choices(cells, k=rng.choice([1, 1, 3])))


def drawn(maze, path, rng, **style):
    route = mw.solve(maze) if rng.random() < 0.6 else None
    draw(maze, path, route=route, style=Style(rng.choice(list(THEMES)), **style))
    return path


def without_label(path):
    Image.open(path).convert("RGB").save(path)
    return path


@pytest.mark.parametrize("rows", [1, 2, 3, 8, 31])
@pytest.mark.parametrize("cols", [1, 2, 5, 90])
def test_thin_walls_read_back(tmp_path, rows, cols):
    rng = random.Random(100 * rows + cols)
    for algorithm, options in [("backtracker", {}), *(("bond", {"p": p}) for p in (0, 0.6, 1))]:
        maze = with_random_ends(mw.generate((rows, cols), algorithm, seed=1, **options), rng)
        assert mw.load(drawn(maze, tmp_path / "maze.png", rng)) == maze


@pytest.mark.parametrize(("cell_size", "wall_width"), [(6, 1), (12, 6), (25, 10), (60, 1)])
@pytest.mark.parametrize("margin", [0, 30])
def test_other_sizes_read_back(tmp_path, cell_size, wall_width, margin):
    rng = random.Random(cell_size)
    maze = with_random_ends(mw.generate((9, 7), seed=3), rng)
    style = {"cell_size": cell_size, "wall_width": wall_width, "margin": margin}
    assert mw.load(drawn(maze, tmp_path / "maze.png", rng, **style)) == maze


@pytest.mark.parametrize("seed", range(8))
def test_the_pixels_are_enough(tmp_path, seed):
    rng = random.Random(seed)
    maze = with_random_ends(mw.generate((rng.randint(4, 20), rng.randint(4, 20)), seed=seed), rng)
    assert mw.load(without_label(drawn(maze, tmp_path / "maze.png", rng))) == maze


def test_a_title_is_no_wall(tmp_path):
    maze = mw.generate(6, seed=1)
    draw(maze, path := tmp_path / "maze.png", title="A title that is wider than the little maze")
    assert mw.load(path) == maze
    assert mw.load(without_label(path)) == maze


@pytest.mark.parametrize("size", [6, 15])
def test_a_masked_maze_keeps_its_passages(tmp_path, size):
    disc = np.hypot(*np.indices((size, size)) - (size - 1) / 2) <= size / 2
    maze = mw.generate(size, mask=disc, seed=1)
    assert mw.load(drawn(maze, tmp_path / "maze.png", random.Random(size))) == maze


@pytest.mark.parametrize("algorithm", ["site", "cave", "dungeon"])
@pytest.mark.parametrize("margin", [0, None])
def test_tiles_read_back(tmp_path, algorithm, margin):
    for seed in range(4):
        rng = random.Random(seed)
        maze = with_random_ends(mw.generate((12, 17), algorithm, seed=seed), rng)
        assert mw.load(drawn(maze, tmp_path / "maze.png", rng, margin=margin)) == maze


OTHER_KINDS = [
    {"wrap": True},
    {"algorithm": "directed", "p": 0.9},
    {"shape": "hex"},
    {"shape": "triangle"},
    {"shape": "polar"},
]


@pytest.mark.parametrize("options", OTHER_KINDS)
def test_other_kinds_are_refused(tmp_path, options):
    path = drawn(mw.generate(4, seed=1, **options), tmp_path / "maze.png", random.Random(4))
    with pytest.raises(mw.MazeFormatError, match="this is a drawing of"):
        mw.load(path)


@pytest.mark.parametrize("options", sampled(OTHER_KINDS))
@pytest.mark.parametrize("size", sampled([4, 12]))
def test_other_kinds_are_refused_without_their_label(tmp_path, options, size):
    path = drawn(mw.generate(size, seed=1, **options), tmp_path / "maze.png", random.Random(size))
    with pytest.raises(mw.MazeFormatError):
        mw.load(without_label(path))


@pytest.mark.parametrize("size", [(1, 2), (1, 22), (28, 1), (4, 9)])
def test_heat_maps_read_back(tmp_path, size):
    maze = mw.generate(size, seed=1)
    draw(maze, path := tmp_path / "maze.png", heatmap=True)
    assert mw.load(path) == maze


@pytest.mark.parametrize(("rows", "cols"), sampled([(1, 5), (7, 7), (8, 5)]))
def test_the_size_of_an_empty_room_is_not_guessed(tmp_path, rows, cols):
    draw(mw.generate((rows, cols), "bond", p=1, seed=1), path := tmp_path / "maze.png")
    with pytest.raises(mw.MazeFormatError):
        mw.load(without_label(path))


@pytest.mark.parametrize("size", [(2, 2), (1, 3), (2, 3), (3, 3), (6, 5)])
@pytest.mark.parametrize("p", [1, 0.7])
@pytest.mark.parametrize("theme", THEMES)
def test_shaded_tiles_read_back(tmp_path, size, p, theme):
    maze = mw.generate(size, "site", p=p, seed=3)
    draw(maze, path := tmp_path / "maze.png", heatmap=True, style=Style(theme))
    assert mw.load(path) == maze
