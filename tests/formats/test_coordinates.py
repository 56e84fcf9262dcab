"""End points in a file's own units, and the radius."""

import numpy as np
import pytest

import mazewalk as mw

MAP = "type octile\nheight 5\nwidth 7\nmap\n.......\n.......\n...@...\n.......\n.......\n"


def test_x_is_the_column_and_y_is_the_row():
    maze = mw.loads(MAP, start_at=(6, 1), goal_at=[(0, 4), (2.5, 0)])
    assert (maze.start, maze.goals) == ((1, 6), ((0, 2), (4, 0)))


@pytest.mark.parametrize("goal_at", [(1, 3), [1, 3], np.array([1.0, 3.0]), np.array([[1, 3]])])
def test_a_goal_in_any_kind_of_sequence(goal_at):
    assert mw.loads(MAP, goal_at=goal_at).goals == ((3, 1),)


def test_a_radius_takes_a_disc_round_each_wall():
    walls = mw.loads(MAP, radius=1).to_numpy("tiles")
    assert np.argwhere(walls).tolist() == [[1, 3], [2, 2], [2, 3], [2, 4], [3, 3]]
    assert mw.loads(MAP, radius=1.5).to_numpy("tiles").sum() == 9
    assert mw.loads(MAP, radius=0) == mw.loads(MAP)


def test_the_end_points_are_found_before_the_walls_grow():
    room = "###...###\n" + "#.......#\n" * 5 + "###...###\n"
    maze = mw.loads(room, radius=1)
    assert (maze.start, maze.goals, mw.solve(maze).steps) == ((0, 4), ((6, 4),), 6)


def test_a_radius_keeps_the_costs():
    maze = mw.loads("12345\n67890\n12345\n11111\n", format="costs", radius=1)
    assert np.isfinite(maze.costs[0, 3])
    assert (maze.costs[1, :3].tolist(), maze.to_numpy("tiles")[1, 3]) == ([6, 7, 8], 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"start_at": (7, 0)}, "start at 7,0 is off the map.* x 0 to 6 and y 0 to 4"),
        ({"goal_at": (0, -0.5)}, "goal at 0,-0.5 is off the map"),
        ({"goal_at": (3, 2)}, r"goal at 3,2 is on a wall, in tile \(2, 3\)"),
        ({"start_at": (2, 1), "radius": 1.5}, "start at 2,1 is 1.414 tiles from a wall"),
        ({"goals": [(2, 4)], "radius": 1}, "goal at 4,2 is 1 tiles from a wall"),
        ({"goals": [(9, 9)], "radius": 1}, "outside"),
        ({"radius": 9}, "no tile is more than 9 tiles from every wall"),
        ({"start_at": (0, 0), "start": (0, 0)}, "either --start or --start-at"),
        ({"goal_at": (0, 0), "goals": [(0, 0)]}, "either --goal or --goal-at"),
        ({"start_at": (float("nan"), 0)}, "two finite numbers"),
        ({"start_at": "12"}, "two finite numbers"),
        ({"goal_at": np.array(3)}, "two finite numbers"),
        ({"goal_at": 3}, "two finite numbers"),
        ({"goal_at": (1, 2, 3)}, "two finite numbers"),
        ({"radius": -1}, "0 or more"),
        ({"radius": float("inf")}, "0 or more"),
        ({"radius": "1"}, "0 or more"),
    ],
)
def test_errors(arguments, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.loads(MAP, **arguments)


def test_files_without_units_or_without_tiles():
    with pytest.raises(mw.MazeError, match="give --start ROW,COL"):
        mw.loads("2\n0 0\n1 0\n", start_at=(0, 0))
    with pytest.raises(mw.MazeError, match="--radius is for tiles"):
        mw.loads(mw.dumps(mw.generate(3, seed=1)), radius=1)
