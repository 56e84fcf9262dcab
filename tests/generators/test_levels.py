"""What games need: rooms, a closed rim and wide corridors."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import mazewalk as mw
from tests.mazes import seeds

sizes = st.tuples(st.integers(9, 40), st.integers(9, 40))
widths = st.integers(1, 4)


def floor_of(maze):
    return maze.to_numpy("tiles") == 0


def assert_a_square_gets_everywhere(maze, width):
    floor, square = floor_of(maze), np.ones((width, width))
    places = np.lib.stride_tricks.sliding_window_view(floor, square.shape).all(axis=(2, 3))
    assert ndimage.label(places)[1] == 1
    assert (ndimage.binary_opening(floor, square) == floor).all()
    assert floor[maze.start]
    assert floor[maze.goals[0]]


@pytest.mark.parametrize("algorithm", ["cave", "dungeon"])
@given(size=sizes, width=widths, closed=st.booleans(), seed=seeds, data=st.data())
def test_caves_and_dungeons_are_wide_enough_and_closed(algorithm, size, width, closed, seed, data):
    cell = st.none() | st.tuples(*(st.integers(int(closed), side - 1 - closed) for side in size))
    ends = {"start": data.draw(cell), "goals": data.draw(cell)}
    maze = mw.generate(size, algorithm, corridor_width=width, closed=closed, seed=seed, **ends)
    assert_a_square_gets_everywhere(maze, width)
    floor = floor_of(maze)
    assert (floor.sum() == floor[1:-1, 1:-1].sum()) == closed


@given(sizes, st.integers(2, 4), seeds)
def test_wide_corridors_form_a_maze_without_loops(size, width, seed):
    maze = mw.generate(size, "tiles-b", corridor_width=width, seed=seed)
    assert_a_square_gets_everywhere(maze, width)
    assert ndimage.label(~np.pad(floor_of(maze), 1))[1] == 1  # Every wall touches the rim.


def test_at_a_size_that_fits_them_all_walls_are_one_tile_thick():
    walls = mw.generate((15, 19), "tiles-b", corridor_width=3, seed=1).to_numpy("tiles")
    assert not ndimage.binary_erosion(walls, np.ones((2, 2))).any()


@given(sizes, widths, st.integers(8, 20), seeds)
def test_rooms_are_open_and_apart_and_their_doors_seal_them(size, width, room, seed):
    maze = mw.generate(size, "dungeon", corridor_width=width, room=room, seed=seed)
    floor, claimed = floor_of(maze), np.zeros(size, bool)
    for each in maze.rooms:
        inside = np.zeros(size, bool)
        inside[each.top : each.top + each.rows, each.left : each.left + each.cols] = True
        assert floor[inside].sum() == each.rows * each.cols
        assert width <= min(each.rows, each.cols) <= max(each.rows, each.cols) <= room
        around = ndimage.binary_dilation(inside) & ~inside
        assert list(each.doors) == list(map(tuple, np.argwhere(around & floor).tolist()))
        assert each.doors
        claimed |= inside
    assert ndimage.label(claimed)[1] == len(maze.rooms) > 0


def test_rooms_survive_json_and_other_mazes_have_none(tmp_path):
    for size in 1, (2, 9), 30:
        mw.save(maze := mw.generate(size, "dungeon", seed=1), path := tmp_path / "level.json")
        assert mw.load(path).rooms == maze.rooms != ()
    assert mw.generate(30, "cave").rooms == mw.generate(5).rooms == ()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 2, "closed": True}, "at least 3x3 tiles for a closed rim"),
        ({"size": 4, "corridor_width": 3}, "at least 5x5"),
        ({"size": 6, "corridor_width": 3, "algorithm": "tiles-b"}, "at least 7x7"),
        ({"corridor_width": 5}, "room of at least 10"),
        ({"corridor_width": 0}, "at least 1"),
        ({"closed": "yes"}, "True or False"),
        ({"closed": True, "start": (0, 3)}, "on the rim"),
        ({"closed": True, "endpoints": "rim"}, "rim that is closed"),
        ({"algorithm": "prim", "corridor_width": 2}, "belongs to tiles-b, cave, dungeon"),
    ],
)
def test_what_cannot_work_is_refused(options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.generate(**{"size": 20, "algorithm": "dungeon", **options})
