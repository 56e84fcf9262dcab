"""The corridor style, judged by its pixels."""

import io

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageSequence
from scipy import ndimage

import mazewalk as mw
from mazewalk.drawing.framing import frame_of
from mazewalk.model.maze import layout_of
from mazewalk.shapes.table import SHAPES
from tests.drawing.sampling import sampled

WHITE, RED = (255, 255, 255), (255, 0, 0)
STYLE = mw.Style(
    corridors=True, cell_size=32, route_color="red", start_color="white", goal_color="white"
)


def pixels(maze, style=STYLE, format="png", **options):
    file = io.BytesIO()
    mw.draw(maze, file, format=format, style=style, **options)
    return np.asarray(Image.open(file).convert("RGB"))


def places(maze, cells):
    grid = layout_of(maze).grid
    centres = grid.geometry.centres(np.array([grid.number(cell) for cell in cells]))
    x, y = frame_of(maze, STYLE).to_pixels(centres).astype(int).T
    return y, x


@pytest.mark.parametrize("seed", sampled(range(3), 0))
@pytest.mark.parametrize("shape", SHAPES)
def test_paths_join_just_the_cells_that_passages_join(shape, seed):
    maze = mw.generate(8, "bond", p=0.42, shape=shape, seed=seed)
    maze = maze.with_endpoints((3, 3), [(4, 4)])  # Away from the rim, so that it stays closed.
    areas, _ = ndimage.label((pixels(maze) == WHITE).all(axis=2))
    # A bend may miss the very centre of a long cell, so look at the nearest white pixel.
    areas = areas[tuple(ndimage.distance_transform_edt(areas == 0, return_indices=True)[1])]
    pieces = [
        set(areas[places(maze, piece)]) for piece in nx.connected_components(maze.to_networkx())
    ]
    assert all(len(piece) == 1 for piece in pieces)
    assert len(set.union(*pieces) - {0, areas[0, 0]}) == len(pieces)


@pytest.mark.parametrize(
    "options", [*({"shape": shape} for shape in SHAPES), {"algorithm": "tiles-b"}]
)
def test_the_route_is_one_line_that_keeps_to_the_paths(options):
    maze = mw.generate(9, seed=1, **options)
    style = mw.Style(corridors=True, cell_size=32, route_color="red", goal_color="red")
    route = (pixels(maze, style, route=mw.solve(maze)) == RED).all(axis=2)
    assert ndimage.label(route)[1] == 1
    assert (pixels(maze)[route] == WHITE).all()
    assert route[places(maze, maze.goals)].all()


def test_a_tunnel_is_cut_off_from_the_bridge_over_it():
    maze = mw.generate(9, weave=1, seed=2)
    picture = pixels(maze)
    for crossing in maze.crossings:
        (y,), (x,) = places(maze, [crossing])
        upright = maze.neighbors(crossing)[0][1] == crossing[1]
        level, down = picture[y, x - 16 : x + 16], picture[y - 16 : y + 16, x]
        along, across = (down, level) if upright else (level, down)
        assert (along == WHITE).all()
        assert ndimage.label(across.max(axis=1) < 60)[1] == 2


def test_a_wrong_answer_is_drawn_too():
    picture = pixels(mw.generate(5, seed=1), route=[(0, 1), (2, 2), (4, 3)])
    assert tuple(picture[places(mw.generate(5, seed=1), [(2, 2)])][0]) == RED


def test_shading_stays_on_the_paths():
    maze = mw.generate(7, shape="hex", seed=1).with_endpoints((3, 3), [(4, 4)])
    plain, shaded = pixels(maze), pixels(maze, reachable=True)
    changed = (plain != shaded).any(axis=2)
    assert changed[places(maze, set(maze.cells()) - {maze.start, *maze.goals})].all()
    assert not changed[(plain == plain[places(maze, [(0, 0)])[0] - 19, 56]).all(axis=2)].any()


def test_an_animation_floods_the_paths(tmp_path):
    maze = mw.generate(4, "kruskal", seed=1)
    mw.draw(maze, tmp_path / "maze.gif", style=STYLE)
    with Image.open(tmp_path / "maze.gif") as gif:
        frames = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]
    y, x = places(maze, mw.solve(maze)[1:-1])
    assert (frames[0][y, x] == WHITE).all()
    assert (frames[-1][y, x] != WHITE).any(axis=1).all()
    assert (frames[-1][y + 15, x + 15] == frames[0][y + 15, x + 15]).all()


def test_a_long_animation_gets_cells_that_corridors_fit_in():
    maze = mw.generate((1, 300), seed=1, goals=[(0, 1)])
    assert pixels(maze, mw.Style(corridors=True), format="gif").shape[1] >= 5 * 300


def test_limits():
    with pytest.raises(mw.MazeError, match="100,000 cells for corridors"):
        pixels(mw.generate(317), mw.Style(corridors=True))
    with pytest.raises(mw.MazeError, match="at least 5"):
        pixels(mw.generate(5), mw.Style(corridors=True, cell_size=4))
    with pytest.raises(mw.MazeError, match="True or False"):
        mw.Style(corridors="yes")
