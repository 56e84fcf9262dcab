"""What holds for every row of the table of shapes, with Shapely as the judge of geometry."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest
import shapely

import mazewalk as mw
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import layout_of
from mazewalk.model.outline import outer_sides
from mazewalk.shapes.table import SHAPES, shape_named
from tests.mazes import assert_legal, fewest_steps

every_shape = pytest.mark.parametrize("shape", SHAPES)


def size_for(shape, rows=9, cols=11):
    return shape_named(shape).size_of(rows, cols)


def polygons(maze):
    grid = layout_of(maze).grid
    outlines = (grid.geometry.outlines(np.array([grid.number(cell)])) for cell in maze.cells())
    shapes = (shapely.Polygon(outline.flattened(1e-4).points).buffer(0) for outline in outlines)
    return dict(zip(maze.cells(), shapes, strict=True))


@every_shape
def test_cells_are_neighbours_just_where_they_share_a_side(shape):
    maze = mw.generate(size_for(shape, 6, 7), "bond", p=1, shape=shape)
    cells = polygons(maze)
    grown = {cell: polygon.buffer(0.001) for cell, polygon in cells.items()}
    for one, other in combinations(cells, 2):
        shared = grown[one].intersection(cells[other].exterior).length
        assert (shared > 0.1) == (other in maze.neighbors(one))
        assert cells[one].intersection(cells[other]).area < 0.001


@every_shape
def test_each_door_lies_between_its_two_cells_and_faces_out(shape):
    maze = mw.generate(size_for(shape, 6, 7), shape=shape)
    grid, cells = layout_of(maze).grid, polygons(maze)
    for cell, polygon in cells.items():
        number = np.array([grid.number(cell)])
        assert polygon.contains(shapely.Point(grid.geometry.centres(number)[0]))
        assert (
            shapely.box(*np.cumsum(np.reshape(grid.tiling.box, (2, 2)), 0).flat)
            .buffer(0.001)
            .contains(polygon)
        )
        for side, beyond in enumerate(grid.beside(*cell)):
            (door,), (outward,) = grid.geometry.doors(number, side)
            if beyond:
                assert polygon.contains(shapely.Point(door - 0.05 * outward))
                assert cells[beyond].contains(shapely.Point(door + 0.05 * outward))


@every_shape
def test_the_kernels_tables_agree_with_the_shapes_neighbours(shape):
    grid = Grid.of_size(size_for(shape), shape)
    allowed = grid.allowed_sides()
    for cell in mw.Maze(Layout(grid, allowed, "walls")).cells():
        for side, beyond in enumerate(grid.beside(*cell)):
            assert allowed[grid.number(cell)] >> side & 1 == (beyond is not None)
            if beyond:
                numbers = np.array([grid.number(cell)], np.int32)
                grid.lattice.step_all(numbers.data, side)
                assert grid.cell(int(numbers[0])) == beyond


@every_shape
def test_a_shape_generates_solves_is_checked_stored_and_drawn(shape, tmp_path, cli):
    maze = mw.generate(size_for(shape), "kruskal", shape=shape, seed=3)
    assert nx.is_tree(maze.to_networkx())
    route = mw.solve(maze, "astar")
    assert_legal(maze, route)
    assert route.steps == fewest_steps(maze)
    assert mw.check(maze, route.moves).shortest
    assert mw.loads(mw.dumps(maze)) == maze
    assert "S" in cli("draw", "-", "--solution", input=mw.dumps(maze)).stdout
    for suffix in "svg", "png", "pdf", "html":
        mw.draw(maze, tmp_path / f"maze.{suffix}", route=route)
        assert (tmp_path / f"maze.{suffix}").stat().st_size > 1000
    assert [made.shape for made in mw.book(tmp_path / "book.pdf", 2, shapes=shape)] == [shape] * 2


def test_a_bay_faces_the_outside_and_a_hole_does_not():
    mask = [[1, 1, 1, 1, 1, 1], [1, 0, 1, 0, 0, 1], [1, 1, 1, 1, 0, 1]]
    layout = layout_of(mw.generate(None, mask=mask))
    cells = np.array([layout.grid.number(cell) for cell in [(1, 0), (1, 2), (0, 3)]])
    assert outer_sides(layout, cells).tolist() == [0b1000, 0b0010, 0b0101]


def test_a_route_round_rings_has_no_sharp_bend_outside_the_centre():
    maze = mw.generate(8, shape="polar", seed=2)
    row, col = np.asarray(mw.solve(maze))[2:].T
    points = layout_of(maze).grid.tiling.own_route(row, col).flattened(0.001).points @ [1, 1j]
    steps = np.diff(points)
    steps = steps[abs(steps) > 1e-6]
    assert abs(np.angle(steps[1:] / steps[:-1], deg=True)).max() < 35
