"""Outlines, text and silhouettes."""

import importlib.util
import json
import pickle
import warnings
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from scipy import ndimage

import mazewalk as mw
from mazewalk.api.generating import make_recipe
from mazewalk.generators.figures import fitted
from mazewalk.generators.outlines import OUTLINES, outline_figure
from mazewalk.generators.recipe import Recipe
from mazewalk.model.grid import Grid
from mazewalk.shapes.table import SHAPES
from tests.mazes import seeds

THIN_FONT = Path(importlib.util.find_spec("reportlab").origin).parent / "fonts/VeraIt.ttf"


def cells_of(maze):
    covered = np.zeros((maze.rows, maze.cols), bool)
    covered[tuple(np.transpose(list(maze.cells())))] = True
    return covered


def on_the_rim(maze, cell):
    """Whether a square has a side to the outside, as against a hole."""
    outside = ~ndimage.binary_fill_holes(np.pad(cells_of(maze), 1))
    return ndimage.binary_dilation(outside)[cell[0] + 1, cell[1] + 1]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("outline", OUTLINES)
def test_an_outline_holds_a_spanning_tree_on_every_shape(outline, shape):
    for size in 4, 12:
        maze = mw.generate(size, "kruskal", outline=outline, shape=shape, seed=1)
        assert nx.is_tree(maze.to_networkx())
    assert list(mw.solve(maze)) == nx.shortest_path(maze.to_networkx(), maze.start, maze.goals[0])


@pytest.mark.parametrize("size", [40, 41, (40, 70)])
@pytest.mark.parametrize(
    ("outline", "area"),
    [("circle", 0.785), ("triangle", 0.5), ("hexagon", 0.75), ("diamond", 0.5)],
)
def test_an_outline_has_its_own_share_of_its_box_and_is_symmetric(outline, area, size):
    covered = cells_of(mw.generate(size, outline=outline))
    height = 40 + (size == 41)
    slant = 0.866 if outline in ("triangle", "hexagon") else 1
    box = height**2 / slant if size == (40, 70) else height**2 * slant
    assert covered.sum() / box == pytest.approx(area, abs=0.035)
    assert (covered == covered[:, ::-1]).all()


def test_a_heart_has_two_lobes_and_a_star_two_legs():
    heart, star = (cells_of(mw.generate(30, outline=name)) for name in ("heart", "star"))
    runs = [ndimage.label(row)[1] for row in (heart[2], heart[26], star[3], star[26])]
    assert runs == [2, 1, 1, 2]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_circle_covers_the_cells_that_are_drawn_within_it(shape):
    grid = Grid.of_size(24, shape)
    covered = fitted(np.pad(outline_figure("circle"), 256), grid).ravel()
    cells = np.array([grid.number(cell) for cell in mw.generate(24, shape=shape).cells()])
    left, top, width, height = grid.tiling.box
    middle = left + width / 2, top + height / 2
    beyond = np.hypot(*(grid.geometry.centres(cells) - middle).T) - min(width, height) / 3
    if grid.tiling.disc:  # There the circle itself is fitted, whatever its margins.
        beyond -= width / 6
    assert covered[cells[beyond < -0.4]].all()
    assert not covered[cells[beyond > 0.4]].any()


@pytest.mark.parametrize("figure", [*({"outline": name} for name in OUTLINES), {"text": "OBO"}])
def test_end_points_are_on_the_rim_and_far_apart(figure):
    maze = mw.generate(24, **figure)
    assert on_the_rim(maze, maze.start)
    assert on_the_rim(maze, maze.goals[0])
    assert np.hypot(*np.subtract(maze.start, maze.goals[0])) > 0.75 * maze.cols


def test_the_end_point_that_is_not_given_goes_far_from_the_other():
    assert mw.generate(21, outline="diamond", start=(10, 19)).goals[0][1] == 1
    assert mw.generate(21, outline="diamond", goals=[(1, 10)]).start[0] == 19


@pytest.mark.parametrize("font", [None, THIN_FONT])
def test_letters_keep_their_holes_and_are_joined_by_thin_bridges(font):
    maze = mw.generate(24, text="HOB", font=font, seed=1)
    covered = cells_of(maze)
    assert nx.is_tree(maze.to_networkx())
    assert (maze.rows, maze.start[1] < 20, maze.goals[0][1] > maze.cols - 20) == (24, True, True)
    assert ndimage.label(~np.pad(covered, 1))[1] == 1 + 3
    assert ndimage.label(ndimage.binary_opening(covered, np.ones((2, 2))))[1] == 3


@pytest.mark.parametrize("shape", SHAPES)
def test_text_fits_a_given_grid_of_any_shape(shape):
    size = 20 if shape == "polar" else (30, 50)
    maze = mw.generate(size, "prim", text="Hi\nyou", shape=shape, seed=1)
    assert nx.is_tree(maze.to_networkx())
    assert maze.cols == mw.generate(size, shape=shape).cols


@given(st.tuples(st.integers(1, 12), st.integers(1, 12)), seeds)
def test_pieces_are_joined_or_the_largest_is_kept(size, seed):
    mask = np.random.default_rng(seed).random(size) < 0.4
    mask[0, 0] = True
    labels, _ = ndimage.label(mask)
    largest = cells_of(mw.generate(None, mask=mask, pieces="largest"))
    assert (largest == (labels == np.bincount(labels[mask]).argmax())).all()
    joined = mw.generate(None, mask=mask, pieces="join")
    assert cells_of(joined)[mask].all()
    assert nx.is_tree(joined.to_networkx())


def test_bridges_cross_the_narrowest_gaps():
    mask = np.zeros((12, 12), bool)
    mask[:, :2] = mask[:3, 8:] = mask[5:, 5:] = True
    assert cells_of(mw.generate(None, mask=mask, pieces="join")).sum() == mask.sum() + 2 + 3


@pytest.fixture
def silhouette(tmp_path):
    """A dark bar, four times as wide as high, in a corner of a white page."""
    page = Image.new("L", (300, 300), 255)
    ImageDraw.Draw(page).rectangle((20, 30, 179, 69), 0)
    page.save(path := tmp_path / "bar.png")
    return path


def test_a_silhouette_can_keep_its_proportions(silhouette):
    with warnings.catch_warnings(action="error"):
        maze = mw.generate(24, mask=silhouette, invert_mask=True, keep_proportions=True)
    assert set(maze.cells()) == {(row, col) for row in range(9, 15) for col in range(24)}
    assert maze == mw.generate(24, mask=np.ones((1, 4)), keep_proportions=True, seed=maze.seed)


def test_a_maze_round_the_figure_is_pointed_out(silhouette, cli):
    with pytest.warns(UserWarning, match="round the figure.*add --invert-mask"):
        mw.generate(24, mask=silhouette)
    assert "round the figure" in cli("generate", "24", "--mask", str(silhouette)).stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"outline": "cat"}, "unknown outline 'cat'; choose from circle"),
        ({"outline": "star", "text": "A"}, "an outline or text, not both"),
        ({"outline": "star", "size": 2}, "too small for a star"),
        ({"outline": "star", "size": None}, "give a size"),
        ({"outline": "star", "algorithm": "eller"}, "cannot take a mask, an outline or text"),
        ({"outline": "star", "start": (0, 0)}, "left out"),
        ({"wrap": True, "endpoints": "rim"}, "no rim"),
        ({"text": " "}, "a word or a few"),
        ({"text": 7}, "a word or a few"),
        ({"text": "A" * 201}, "limit is 200"),
        ({"text": "MISSISSIPPI", "size": (20, 20)}, "too small for letters"),
        ({"text": "A", "font": "no-such.ttf"}, "was not found"),
        ({"text": "A", "font": __file__}, "not a font"),
        ({"text": "Ж", "font": THIN_FONT}, r"has no 'Ж' \(U\+0416\)"),
        ({"font": THIN_FONT}, "needs text"),
        ({"pieces": "join"}, "needs --mask"),
        ({"mask": np.eye(20), "pieces": "all"}, "choose from join, largest"),
        ({"mask": np.eye(20)}, "20 separate pieces.*--pieces join"),
        ({"mask": np.zeros((5, 5)), "keep_proportions": True}, "leaves no cell"),
    ],
)
def test_what_cannot_work_is_refused(options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.generate(**{"size": 20, **options})


@pytest.mark.parametrize(
    "options",
    [
        {"text": "A", "floors": 2},
        {"outline": "star", "shape": "polar", "endpoints": "random"},
        {"outline": "heart", "algorithm": "puzzle", "level": 5, "weave": 0.4},
        {"reveal": "heart", "shape": "hex"},
        {"algorithm": "dungeon", "closed": True, "corridor_width": 2},
    ],
)
def test_a_recipe_can_be_stored_as_json(options):
    recipe = make_recipe(12, **options)
    assert Recipe.of_arguments(json.loads(json.dumps(recipe.arguments()))) == recipe
    assert pickle.loads(pickle.dumps(recipe)).make(1) == recipe.make(1)


def test_stored_arguments_name_newer_options_only_where_they_are_used():
    names = "size algorithm room shape wrap mask braid endpoints start goals"
    assert list(make_recipe(12, "dungeon").arguments()) == names.split()
