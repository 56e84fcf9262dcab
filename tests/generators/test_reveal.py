import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import mazewalk as mw
from mazewalk.api.generating import make_recipe
from mazewalk.shapes.table import SHAPES
from tests.mazes import masked_grids, seeds

SIDE = 40
Y, X = (np.mgrid[:SIDE, :SIDE] + 0.5) / SIDE * 2 - 1
PICTURES = {
    "disc": X**2 + Y**2 < 0.55,
    "box": (abs(X) < 0.6) & (abs(Y) < 0.6),
    "ring": abs(np.hypot(X, Y) - 0.6) < 0.25,
    "off-centre": (X - 0.4) ** 2 + (Y + 0.4) ** 2 < 0.25,
    "two discs": (abs(X) - 0.5) ** 2 + Y**2 < 0.17,
}


def overlap(maze, picture):
    route, cells = set(mw.solve(maze)), set(map(tuple, np.argwhere(picture).tolist()))
    return len(route & cells) / len(route | cells)


@pytest.mark.parametrize("name", PICTURES)
def test_the_route_draws_the_picture(name):
    for seed in range(10 if mw.COMPILED else 1):
        assert overlap(mw.generate(SIDE, reveal=PICTURES[name], seed=seed), PICTURES[name]) >= 0.8


@pytest.mark.parametrize("shape", SHAPES)
def test_on_every_shape(shape):
    recipe = make_recipe(20 if shape == "polar" else (36, 44), shape=shape, reveal="heart")
    picture = np.frombuffer(recipe.picture, bool).reshape(recipe.grid.dimensions)
    assert overlap(recipe.make(1), picture) >= 0.8


@pytest.mark.skipif(not mw.COMPILED, reason="takes a minute uncompiled")
@pytest.mark.parametrize("name", ["disc", "ring", "off-centre", "two discs"])
def test_on_a_small_grid_of_triangles(name):
    recipe = make_recipe(20, shape="triangle", reveal=PICTURES[name].repeat(2, 0).repeat(2, 1))
    picture = np.frombuffer(recipe.picture, bool).reshape(20, 20)
    for seed in range(5):
        maze = recipe.make(seed)
        assert overlap(maze, picture) >= 0.8
        assert nx.is_tree(maze.to_networkx())


@given(masked_grids(), st.sampled_from(["backtracker", "kruskal", "wilson"]), seeds)
def test_any_picture_gives_a_spanning_tree(grid, algorithm, seed):
    whole = mw.generate(**grid)
    cells = list(whole.cells())
    if len(cells) > 1:
        picture = np.random.default_rng(seed).random((whole.rows, whole.cols)) < 0.6
        picture[cells[seed % len(cells)]] = True
        tree = mw.generate(algorithm=algorithm, reveal=picture, seed=seed, **grid).to_networkx()
        assert nx.is_tree(tree)
        assert set(tree) == set(cells)


@pytest.mark.skipif(not mw.COMPILED, reason="takes a minute uncompiled")
@pytest.mark.parametrize("algorithm", ["backtracker", "prim"])
@pytest.mark.parametrize("name", ["disc", "box"])
def test_the_walls_look_alike_on_the_picture_off_it_and_along_its_edge(name, algorithm):
    picture = PICTURES[name]
    mazes = [mw.generate(SIDE, algorithm, reveal=picture, seed=seed) for seed in range(10)]
    passages = np.array([maze.to_numpy() for maze in mazes])
    dead_ends, straights, junctions = [1, 2, 4, 8], [5, 10], [7, 11, 13, 14, 15]
    for kind in dead_ends, straights, junctions:
        found = np.isin(passages, kind)
        assert found[:, picture].mean() == pytest.approx(found[:, ~picture].mean(), abs=0.055)
    # Half of all walls are open. A route that only filled the picture would leave none here.
    edge = picture[:, :-1] != picture[:, 1:]
    assert (passages[:, :, :-1] >> 1 & 1)[:, edge].mean() > 0.25


@pytest.mark.parametrize("light_on_dark", [False, True])
def test_the_figure_of_a_file_is_what_differs_from_its_border(tmp_path, light_on_dark):
    disc = PICTURES["disc"]
    Image.fromarray(disc == light_on_dark).resize((400, 400)).save(png := tmp_path / "disc.png")
    symbols = np.where(disc == light_on_dark, ".", "#")
    (text := tmp_path / "disc.txt").write_text("\n".join(map("".join, symbols)))
    for picture in png, text, disc.repeat(3, 0).repeat(3, 1):
        assert make_recipe(SIDE, reveal=picture).picture == disc.tobytes()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"braid": 0.2}, "short cuts"),
        ({"weave": 0.2}, "short cuts"),
        ({"floors": 2}, "one floor"),
        ({"endpoints": "farthest"}, "stray"),
        ({"algorithm": "puzzle"}, "cannot reveal.*these can: backtracker"),
        ({"algorithm": "cave"}, "cannot reveal"),
        ({"goals": [(0, 1), (0, 2)]}, "one goal"),
        ({"reveal": np.zeros((9, 9))}, "covers no cell"),
        ({"reveal": "hart"}, "no file, nor one of the outlines circle"),
        ({"reveal": [1, 0]}, "2 dimensions"),
    ],
)
def test_what_cannot_work_is_refused(options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.generate(12, **{"reveal": "heart", **options})
