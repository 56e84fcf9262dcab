"""Walls thickened by a radius, against SciPy's exact distances."""

import numpy as np
import pytest
from scipy.ndimage import distance_transform_edt

import mazewalk as mw
from mazewalk.formats.inflation import inflated, wall_distance
from mazewalk.model.maze import layout_of


def walls_after(walls, radius, tile_length=1):
    layout = inflated(layout_of(mw.Maze.from_tiles(walls)), radius, tile_length)
    return np.frombuffer(layout.solids(), bool).reshape(np.shape(walls))


def test_the_tiles_kept_are_those_farther_than_the_radius():
    rng = np.random.default_rng(1)
    for _ in range(400):
        walls = rng.random(rng.integers(1, 40, 2)) < rng.choice([0.002, 0.02, 0.2])
        cell = tuple(rng.integers(walls.shape).tolist())
        walls.flat[rng.integers(walls.size)] = True
        distances = distance_transform_edt(~walls)
        radius = float(rng.choice([rng.integers(12), rng.random() * 8, rng.random() * 60]))
        assert (walls_after(walls, radius) == (distances <= radius)).all()
        layout = layout_of(mw.Maze.from_tiles(walls))
        assert wall_distance(layout, cell) == pytest.approx(distances[cell])


@pytest.mark.parametrize("radius", [253, 254, 255, 256, 299.5])
def test_a_radius_of_hundreds_of_tiles(radius):
    walls = np.zeros((300, 310), bool)
    walls[2, 5] = True
    assert (walls_after(walls, radius) == (distance_transform_edt(~walls) <= radius)).all()


def test_a_tile_at_exactly_the_radius_goes_though_floats_would_keep_it():
    assert walls_after([[1, 0, 0, 0, 0]], 0.15, 0.05).tolist() == [[1, 1, 1, 1, 0]]


def test_the_edge_of_the_map_is_no_wall():
    assert not walls_after(np.zeros((3, 4)), 1e300).any()
