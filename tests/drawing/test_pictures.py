"""What is in the pixels, at places worked out here from the shapes' definitions."""

import itertools
import math
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from PIL import Image, ImageColor

import mazewalk as mw
from mazewalk.drawing.framing import frame_of
from mazewalk.drawing.style import THEMES
from mazewalk.model.maze import layout_of
from mazewalk.shapes.polar import ring_length
from tests.mazes import SHAPES, any_mazes

LIGHT = THEMES["light"]
STYLE = mw.Style(cell_size=36, wall_width=4)


def centre(maze, cell):
    row, col = cell
    if maze.shape == "polar":
        angle = (col + 0.5) / ring_length(row) * math.tau
        return np.array([math.sin(angle), -math.cos(angle)]) * (row + 0.5 if row else 0)
    if maze.shape == "hex":
        return np.array([col + 0.5 + row % 2 / 2, (1.5 * row + 1) / math.sqrt(3)])
    if maze.shape == "triangle":
        depth = 1 / 3 if (row + col) % 2 else 2 / 3
        return 1.5 * np.array([(col + 1) / 2, (row + depth) * math.sqrt(3) / 2])
    if maze.shape == "square":
        return np.array([col + 0.5, row + 0.5])
    grid = layout_of(maze).grid  # tests/shapes holds the other shapes' geometry to account.
    return grid.geometry.centres(np.array([grid.number(cell)]))[0]


def door(maze, cell, beyond):
    if maze.shape == "polar":
        outer = max(cell, beyond)
        toward = centre(maze, outer) if cell[0] != beyond[0] else None
        if toward is None:
            toward = centre(maze, cell) + centre(maze, beyond)
        return toward / np.hypot(*toward) * (outer[0] + 0.5 * (cell[0] == beyond[0]))
    if maze.shape not in ("square", "hex", "triangle"):
        grid = layout_of(maze).grid
        side = grid.beside(*cell).index(beyond)
        return grid.geometry.doors(np.array([grid.number(cell)]), side)[0][0]
    step = centre(maze, beyond) - centre(maze, cell)
    if np.abs(step).max() > 1.5:  # Round the back of a wrapped maze.
        step = -np.sign(step)
    return centre(maze, cell) + step / 2


class Picture:
    def __init__(self, file, maze, style=STYLE, **options):
        mw.draw(maze, file, style=style, **options)
        self.maze, self.frame = maze, frame_of(maze, style)
        with Image.open(file) as image:
            self.image = image.convert("RGB")

    def at(self, point):
        x, y = self.frame.to_pixels(np.array(point, float))
        return "#" + bytes(self.image.getpixel((int(x), int(y)))).hex()

    def cell(self, cell):
        return self.at(centre(self.maze, cell))

    def door(self, cell, beyond):
        return self.at(door(self.maze, cell, beyond))


@pytest.fixture
def picture(tmp_path):
    return lambda *args, **options: Picture(tmp_path / "maze.png", *args, **options)


def lightness(color):
    return ImageColor.getcolor(color, "L")


@given(any_mazes())
def test_a_door_is_inked_unless_it_is_open_both_ways(picture, maze):
    drawn, cells, grid = picture(maze), set(maze.cells()), layout_of(maze).grid
    for cell in cells:
        for beyond in cells.intersection(grid.beside(*cell)):
            two_way = beyond in maze.neighbors(cell) and cell in maze.neighbors(beyond)
            assert drawn.door(cell, beyond) == (LIGHT.background if two_way else LIGHT.wall)


@given(any_mazes(one_way=False))
def test_the_route_passes_through_its_doors_and_no_others(picture, maze):
    route = mw.solve(maze)
    drawn = picture(maze, route=route)
    taken = {frozenset(step) for step in itertools.pairwise(route or ())}
    for cell in maze.cells():
        for beyond in maze.neighbors(cell):
            expected = LIGHT.route if {cell, beyond} in taken else LIGHT.background
            assert drawn.door(cell, beyond) == expected


@given(any_mazes())
def test_cells_show_marks_walls_and_what_can_be_reached(picture, maze):
    drawn, steps, cells = picture(maze, reachable=True), mw.distances(maze), set(maze.cells())
    for cell in np.ndindex(steps.shape):
        expected = LIGHT.reached if steps[cell] >= 0 else LIGHT.background
        if maze.kind == "tiles" and cell not in cells:
            expected = LIGHT.wall
        if cell in (maze.start, *maze.goals):
            expected = LIGHT.start if cell == maze.start else LIGHT.goal
        if layout_of(maze).grid.contains(*cell):
            assert drawn.cell(cell) == expected


@pytest.mark.parametrize("shape", SHAPES)
def test_a_heat_map_darkens_with_distance_and_has_no_holes(picture, shape):
    maze = mw.generate(9, "wilson", shape=shape, seed=1)
    drawn, steps = picture(maze, heatmap=True), mw.distances(maze)
    cells = sorted(set(maze.cells()) - {maze.start, *maze.goals}, key=steps.__getitem__)
    shades = [lightness(drawn.cell(cell)) for cell in cells]
    assert all(near + 1 >= far for near, far in itertools.pairwise(shades))
    assert shades[0] > shades[-1] + 80
    x, y = drawn.frame.to_pixels(centre(maze, (4, 4)))
    patch = np.asarray(drawn.image.crop((x - 60, y - 60, x + 60, y + 60)))
    assert not (patch == 255).all(axis=2).any()


@pytest.mark.parametrize(("passages", "sign"), [([[2, 0]], 1), ([[0, 8]], -1)])
def test_an_arrowhead_points_the_way_that_is_open(picture, passages, sign):
    drawn = picture(mw.Maze.from_passages(passages), mw.Style(cell_size=100))
    assert drawn.at((1 - 0.08 * sign, 0.41)) == LIGHT.wall
    assert drawn.at((1 + 0.08 * sign, 0.41)) == LIGHT.background


def gaps_in_rim(drawn):
    size = drawn.maze.rows
    places = [(i + 0.5, edge) for i in range(size) for edge in (-0.02, size + 0.02)]
    places += [place[::-1] for place in places]
    return {(round(x, 1), round(y, 1)) for x, y in places if drawn.at((x, y)) != LIGHT.wall}


@pytest.mark.parametrize("algorithm", ["backtracker", "tiles-b"])
def test_the_rim_opens_only_at_end_points_that_touch_it(picture, algorithm):
    maze = mw.generate(5, algorithm, seed=1)
    assert gaps_in_rim(picture(maze)) == {(0.5, 0), (4.5, 5)}
    assert gaps_in_rim(picture(maze.with_endpoints((2, 4), (2, 2)))) == {(5, 2.5)}


def test_a_wrapped_rim_has_no_gaps_but_passages(picture):
    assert gaps_in_rim(picture(mw.generate(4, "bond", p=0, wrap=True))) == set()


def test_no_opening_leads_into_a_hole_of_the_mask(picture):
    mask = np.ones((5, 5), bool)
    mask[2, 2] = mask[4, 1] = False
    drawn = picture(mw.generate(None, mask=mask, start=(3, 2), goals=(3, 1), seed=1))
    assert drawn.door((3, 2), (2, 2)) == LIGHT.wall
    assert drawn.door((3, 1), (4, 1)) == LIGHT.background


@pytest.mark.parametrize("wall_width", [1, 2, 3])
@pytest.mark.parametrize("cell_size", [4, 7])
def test_square_walls_lie_on_whole_pixels(picture, cell_size, wall_width):
    maze = mw.generate((5, 7), start=(2, 2), goals=(2, 3), seed=1)
    unseen = {"start_color": "white", "goal_color": "white"}
    style = mw.Style(cell_size=cell_size, wall_width=wall_width, margin=0, **unseen)
    widths = itertools.cycle([wall_width, cell_size - wall_width])
    repeats = list(itertools.islice(widths, 15))
    expected = maze.to_numpy("tiles").repeat(repeats[:11], axis=0).repeat(repeats, axis=1)
    assert np.array_equal(np.asarray(picture(maze, style).image.convert("L")) < 60, expected)


def test_slanted_walls_are_smoothed(picture):
    image = picture(mw.generate(6, shape="hex", seed=1)).image.convert("L")
    assert len(image.crop((80, 80, 160, 160)).getcolors()) > 10


def test_a_style_sets_the_colours(picture):
    colors = {"background": "ivory", "wall_color": "#123", "route_color": "rgb(1, 2, 3)"}
    maze = mw.generate((1, 3))
    style = mw.Style("dark", start_color="lime", goal_color="red", **colors)
    drawn = picture(maze, style, route=mw.solve(maze))
    assert [drawn.cell((0, col)) for col in range(3)] == ["#00ff00", "#010203", "#ff0000"]
    assert (drawn.at((1.5, 0)), drawn.at((1.5, -0.5))) == ("#112233", "#fffff0")


@pytest.mark.parametrize("palette", THEMES.values(), ids=THEMES)
def test_a_theme_can_be_read_in_grey(palette):
    ground, wall, route = map(lightness, (palette.background, palette.wall, palette.route))
    assert min(abs(route - ground), abs(route - wall)) > 50
    assert abs(lightness(palette.reached) - ground) > 20
    heat = [abs(lightness(color) - ground) for color in palette.heat]
    assert heat == sorted(heat)


@pytest.mark.slow
def test_uncompiled_kernels_paint_the_same_pixels(tmp_path):
    script = """
import sys, mazewalk as mw
maze = mw.generate(4, "directed", p=0.7, shape="polar", seed=3)
mw.draw(maze, sys.argv[1], route=mw.solve(maze), heatmap=True, style=mw.Style(cell_size=14))
"""
    for name, switch in [("usual.png", {}), ("plain.png", {"MAZEWALK_UNCOMPILED": "1"})]:
        command = [sys.executable, "-c", script, tmp_path / name]
        subprocess.run(command, env={**os.environ, **switch}, check=True)
    assert (tmp_path / "usual.png").read_bytes() == (tmp_path / "plain.png").read_bytes()


@pytest.mark.parametrize("shape", SHAPES)
def test_the_route_keeps_clear_of_walls(picture, shape):
    maze = mw.generate(9, shape=shape, seed=3)
    bare, solved = (np.asarray(picture(maze, route=way).image) for way in (None, mw.solve(maze)))
    inked = (np.ptp(bare, axis=2) < 15) & (bare[..., 0] < 200)
    assert np.array_equal(bare[inked], solved[inked])
