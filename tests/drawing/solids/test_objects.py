"""Objects as other programs read them: meshes by trimesh, DXF by ezdxf, and areas by Shapely."""

import functools
import itertools
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import mazewalk as mw
from mazewalk.model.maze import layout_of
from mazewalk.shapes.table import SHAPES
from tests.drawing.sampling import sampled
from tests.mazes import any_mazes

trimesh = pytest.importorskip("trimesh")
shapely = pytest.importorskip("shapely")
ezdxf = pytest.importorskip("ezdxf")
pytest.importorskip("manifold3d")

RING = np.ones((9, 9), bool)
RING[3:6, 3:6] = RING[0, 0] = False
MAZES = {
    **{shape: mw.generate(6, shape=shape, seed=3) for shape in SHAPES},
    "masked": mw.generate(9, mask=RING, shape="hex", seed=3),
    "braided": mw.generate(7, braid=1, endpoints="random", seed=3),
    "tiles": mw.generate(9, "tiles-b", seed=3),
    "corners": mw.Maze.from_tiles([[0, 0, 1, 0], [1, 0, 0, 1], [0, 1, 0, 0]]),
}


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mesh_of(maze, suffix=".stl", **measures):
    mw.draw(maze, "maze" + suffix, **measures)
    return trimesh.load("maze" + suffix, force="mesh")


def enclosed(rings):
    """Return the area inside an odd number of the rings."""
    return functools.reduce(shapely.symmetric_difference, map(shapely.Polygon, rings))


def slice_of(mesh, height):
    lines = trimesh.intersections.mesh_plane(mesh, (0, 0, 1), (0, 0, height))[..., :2]
    faces = shapely.polygonize(shapely.linestrings(lines.round(6))).geoms
    return enclosed(face.exterior for face in faces)


def centres(maze, bounds, cell=8):
    """Place the cells in the middle of an object's bounds, with y up."""
    grid = layout_of(maze).grid
    cells = list(itertools.product(range(maze.rows), range(maze.cols)))
    cells = cells if maze.kind == "tiles" else list(maze.cells())
    numbers = np.array([grid.number(each) for each in cells])
    corners = grid.geometry.outlines(numbers).flattened(1e-4).points
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    points = (grid.geometry.centres(numbers) - middle) * (cell, -cell) + np.mean(bounds, axis=0)[:2]
    return dict(zip(cells, map(tuple, points), strict=True)), points[0] - (
        grid.geometry.centres(numbers[:1])[0] * (cell, -cell)
    )


def passages_in(walls, maze, bounds):
    """Return the steps between neighbours that a line through their shared side can take."""
    grid = layout_of(maze).grid
    places, origin = centres(maze, bounds)
    graph = nx.Graph()
    for cell in places:
        for side, beyond in enumerate(grid.beside(*cell)):
            if beyond in places:
                door = grid.geometry.doors(np.array([grid.number(cell)]), side)[0][0]
                step = shapely.LineString([places[cell], origin + door * (8, -8), places[beyond]])
                if not walls.intersects(step.buffer(0.3)):
                    graph.add_edge(cell, beyond)
    return graph


def assert_same_maze(walls, maze, bounds):
    graph = passages_in(walls, maze, bounds)
    assert nx.utils.edges_equal(graph.edges, maze.to_networkx().edges)
    return graph


@pytest.mark.parametrize("name", sampled(MAZES, "square", "polar", "masked", "corners"))
def test_a_slice_through_the_walls_solves_to_the_same_route(name):
    maze = MAZES[name]
    mesh = mesh_of(maze)
    assert mesh.is_volume
    assert mesh.body_count == 1
    graph = assert_same_maze(slice_of(mesh, 5), maze, mesh.bounds)
    assert list(mw.solve(maze)) in nx.all_shortest_paths(graph, maze.start, maze.goals[0])


@pytest.mark.parametrize("examples", sampled([6, 40], 6))
def test_any_flat_maze_is_one_watertight_body(examples):
    @settings(max_examples=examples)
    @given(any_mazes(one_way=False).filter(lambda maze: not maze.wrap))
    def check(maze):
        mesh = mesh_of(maze)
        assert mesh.is_volume
        assert mesh.body_count == 1
        assert_same_maze(slice_of(mesh, 5), maze, mesh.bounds)

    check()


@pytest.mark.parametrize("suffix", [".stl", ".3mf"])
@pytest.mark.parametrize(
    ("maze", "size"),
    [
        (mw.generate((4, 7), seed=1), (72, 42)),
        (mw.generate(5, shape="polar", seed=1), (102, 102)),
        (mw.generate((3, 4), shape="hex", seed=1), (47, 50 / 3**0.5 + 2)),
        (mw.generate((3, 4), seed=1).as_tiles(), (90, 70)),
        (mw.Maze.from_tiles([[0, 0, 0], [1, 1, 0]]), (34, 24)),
    ],
)
def test_a_mesh_has_the_stated_size(maze, size, suffix):
    mesh = mesh_of(maze, suffix, cell_mm=10, wall_mm=2, height_mm=4, base_mm=1.5)
    assert mesh.is_volume
    assert mesh.bounds == pytest.approx(np.array([(0, 0, 0), (*size, 5.5)]), abs=0.06)


def test_the_walls_stand_on_a_base_and_open_at_the_ends():
    mesh = mesh_of(mw.generate((2, 3), "bond", p=1, seed=1))
    assert slice_of(mesh, 1).area == pytest.approx(25.6 * 17.6)
    walls = slice_of(mesh, 5)
    assert walls.area == pytest.approx(25.6 * 17.6 - 22.4 * 14.4 - 2 * 6.4 * 1.6, rel=0.01)
    # The start is at the top left, as in a drawing, so the object is no mirror image.
    assert not walls.intersects(shapely.MultiPoint([(4.8, 16.8), (20.8, 0.8)]))
    assert walls.contains(shapely.MultiPoint([(20.8, 16.8), (4.8, 0.8)]))


def test_an_end_without_an_opening_is_a_hollow():
    floor = slice_of(mesh_of(mw.generate(3, shape="polar", seed=1)), 1.9)
    assert [ring.centroid.coords[0] for ring in floor.interiors] == [
        pytest.approx((24.8, 24.8), abs=0.05)
    ]


def test_a_3mf_file_says_that_it_is_in_millimetres():
    mw.draw(MAZES["square"], "maze.3mf")
    model = ElementTree.fromstring(zipfile.ZipFile("maze.3mf").read("3D/3dmodel.model"))
    assert model.get("unit") == "millimeter"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("prusa-slicer"), reason="needs PrusaSlicer")
def test_a_slicer_reads_the_3mf():
    mw.draw(MAZES["polar"], "maze.3mf")
    about = subprocess.run(["prusa-slicer", "--info", "maze.3mf"], capture_output=True, text=True)
    assert "manifold = yes" in about.stdout


def test_glb_is_upright_in_metres_with_named_ends():
    maze = mw.generate((2, 3), seed=1, goals=[(0, 2), (1, 2)])
    mw.draw(maze, "maze.glb", cell_mm=2000, wall_mm=200, height_mm=2500, base_mm=100)
    scene = trimesh.load("maze.glb")
    assert scene.to_mesh().is_volume
    assert scene.bounds == pytest.approx(np.array([(0, 0, -4.2), (6.2, 2.6, 0)]), abs=1e-4)
    places = {name: scene.graph[name][0][:3, 3] for name in ("start", "goal", "goal2")}
    assert np.array([*places.values()]) == pytest.approx(
        np.array([(1.1, 0.1, -3.1), (5.1, 0.1, -3.1), (5.1, 0.1, -1.1)])
    )


def dxf_rings(file):
    drawing = ezdxf.readfile(file)
    assert drawing.units == ezdxf.units.MM
    assert not drawing.audit().has_errors
    assert all(line.closed for line in drawing.modelspace())
    return [list(line.vertices()) for line in drawing.modelspace()]


def svg_rings(file):
    root = ElementTree.parse(file).getroot()
    width, height = root.get("viewBox").split()[2:]
    assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")
    paths = [path.get("d") for path in root.iterfind(".//{*}path")]
    assert all(path.endswith("Z") for path in paths)
    rings = [np.array(re.findall(r"[\d.]+", path), float).reshape(-1, 2) for path in paths]
    return [ring * (1, -1) + (0, float(height)) for ring in rings]


@pytest.mark.parametrize(("suffix", "read"), [(".dxf", dxf_rings), (".svg", svg_rings)])
@pytest.mark.parametrize("name", sampled(MAZES, "polar", "masked", "corners"))
def test_outlines_are_closed_and_cut_nothing_twice(name, suffix, read):
    mw.draw(MAZES[name], "maze" + suffix, cell_mm=8, base_plate=True)
    rings = read("maze" + suffix)
    assert shapely.MultiLineString([shapely.LinearRing(ring) for ring in rings]).is_simple
    parts = enclosed(rings)
    width, height = (parts.bounds[2] - 5) / 2, parts.bounds[3]
    walls = parts & shapely.box(-1, -1, width + 1, height + 1)
    assert_same_maze(walls, MAZES[name], [(0, 0), (width, height)])
    base = shapely.affinity.translate(parts - walls, -width - 5)
    assert base.buffer(0.05).contains(walls)


def test_the_commands_make_objects(cli):
    cli("generate", "4x5", "--seed", 1, "-o", "maze.json")
    flags = ["--cell-mm", 12, "--wall-mm", 3, "--height-mm", 9, "--base-mm", 1]
    assert cli("draw", "maze.json", "-o", "maze.stl", *flags).exit_code == 0
    assert trimesh.load("maze.stl").extents == pytest.approx([63, 51, 10])
    assert cli("generate", "4x5", "-o", "direct.STL").exit_code == 0
    assert trimesh.load("direct.STL").extents == pytest.approx([41.6, 33.6, 8])
    result = cli("draw", "maze.json", "-o", "maze.dxf", *flags)
    assert "thickness" in result.stderr
    assert enclosed(dxf_rings("maze.dxf")).bounds == pytest.approx((0, 0, 63, 51))


def test_a_large_maze_is_the_same_from_its_own_process(monkeypatch):
    mw.draw(MAZES["hex"], "here.svg", wall_mm=2)
    monkeypatch.setattr("mazewalk.drawing.solids.making._MOST_CELLS_AT_ONCE", 0)
    mw.draw(MAZES["hex"], "there.svg", wall_mm=2)
    assert Path("here.svg").read_bytes() == Path("there.svg").read_bytes()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("prusa-slicer"), reason="needs PrusaSlicer")
def test_a_slicer_takes_the_stl():
    mw.draw(MAZES["polar"], "maze.stl")
    about = subprocess.run(["prusa-slicer", "--info", "maze.stl"], capture_output=True, text=True)
    assert "manifold = yes" in about.stdout
    assert re.search(r"number_of_parts = +1\n", about.stdout)
    subprocess.run(["prusa-slicer", "--export-gcode", "maze.stl", "-o", "maze.gcode"], check=True)
    assert "G1" in Path("maze.gcode").read_text()


@pytest.mark.parametrize(
    ("maze", "options", "message"),
    [
        ("square", {"wall_mm": 8}, "as thick as cells of 8 mm; use a smaller --wall-mm"),
        ("tiles", {"wall_mm": 9}, "as thick as cells"),
        ("hex", {"wall_mm": 4}, "too narrow to make; use a --cell-mm of at least 8.4"),
        ("square", {"cell_mm": 1, "wall_mm": 0.5}, "--cell-mm.*too small to make"),
        ("square", {"wall_mm": 0.1}, "--wall-mm.*at least 0.4"),
        ("square", {"base_mm": 0}, "--base-mm.*at least 0.4"),
        ("square", {"height_mm": float("nan")}, "must be a number"),
        ("square", {"height_mm": -(10**400)}, "too small"),
        ("square", {"height_mm": "6"}, "must be a number"),
        ("square", {"cell_mm": float("inf")}, "at most 100,000"),
        ("square", {"title": "Hi"}, "an object has no title"),
        ("square", {"style": "dark"}, "an object has no style"),
        ("square", {"base_plate": True}, "for .dxf and .svg"),
        (mw.generate(4, floors=2), {}, "cannot be made solid: it has 2 floors"),
        (mw.generate(9, weave=1, seed=1), {}, "cannot be made solid: .* woven cells"),
        (mw.generate(4, wrap=True), {}, "cannot be made solid: .* wrapped cells"),
        (mw.generate(4, "directed", seed=1), {}, "cannot be made solid: .* one-way"),
        (mw.generate(317), {}, "limit of 100,000 cells"),
    ],
)
def test_what_cannot_be_made_is_refused_before_any_work(maze, options, message, monkeypatch):
    monkeypatch.setitem(sys.modules, "mazewalk.drawing.solids.footprint", None)
    with pytest.raises(mw.MazeError, match=message):
        mw.draw(MAZES.get(maze, maze), "maze.stl", **options)
    assert list(Path().iterdir()) == []


def test_cells_in_separate_pieces_are_refused():
    layout = layout_of(mw.generate((1, 3), seed=1))
    islands = mw.Maze(type(layout).of_passages(layout.grid, bytes([0, 128, 0])))
    with pytest.raises(mw.MazeError, match="2 separate pieces"):
        mw.draw(islands, "maze.glb")


def test_a_picture_takes_no_millimetres():
    with pytest.raises(mw.MazeError, match=r"\.png file is measured in pixels"):
        mw.draw(MAZES["square"], "maze.png", cell_mm=8)


def test_without_the_extra_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "manifold3d", None)
    with pytest.raises(mw.MazeError, match=r"needs the 'solids' extra: pip install"):
        mw.draw(MAZES["square"], "maze.stl")
