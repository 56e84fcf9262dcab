"""Pictures that invite a wrong reading get the right one, or an error."""

import io
from itertools import pairwise

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageDraw, ImageOps

import mazewalk as mw
from tests.vision.painter import Look, encoded, paint_tiles, paint_walls
from tests.vision.sampling import sampled

NO_MARGIN = (0, 0, 0, 0)


def read_right(data, maze):
    """Say whether a picture is read or refused. A wrong reading fails the test."""
    try:
        found = mw.loads(data)
    except mw.MazeFormatError:
        return False
    assert found.to_numpy("tiles").tolist() == maze.to_numpy("tiles").tolist()
    return True


def without_label(maze, path):
    mw.draw(maze, path, route=mw.solve(maze))
    return encoded(Image.open(path).convert("RGB"))


def plotted(maze, axis="on"):
    axes = Figure().subplots()
    axes.imshow(maze.to_numpy("tiles"), cmap="binary", interpolation="nearest")
    axes.axis(axis)
    axes.figure.savefig(stream := io.BytesIO(), format="png")
    return stream.getvalue()


@pytest.mark.parametrize(("rows", "cols"), sampled([(4, 19), (16, 19), (15, 9), (6, 6)]))
def test_a_plots_frame_is_no_border_of_tiles(rows, cols):
    maze = mw.generate((rows, cols), "kruskal", seed=1).as_tiles(border=False)
    found = mw.loads(plotted(maze))
    assert found.kind == "tiles"
    assert np.array_equal(found.to_numpy("tiles"), maze.to_numpy("tiles"))


@pytest.mark.parametrize(("rows", "cols"), sampled([(10, 7), (6, 17), (14, 5), (20, 14)]))
def test_the_page_round_tiles_without_a_border_is_no_floor(rows, cols):
    maze = mw.generate((rows, cols), "prim", seed=1).as_tiles(border=False)
    with pytest.raises(mw.MazeFormatError):
        mw.loads(plotted(maze, "off"))


@pytest.mark.parametrize("seed", sampled(range(40), 5))
def test_small_mazes_are_not_read_inside_out(seed):
    maze = mw.generate((3, 5), seed=seed)
    lines = paint_walls(maze, Look(30, 3, NO_MARGIN), gaps=False).finished()
    assert read_right(encoded(lines), maze)
    tiles = paint_tiles(maze.as_tiles(), Look(11, 0, (40, 20, 5, 30), "#101828", "#e8e8a0"))
    assert read_right(encoded(tiles.finished()), maze)


@pytest.mark.parametrize("seed", sampled(range(4)))
def test_a_sliver_of_margin_is_no_rim(seed):
    maze = mw.generate((9, 19), "binary-tree", seed=seed)
    picture = paint_walls(maze, Look(33, 21, (1, 1, 1, 1)), gaps=False).finished()
    for left, top in ((0, 0), (0, 1), (1, 0), (1, 1)):
        box = left, top, picture.width - 1 + left, picture.height - 1 + top
        assert read_right(encoded(picture.crop(box)), maze)


@pytest.mark.parametrize(("count", "least"), sampled([(1, 1), (20, 6)]))
def test_one_winding_corridor_keeps_its_size(tmp_path, count, least):
    right = 0
    for seed in range(count):
        maze = mw.generate((4 + seed % 5, 14), "cave" if seed % 2 else "dungeon", seed=seed)
        right += read_right(without_label(maze, tmp_path / "maze.png"), maze)
    assert right >= least


@pytest.mark.slow
def test_a_solid_edge_row_is_not_lost(tmp_path):
    mazes = [mw.generate((6, 7), "dungeon", seed=339), mw.generate((6, 5), "dungeon", seed=347)]
    assert sum(read_right(without_label(maze, tmp_path / "a.png"), maze) for maze in mazes) >= 1


@pytest.mark.parametrize(("size", "p", "seed"), sampled([((1, 5), 0, 58), ((7, 2), 0.9, 326)]))
def test_bare_lines_do_not_double_the_size(tmp_path, size, p, seed):
    maze = mw.generate(size, "bond", p=p, seed=seed)
    with pytest.raises(mw.MazeFormatError):
        mw.loads(without_label(maze, tmp_path / "maze.png"))


@pytest.mark.parametrize("seed", range(3))
def test_ticks_on_the_border_are_no_tiles(seed):
    maze = mw.generate((20, 5), seed=seed).as_tiles()
    canvas = paint_tiles(maze, Look(9, 0, (20, 20, 20, 20)))
    canvas.route(list(mw.solve(maze)), "red", 0.35)
    for row in range(0, 41, 5):
        canvas.line((row + 0.5, -0.4), (row + 0.5, 0), 1, "black")
    for col in (0, 10):
        canvas.line((41, col + 0.5), (41.4, col + 0.5), 1, "black")
    found = mw.loads(encoded(canvas.finished()))
    assert found.to_numpy("tiles").tolist() == maze.to_numpy("tiles").tolist()


@pytest.mark.parametrize("seed", sampled(range(40), 5))
def test_a_tiny_jpeg_of_lines_is_not_one_pixel_a_tile(seed):
    maze = mw.generate(4, seed=seed)
    image = paint_walls(maze, Look(8, 1, NO_MARGIN), gaps=False).finished()
    assert read_right(encoded(image, "JPEG", quality=60), maze)


@pytest.mark.parametrize(("count", "least"), sampled([(3, 2), (12, 10)]))
def test_walls_on_a_mat_are_not_swapped_with_the_floor(count, least):
    right = 0
    for seed in range(count):
        maze = mw.generate(5, seed=seed)
        image = paint_walls(maze, Look(50, 16, (10,) * 4, "black", "white"), gaps=False).finished()
        right += read_right(encoded(ImageOps.expand(image, 40, "white")), maze)
    assert right >= least


@pytest.mark.parametrize("seed", sampled(range(12), 3))
def test_a_route_smeared_over_a_small_tile_does_not_open_it(seed):
    maze = mw.generate((10, 12), seed=seed)
    tiles = Image.fromarray(255 * maze.to_numpy("tiles"))
    image = ImageOps.colorize(tiles, "white", "#2060c0")
    for step in pairwise(mw.solve(maze)):
        ImageDraw.Draw(image).line([(2 * col + 1, 2 * row + 1) for row, col in step], "red")
    image = image.resize((100, 84), Image.Resampling.BICUBIC)
    assert read_right(encoded(image, "JPEG", quality=75), maze)


def test_a_mark_in_the_walls_hue_is_no_wall():
    canvas = paint_walls(
        mw.generate(8, seed=1), Look(40, 1, NO_MARGIN, "wheat", "navy"), gaps=False
    )
    canvas.line((7, 0), (8, 1), 0, "#0000b0")
    with pytest.raises(mw.MazeFormatError, match="may be a mark or a wall"):
        mw.loads(encoded(canvas.finished()))


def test_faint_marks_get_a_request_for_the_end_points():
    maze = mw.Maze.from_tiles(mw.generate(6, seed=1).to_numpy("tiles"))
    canvas = paint_tiles(maze, Look(10, 0, NO_MARGIN, "wheat", "navy"))
    canvas.line((1, 11), (2, 12), 0, "#a0e6a0")
    canvas.line((11, 1), (12, 2), 0, "#ffa0c0")
    with pytest.raises(mw.MazeFormatError, match="give --start and --goal"):
        mw.loads(encoded(canvas.finished()))
