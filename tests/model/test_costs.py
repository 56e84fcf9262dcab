import io
import pickle

import numpy as np
import pytest
from PIL import Image

import mazewalk as mw
from mazewalk.model.maze import layout_of
from tests.mazes import SHAPES


def test_zero_below_zero_and_infinity_are_walls():
    maze = mw.Maze.from_costs([[1, 0, 2], [-1, np.inf, 0.5]])
    assert list(maze.cells()) == [(0, 0), (0, 2), (1, 2)]
    assert maze.costs.tolist() == [[1, np.inf, 2], [np.inf, np.inf, 0.5]]
    assert mw.Maze.from_costs(maze.costs) == maze


def test_equal_costs_make_equal_mazes_whatever_their_type():
    kinds = np.uint8, np.int64, np.float16, np.float64, ">f8"
    assert len({mw.Maze.from_costs(np.array([[1, 9], [0, 3]], kind)) for kind in kinds}) == 1
    assert mw.Maze.from_costs([[1, 1]]) != mw.Maze.from_tiles([[0, 0]])


@pytest.mark.parametrize(
    "making", [*({"shape": shape} for shape in SHAPES), {"floors": 2}, {"weave": 1}]
)
@pytest.mark.parametrize("scale", [1, 300, 0.1])
def test_costs_survive_json_and_pickles(making, scale):
    plain = mw.generate(6, seed=1, **making)
    given = np.random.default_rng(1).integers(1, 10, layout_of(plain).grid.dimensions) * scale
    maze = plain.with_costs(given)
    assert all(maze.costs[cell] == given[cell] for cell in maze.cells())
    assert mw.loads(mw.dumps(maze)) == pickle.loads(pickle.dumps(maze)) == maze
    assert (plain.costs, maze.with_costs(None), maze.seed) == (None, plain, 1)


@pytest.mark.parametrize(
    ("costs", "message"),
    [
        ([[1, np.nan], [1, 1]], r"cell \(0, 1\) is nan"),
        ([[1, 1], [0, 1]], r"above 0, but cell \(1, 0\) is 0"),
        ([[1, 1], [1, np.inf]], "finite"),
        ([[1, 1, 1], [1, 1, 1]], "costs are 2x3, but the maze is 2x2"),
        ([1, 1], "2 dimensions"),
        ([[1, 1e308], [1, 1]], "overflow"),
        (np.ma.masked_equal([[1, 9999], [1, 1]], 9999), r"costs.filled\(0\)"),
        ([["1", "1"], ["1", "1"]], "must hold numbers"),
    ],
)
def test_bad_costs_are_refused(costs, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.generate(2).with_costs(costs)


def test_a_conversion_does_not_drop_costs():
    with pytest.raises(mw.MazeError, match=r"with_costs\(None\)"):
        mw.generate(2).with_costs(np.ones((2, 2))).as_tiles()


def test_dearer_cells_are_drawn_darker(cli):
    maze = mw.Maze.from_costs([[1, 1, 2, 4, 9, 1]])
    file = io.BytesIO()
    mw.draw(maze, file, format="png", style=mw.Style(cell_size=20, margin=0, wall_width=1))
    greys = np.asarray(Image.open(file).convert("L"))[10, 30:100:20].tolist()
    assert 255 == greys[0] > greys[1] > greys[2] > greys[3]
    assert "2 4 9 G" in cli("draw", "-", input=mw.dumps(maze)).stdout


def test_wide_corridors_keep_walls_one_tile_thick():
    tiles = mw.Maze.from_passages([[0, 0]]).as_tiles(corridor_width=3)
    assert tiles.to_numpy("tiles").tolist() == [
        [1] * 9,
        *[[1, 0, 0, 0, 1, 0, 0, 0, 1]] * 3,
        [1] * 9,
    ]
    assert (tiles.start, tiles.goals) == ((2, 2), ((2, 6),))


def test_a_large_maze_is_copied_in_pieces_to_the_same_result(monkeypatch):
    given = np.random.default_rng(1).integers(0, 4, (3, 11)).T / 2
    monkeypatch.setattr("mazewalk.support.blocks.BLOCK_BYTES", 7)
    maze = mw.Maze.from_costs(given)
    assert (maze.costs == np.where(given, given, np.inf)).all()
    assert (maze.to_numpy("tiles") == (given == 0)).all()
