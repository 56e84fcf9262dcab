"""The pixels, npy and Tiled formats."""

import base64
import gzip
import io
import json
import random

import numpy as np
import pytest
import pytmx
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import mazewalk as mw
from mazewalk.api.writing import render, write

MAZE = mw.Maze.from_tiles([[0, 0, 0], [1, 1, 0]], start=(1, 2), goals=[(0, 0), (0, 1)])


@st.composite
def tile_mazes(draw):
    rows, cols = draw(st.integers(1, 9)), draw(st.integers(1, 9))
    tiles = np.random.default_rng(draw(st.integers(0, 999))).random(rows * cols) < draw(
        st.floats(0, 1)
    )
    cells = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    ends = {"start": draw(cells), "goals": draw(st.lists(cells, min_size=1, max_size=3))}
    return mw.Maze.from_tiles(np.reshape(tiles, (rows, cols)), **ends)


def npy(array, **options):
    np.save(stream := io.BytesIO(), array, **options)
    return stream.getvalue()


@pytest.mark.filterwarnings("ignore:an end point is a wall")
@pytest.mark.parametrize("format", ["pixels", "npy", "tmx", "tiled-json"])
@given(maze=tile_mazes())
def test_write_then_read(format, maze):
    written = render(maze, format, route=mw.solve(maze))
    dropped = any("drops these end points" in note for note in written.notes)
    ends = {"start": maze.start, "goals": maze.goals} if dropped else {}
    assert mw.loads(written.content, **ends) == maze
    assert format == "npy" or not dropped


@pytest.mark.parametrize("format", ["pixels", "npy", "tmx", "tiled-json"])
def test_thin_walls_become_tiles_and_one_way_passages_are_refused(format):
    maze = mw.generate((3, 4), seed=1)
    written = render(maze, format)
    assert "(2r+1, 2c+1)" in written.notes[0]
    assert mw.loads(written.content) == maze.as_tiles()
    with pytest.raises(mw.MazeError, match="one-way passages; use json"):
        render(mw.Maze.from_passages([[2, 0]]), format)


def test_other_programs_see_the_tiles(tmp_path):
    write(MAZE, tmp_path / "maze.png", format="pixels")
    write(MAZE, tmp_path / "maze.npy")
    grey = np.asarray(Image.open(tmp_path / "maze.png").convert("L"))
    assert grey.tolist() == [[255, 255, 255], [0, 0, 255]]
    assert np.load(tmp_path / "maze.npy").tolist() == [[0, 0, 0], [1, 1, 0]]
    with pytest.raises(mw.MazeError, match=r"\.png, \.bmp.* not as \.jpg"):
        write(MAZE, tmp_path / "maze.jpg", format="pixels")


@pytest.mark.parametrize("dtype", [bool, ">i4", np.float32])
@pytest.mark.parametrize("order", "CF")
def test_any_array_of_two_values(dtype, order):
    tiles = np.array(MAZE.to_numpy("tiles") * 255, dtype, order=order)
    assert mw.loads(npy(tiles), start=MAZE.start, goals=MAZE.goals) == MAZE
    assert mw.loads(npy(tiles == 0), wall="0", start=MAZE.start, goals=MAZE.goals) == MAZE


@pytest.mark.parametrize("flags", [{}, {"wall": "0.1"}, {"passable": "0,9"}])
def test_flags_describe_an_array(flags):
    data = npy(np.float32([[3, 3, 0], [0.1, 0.1, 2]]))
    assert mw.loads(data, start_mark="2", goal_mark="3", **flags) == MAZE
    with pytest.raises(mw.MazeFormatError, match="no value of the array is 7"):
        mw.loads(data, start_mark="7", **flags)


def test_an_array_of_passages():
    maze = mw.generate(5, "directed", p=0.7, seed=1)
    assert mw.loads(npy(maze.to_numpy("passages"))) == maze


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (npy(np.array([[{}]]), allow_pickle=True), "array of numbers"),
        (npy(np.zeros((2, 2, 2))), "rows and columns"),
        (npy(np.zeros((3, 3)))[:-5], "need 72 bytes, found 67"),
        (npy(np.zeros((3, 3))).replace(b"(3, 3), }        ", b"(99999, 99999), }"), "limit"),
        (npy(np.zeros((3, 3)))[:30], "header"),
        (npy([[0, np.nan]]), "NaN"),
        (npy([[0, 1], [2, 2]]), r"0 \(1\), 1 \(1\), 2 \(2\); name the walls with --wall"),
    ],
    ids=range(7),
)
def test_bad_arrays(data, message):
    with pytest.raises(mw.MazeFormatError, match=message):
        mw.loads(data)


def test_pytmx_loads_our_map(tmp_path):
    write(MAZE, path := tmp_path / "maze.tmx", route=mw.solve(MAZE))
    loaded = pytmx.TiledMap(str(path))
    walls = [[loaded.get_tile_properties(x, y, 0)["collides"] for x in range(3)] for y in range(2)]
    assert walls == MAZE.to_numpy("tiles").tolist()
    objects = [(thing.name, thing.y // 16, thing.x // 16) for thing in loaded.objects]
    assert objects == [("start", 1, 2), ("goal", 0, 0), ("goal", 0, 1)]
    route = {(y, x) for x, y, tile in loaded.get_layer_by_name("route") if tile}
    assert route == set(mw.solve(MAZE))
    tile_set = loaded.tilesets[0]
    assert Image.open(tmp_path / tile_set.source).size == (tile_set.width, tile_set.height)


def test_the_user_s_artwork_is_kept(tmp_path):
    (artwork := tmp_path / "mazewalk-tiles.png").write_bytes(b"mine")
    write(MAZE, tmp_path / "maze.tmj")
    assert artwork.read_bytes() == b"mine"


def test_a_map_as_tiled_saves_it():
    document = json.loads(render(MAZE, "tiled-json").content)
    layer = document["layers"][0]
    assert layer["data"] == [1, 1, 1, 2, 2, 1]
    flipped = np.array(layer["data"], "<u4") | np.uint32(1 << 31)
    packed = base64.b64encode(gzip.compress(flipped.tobytes())).decode()
    layer |= {"encoding": "base64", "compression": "gzip", "data": packed}
    document["layers"] = [{"type": "group", "layers": document["layers"]}]
    assert mw.loads(json.dumps(document, sort_keys=True)) == MAZE
    document["tilesets"] = [{"firstgid": 1, "source": "art.tsx"}]
    with pytest.raises(mw.MazeFormatError, match="--wall"):
        mw.loads(json.dumps(document))
    assert mw.loads(json.dumps(document), wall="2") == MAZE


@pytest.mark.filterwarnings("ignore:an end point is a wall")
@pytest.mark.parametrize("format", ["npy", "tmx", "tiled-json"])
def test_damage_raises_only_format_errors(format):
    rng, sound, refused = random.Random(1), render(MAZE, format).content, 0
    for _ in range(400):
        data = bytearray(sound)
        data[rng.randrange(len(data))] = rng.choice(b'09-e."<>[]{},x \xff')
        try:
            mw.loads(bytes(data), format=format)
        except mw.MazeFormatError:
            refused += 1
    assert refused > 100
