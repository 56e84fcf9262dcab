import math
from collections import Counter
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given

import mazewalk as mw
from mazewalk.model.grid import Grid
from mazewalk.shapes.polar import MAX_RINGS, ring_length
from mazewalk.shapes.table import SHAPES
from tests.mazes import grid_of, grids


def open_graph(size, **options):
    return mw.generate(size, "bond", p=1, **options).to_networkx()


def touching(centres, distance):
    pairs = combinations(centres, 2)
    return {(a, b) for a, b in pairs if math.isclose(math.dist(centres[a], centres[b]), distance)}


def edges(graph):
    return {tuple(sorted(edge)) for edge in graph.edges}


def test_hexagons_touch_where_their_centres_are_one_apart():
    graph = open_graph((7, 6), shape="hex")
    centres = {(r, c): (c + r % 2 / 2, r * math.sqrt(3) / 2) for r, c in graph}
    assert edges(graph) == touching(centres, 1)


def test_triangles_touch_where_their_centres_are_two_inradii_apart():
    graph = open_graph((6, 7), shape="triangle")
    height = math.sqrt(3) / 2
    centres = {(r, c): (c / 2, (r + (2 - (r + c) % 2) / 3) * height) for r, c in graph}
    assert edges(graph) == touching(centres, 2 * height / 3)


def test_polar_cells_touch_along_a_ring_and_where_their_angles_overlap():
    graph = open_graph(14, shape="polar")
    assert [ring_length(ring) for ring in range(8)] == [1, 6, 12, 24, 24, 24, 48, 48]
    expected = set()
    for ring, place in graph:
        if ring:
            length = ring_length(ring)
            expected.add(tuple(sorted([(ring, place), (ring, (place + 1) % length)])))
            inner = int((place + 0.5) / length * ring_length(ring - 1))
            expected.add(((ring - 1, inner), (ring, place)))
    assert edges(graph) == expected


def test_a_wrapped_grid_is_a_torus_but_never_doubles_a_passage():
    assert {degree for _, degree in open_graph((3, 5), wrap=True).degree} == {4}
    assert open_graph((2, 5), wrap=True).number_of_edges() == 15
    assert open_graph((1, 1), wrap=True).number_of_edges() == 0


def test_cairo_cells_are_squares_with_one_diagonal_neighbour():
    graph = open_graph((7, 8), shape="cairo")
    expected = edges(nx.grid_2d_graph(7, 8))
    expected |= {((r - 1, c + 1), (r, c)) for r in range(2, 7, 2) for c in range(0, 7, 2)}
    expected |= {((r, c), (r + 1, c + 1)) for r in range(0, 6, 2) for c in range(1, 7, 2)}
    assert edges(graph) == expected


def test_organic_cells_form_a_plane_graph_whose_corners_join_three_to_five():
    graph = open_graph((24, 31), shape="organic")
    planar, embedding = nx.check_planarity(graph)
    faces = {frozenset(embedding.traverse_face(*edge)) for edge in embedding.edges}
    sizes = Counter(map(len, faces))
    assert planar
    assert max(degree for _, degree in graph.degree) == 4
    assert min(sizes[3], sizes[5]) > 25
    assert sum(count for size, count in sizes.items() if size > 5) == 1  # The outside.


@pytest.mark.parametrize(
    "options",
    [*({"shape": shape} for shape in SHAPES), {"wrap": True}, {"floors": 3}],
)
def test_a_shape_says_whether_it_is_planar(options):
    tiling = Grid.of_size(5, **options).tiling
    assert tiling.planar == nx.is_planar(open_graph(5, **options))


@given(grids())
def test_neighbours_are_mutual(arguments):
    grid = grid_of(**arguments)
    for row in range(grid.rows):
        for col in range(grid.row_length(row)):
            assert all((row, col) in grid.beside(*cell) for cell in grid.beside(row, col) if cell)


@pytest.mark.slow
def test_the_largest_polar_grid_has_room_for_its_patterns():
    assert Grid.of_size(MAX_RINGS, "polar").lattice is not None


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        (0, {}, "at least 1"),
        ((3, -1), {}, "at least 1x1"),
        (2.5, {}, "whole number"),
        (True, {}, "whole number"),
        ("5", {}, "whole number"),
        ((1, 2, 3), {}, "two whole numbers"),
        (20_001, {}, "400 million"),
        ((2**40, 2**40), {}, "400 million"),
        (10**9, {"shape": "polar"}, "rings"),
        ((3, 4), {"shape": "polar"}, "one number"),
        (4, {"shape": "hex", "wrap": True}, "only square"),
        (4, {"shape": "round"}, "square, hex, triangle, polar"),
        ((3, 1), {"shape": "triangle"}, "2 columns"),
    ],
)
def test_bad_sizes_are_refused(size, options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.generate(size, **options)


def test_only_small_grids_keep_their_tables_between_calls():
    assert Grid(5, 6, "hex").lattice is Grid(5, 6, "hex").lattice is not Grid(5, 6).lattice
    assert Grid(5, 6).allowed_sides() is Grid(5, 6).allowed_sides()
    assert Grid(5, 6).allowed_sides() != Grid(5, 6, wrap=True).allowed_sides()
    assert Grid(1000, 1000).allowed_sides() is not Grid(1000, 1000).allowed_sides()
