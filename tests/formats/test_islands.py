"""Tiles with open floor all round look like a maze in which 1 is the floor, but must open."""

import numpy as np
import pytest

import mazewalk as mw

BLOCK = np.pad(np.ones((6, 7)), 1)
WALLED = np.pad(mw.generate(4, seed=1).to_numpy("tiles"), 1)


@pytest.mark.parametrize("format", ["tiles", "csv"])
@pytest.mark.parametrize(
    ("tiles", "start", "goal"),
    [(BLOCK, None, None), (BLOCK, (0, 2), (7, 6)), (WALLED, None, None), (WALLED, (2, 2), (8, 8))],
)
@pytest.mark.filterwarnings("ignore:.*--wall 0")
def test_a_stored_island_opens(tiles, start, goal, format):
    maze = mw.Maze.from_tiles(tiles, start=start, goals=goal)
    assert mw.loads(mw.dumps(maze, format=format)) == maze
