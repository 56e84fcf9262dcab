"""Animations, read back frame by frame."""

import re

import numpy as np
import pytest
from PIL import Image, ImageSequence

import mazewalk as mw
from mazewalk.api.drawing import draw
from mazewalk.api.generating import make_recipe
from mazewalk.drawing.animation import gif as animation
from mazewalk.drawing.animation.gif import write_carving_animation
from mazewalk.drawing.animation.states import Carving, Searching
from mazewalk.drawing.framing import frame_of
from mazewalk.drawing.playback import shades_of
from mazewalk.drawing.style import THEMES, Style, palette_of, rgb
from mazewalk.generators.table import ALGORITHMS
from mazewalk.generators.tracing import trace_carving
from mazewalk.solvers.table import METHODS
from mazewalk.solvers.tracing import trace_search
from tests.drawing.sampling import sampled

SMALL = Style(cell_size=12)
# A dead end lies to the east, and the goal is reached from the south.
FORK = mw.Maze.from_passages([[6, 8, 4], [3, 10, 9]])
GRIDS = {
    "hex": {"size": 4, "shape": "hex"},
    "triangle": {"size": (3, 6), "shape": "triangle"},
    "polar": {"size": 3, "shape": "polar"},
    "masked": {"size": None, "mask": np.pad(np.zeros((1, 1)), 2, constant_values=1)},
    "wrapped": {"size": 4, "wrap": True},
    "one cell": {"size": 1},
}
RECIPES = {name: make_recipe(7, name) for name in ALGORITHMS}
RECIPES |= {name: make_recipe(algorithm="kruskal", braid=0.5, **GRIDS[name]) for name in GRIDS}


@pytest.fixture
def gif(tmp_path):
    return tmp_path / "maze.gif"


def frames_of(path):
    with Image.open(path) as image:
        return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


def has_color(frame, color):
    return (frame == rgb(color)).all(axis=-1).any()


@pytest.mark.parametrize("name", RECIPES)
def test_the_steps_of_a_carving_add_up_to_the_maze(name):
    for seed in range(5):
        trace = trace_carving(RECIPES[name], seed)
        assert Carving(trace).after(trace.steps).maze == RECIPES[name].make(seed)


@pytest.mark.parametrize("name", sampled(RECIPES, "binary-tree", "tiles-b", "polar", "one cell"))
def test_a_carving_ends_on_the_picture_of_the_maze(name, gif):
    write_carving_animation(RECIPES[name], 3, gif, style=SMALL)
    draw(RECIPES[name].make(3), gif.with_suffix(".png"), style=SMALL)
    frames, (still,) = frames_of(gif), frames_of(gif.with_suffix(".png"))
    assert np.abs(frames[-1].astype(int) - still).max() < 40  # Smooth edges have fewer shades.
    assert len(frames) > (1 if name == "one cell" else 5)


@pytest.mark.parametrize("theme", THEMES)
def test_each_step_of_a_short_search_is_a_frame_in_exact_colours(theme, gif):
    style = Style(theme, cell_size=40)
    draw(FORK, gif, method="dfs", style=style)
    palette = palette_of(style)
    names = dict(zip(map(rgb, [palette.background, *shades_of(palette)]), ".adf", strict=True))
    corners = np.array([(col + 0.15, row + 0.15) for row, col in FORK.cells()])
    x, y = frame_of(FORK, style).to_pixels(corners).astype(int).T
    story = ["".join(names[tuple(color)] for color in frame[y, x]) for frame in frames_of(gif)]
    assert " ".join(story) == "...... a..... aa.... ad.... ad.a.. ad.aa. ad.aaa"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", sampled(["prim", "tiles-b", "hex", "triangle", "polar"], "hex"))
def test_every_search_ends_on_its_route(method, name, gif):
    draw(RECIPES[name].make(1), gif, method=method, style=Style(cell_size=16))
    first, *_, last = frames_of(gif)
    assert [has_color(frame, THEMES["light"].route) for frame in (first, last)] == [False, True]


@pytest.mark.parametrize("method", ["dfs", "tremaux", "wall-follower"])
def test_the_trailing_line_becomes_the_route(method):
    maze = mw.generate(9, seed=2, braid=0.6)
    trace = trace_search(maze, method)
    assert Searching(maze, trace).after(trace.steps).line == list(mw.solve(maze, method))


@pytest.mark.parametrize("tiles", [[[0, 0, 1, 0]], [[1, 0]]])
def test_a_search_without_a_route_ends_on_what_it_reached(tiles, gif):
    draw(mw.Maze.from_tiles(tiles), gif, method="dfs")
    last, light = frames_of(gif)[-1], THEMES["light"]
    assert not has_color(last, light.route)
    assert has_color(last, shades_of(light).done) == (tiles[0][0] == 0)


def test_a_method_that_cannot_start_is_an_error(gif):
    with pytest.raises(mw.UndecidedError, match="one-way"):
        draw(RECIPES["directed"].make(1), gif, method="tremaux")


@pytest.mark.slow
def test_a_long_search_loops_in_a_few_seconds(gif):
    draw(mw.generate(61, "cave", seed=1), gif, style=Style(cell_size=3))
    with Image.open(gif) as image:
        assert image.info["loop"] == 0
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(image)]
    assert 80 < len(durations) <= animation.MAX_FRAMES + 2
    assert 5000 < sum(durations) < 15_000


def test_too_many_pixels_are_refused_with_a_cell_size_that_fits(gif, monkeypatch):
    monkeypatch.setattr(animation, "MAX_PIXELS", 10_000)
    with pytest.raises(mw.MazeError, match="--cell-size") as refusal:
        draw(FORK, gif, style=Style(cell_size=200))
    assert not gif.exists()
    fits = int(re.search(r"of (\d+) or less", str(refusal.value))[1])
    draw(FORK, gif, style=Style(cell_size=fits))
    assert 9000 < frames_of(gif)[0][..., 0].size <= 10_000


@pytest.mark.parametrize(
    ("size", "cause"), [(600, "too many for an animation"), ((1, 40_000), "65,535 a side")]
)
def test_too_large_a_maze_is_refused_before_it_is_carved(size, cause, gif, monkeypatch):
    monkeypatch.delattr(animation, "trace_carving")
    with pytest.raises(mw.MazeError, match=f"{cause}.*smaller maze"):
        write_carving_animation(make_recipe(size), 1, gif)
    assert not gif.exists()
