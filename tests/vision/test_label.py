"""The label in our PNG files settles sizes and end points, but never overrules the pixels."""

import sys
from contextlib import suppress

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

import mazewalk as mw
from tests.mutation import damaged_bytes
from tests.vision.painter import encoded


def test_a_damaged_label_gives_the_same_walls_or_an_error(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    maze = mw.generate(4, seed=1)
    mw.draw(maze, path := tmp_path / "maze.png")
    drawing = Image.open(path)
    read = []
    for text in damaged_bytes(drawing.info["Maze"].encode(), 30):
        (label := PngInfo()).add_text("Maze", text.decode("latin-1"))
        with suppress(mw.MazeFormatError):
            read.append(mw.loads(encoded(drawing, pnginfo=label)).to_numpy("tiles"))
    assert len(read) >= 10
    assert all(np.array_equal(tiles, maze.to_numpy("tiles")) for tiles in read)


@pytest.mark.slow
def test_a_label_of_over_a_megabyte_reads_back(tmp_path):
    goals = [(0, col) for col in range(100_000, 220_000)]
    maze = mw.Maze.from_tiles(np.zeros((1, 220_000), bool), start=(0, 0), goals=goals)
    mw.save(maze, path := tmp_path / "maze.png", format="pixels")
    assert mw.load(path) == maze
