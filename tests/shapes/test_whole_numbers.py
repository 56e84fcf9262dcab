import numpy as np
import pytest

from mazewalk.model.grid import Grid
from mazewalk.shapes.shape import PARTS
from mazewalk.shapes.table import SHAPES
from mazewalk.shapes.whole_numbers import rough_length, times_sine

ANGLES = np.arange(-720, 721, dtype=np.int64)


@pytest.mark.parametrize("factor", [1000, -(10**6)])
def test_a_sine_is_right_to_a_unit(factor):
    assert times_sine(factor, ANGLES, 90) == pytest.approx(
        factor * np.sin(np.radians(ANGLES)), abs=1.1
    )


def test_a_rough_length_is_within_four_percent_however_long():
    x, y = (1e15 * np.array([np.cos(np.radians(ANGLES)), np.sin(np.radians(ANGLES))])).astype(
        np.int64
    )
    assert rough_length(x, y) / 1e15 == pytest.approx(1, abs=0.0401)


@pytest.mark.parametrize("shape", SHAPES)
def test_whole_centres_lie_about_where_the_cells_are_drawn(shape):
    tiling = Grid.of_size(9, shape).tiling
    cells = [(row, col) for row in range(tiling.rows) for col in range(tiling.row_length(row))]
    row, col = np.array(cells, np.int64).T
    left, top, width, height = tiling.box
    drawn = np.array(tiling.centre(row, col)) - [[left + width / 2], [top + height / 2]]
    assert np.array(tiling.whole_centre(row, col)) / PARTS == pytest.approx(drawn, abs=0.23)
    assert np.array(tiling.whole_size) / PARTS == pytest.approx([width, height], rel=0.003)
