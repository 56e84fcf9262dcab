"""Mazes as they come from plots, viewers and image editors."""

import io
from contextlib import suppress
from itertools import pairwise

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageDraw, ImageOps

import mazewalk as mw
from tests.vision.painter import Look, encoded, paint_walls
from tests.vision.sampling import sampled


def exported(figure):
    figure.savefig(stream := io.BytesIO(), format="png", bbox_inches="tight")
    return stream.getvalue()


def tiles_of(data):
    return mw.loads(data).to_numpy("tiles").tolist()


@pytest.mark.parametrize("side", sampled([5, 17, 20, 22]))
def test_a_plot_s_frame_is_not_the_outer_wall(side):
    maze, axes = mw.generate(side, seed=side), Figure().subplots()
    for row, col in np.argwhere(maze.to_numpy("tiles")):
        if (row + col) % 2:
            axes.plot([col // 2, (col + 1) // 2], [row // 2, (row + 1) // 2], "k")
    axes.set(title="A maze", aspect="equal")
    axes.invert_yaxis()
    assert mw.loads(exported(axes.figure)) == maze


@pytest.mark.parametrize("colours", sampled(["viridis", "binary", "gray"]))
@pytest.mark.parametrize("frame", ["on", "off"])
def test_an_array_shown_by_matplotlib(colours, frame):
    tiles, axes = mw.generate((15, 17), seed=1).to_numpy("tiles"), Figure().subplots()
    tiles[0, 1] = tiles[-1, -2] = 0
    axes.imshow(tiles, cmap=colours)
    axes.set_title("A maze")
    axes.axis(frame)
    assert tiles_of(exported(axes.figure)) == tiles.tolist()


@pytest.mark.parametrize("quality", sampled([85, None]))
@pytest.mark.parametrize(
    ("floor", "wall", "page"),
    sampled(
        [
            ("white", "black", "#202124"),
            ("white", "#2060c0", "#202124"),
            ("black", "white", "white"),
        ]
    ),
)
def test_a_maze_in_a_viewer_s_window(tmp_path, cli, floor, wall, page, quality):
    maze = mw.generate((14, 18), seed=2)
    image = paint_walls(maze, Look(12, 2, (5, 5, 5, 5), floor, wall)).finished()
    image = ImageOps.expand(ImageOps.expand(image, (31, 50, 64, 9), page), (0, 30, 0, 0), "#dee1e6")
    ImageDraw.Draw(image).text((9, 9), "maze.png", "black")
    data = encoded(image, "JPEG", quality=quality) if quality else encoded(image)
    assert mw.loads(data) == maze
    (source := tmp_path / "window.png").write_bytes(data)
    cli("solve", source, "-o", solved := tmp_path / "solved.png")
    change = np.abs(np.asarray(Image.open(solved), int) - np.asarray(Image.open(source)))
    centres = change.max(axis=2)[92::12, 43::12]
    assert {(row, col) for row, col in np.argwhere(centres > 60)} == set(mw.solve(maze))


@pytest.mark.parametrize(
    ("side", "look", "page"),
    [
        (8, Look(10, 2, (0, 0, 0, 0), "#fffbe6", "navy"), "#202124"),
        (21, Look(16, 5, (0, 0, 0, 0), "#111", "lime"), "#f0f0f0"),
    ],
)
def test_the_page_s_colour_is_not_the_walls(side, look, page):
    maze = mw.generate(side, seed=5)
    image = ImageOps.expand(paint_walls(maze, look).finished(), (40, 70, 25, 33), page)
    assert mw.loads(encoded(image, "JPEG", quality=90)) == maze


@pytest.mark.parametrize(("times", "method"), [(2, "NEAREST"), (3, "NEAREST"), (10, "BICUBIC")])
@pytest.mark.parametrize("side", [4, 7, 20])
def test_an_enlarged_maze_of_pixels(side, times, method):
    tiles = mw.generate(side, seed=3).to_numpy("tiles")
    image = Image.fromarray(255 - 255 * tiles)
    image = image.resize((times * len(tiles),) * 2, Image.Resampling[method])
    assert tiles_of(encoded(image)) == tiles.tolist()


@pytest.mark.slow
def test_a_blurred_maze_is_not_read_with_its_floor_as_the_walls():
    read = 0
    for seed in range(6):
        maze = mw.generate(10, seed=seed)
        tiles = maze.to_numpy("tiles")
        tiles[1, 0] = tiles[-2, -1] = 0
        pixels = np.repeat(255 - 255 * tiles[..., None], 3, axis=2)
        for one, other in pairwise(mw.solve(maze)):
            (top, bottom), (left, right) = map(sorted, zip(one, other, strict=True))
            pixels[2 * top + 1 : 2 * bottom + 2, 2 * left + 1 : 2 * right + 2] = 255, 0, 0
        image = Image.fromarray(pixels).resize((336, 336), Image.Resampling.BICUBIC)
        with suppress(mw.MazeFormatError):
            assert tiles_of(encoded(image, "JPEG", quality=75)) == tiles.tolist()
            read += 1
    assert read >= 2
