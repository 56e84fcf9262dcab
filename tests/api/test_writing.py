"""What is written, what is refused, and our JSON."""

import json

import numpy as np
import pytest

import mazewalk as mw
from mazewalk.api.writing import render
from mazewalk.formats.table import FORMATS, reader_of, writer_of

TILES = mw.Maze.from_tiles([[0, 1, 0], [0, 0, 0], [1, 1, 0]])
THIN = mw.Maze.from_passages([[2, 10, 12], [2, 10, 9]])
ONE_WAY = mw.Maze.from_passages([[2, 0]])


@pytest.mark.parametrize(
    ("maze", "format", "lines"),
    [
        (TILES, None, "3/2 1 0/2 2 2/1 1 2"),
        (TILES.with_endpoints((0, 2)), None, "3 3/0 1 S/0 0 2/1 1 G"),
        (TILES, "grid", "S#./ooo/##G"),
        (TILES, "csv", "2,1,0/2,2,2/1,1,2"),
        (TILES, "movingai", "type octile/height 3/width 3/map/.@./.../@@."),
        (THIN, None, "+---+---+---+/| S   *   * |/+---+---+   +/|         G |/+---+---+---+"),
        (THIN, "box", "┌───────────┐/│ S   *   * │/├───────╴   │/│         G │/└───────────┘"),
        (THIN, "walls", "2 3/0 0 1/0 0 1//1 1 0/1 1 1"),
        (THIN, "hex", "D53/D56//0,0/2,1/EES"),
        (THIN, "num", "0 0 1 0 1 1/0 1 1 0 1 1/1 0 1 0 1 0/1 1 1 0 1 0/2 0 0 1 1 0/2 1 1 1 0 0"),
        (THIN, "grid", "#######/#Soooo#/#####o#/#....G#/#######"),
    ],
)
def test_a_solved_maze_is_written_exactly(maze, format, lines):
    written = render(maze, format, route=mw.solve(maze))
    assert written.content.decode() == lines.replace("/", "\n") + "\n"


def test_every_row_of_the_table_leads_to_a_function():
    for name, row in FORMATS.items():
        assert row.reader is None or callable(reader_of(name))
        assert row.writer is None or callable(writer_of(name))


@pytest.mark.parametrize("options", [{"floors": 2}, {"weave": 0.9}, {"shape": "cairo"}])
def test_only_json_takes_floors_weaves_and_new_shapes(tmp_path, options):
    maze = mw.generate(16, seed=1, **options)
    for name in [name for name, row in FORMATS.items() if row.writer and name != "json"]:
        with pytest.raises(mw.MazeError, match=r"cannot hold .* use json"):
            mw.save(maze, tmp_path / "maze", format=name)
    assert mw.loads(mw.dumps(maze)) == maze


def test_numpy_reads_our_csv(tmp_path):
    mw.save(TILES, tmp_path / "maze.CSV")
    assert (np.loadtxt(tmp_path / "maze.CSV", delimiter=",") == TILES.to_numpy("tiles")).all()


@pytest.mark.parametrize(
    ("maze", "format", "message"),
    [
        (ONE_WAY, "walls", "one-way passages; use json"),
        (ONE_WAY, "grid", "one-way passages; use json"),
        (mw.generate(3, shape="hex", seed=1), "art", "a hex maze; use json"),
        (mw.generate(3, wrap=True, seed=1), "csv", "a wrapped maze; use json"),
        (TILES, "hex", "holds thin walls, .* use tiles or json"),
        (THIN, "maz", "16x16 cells, not 2x3; use num"),
        (THIN, "pyamaze", "does not write pyamaze"),
        (THIN, "yaml", "unknown format 'yaml'; choose from json"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, maze, format, message):
    path = tmp_path / "old"
    path.write_text("old")
    with pytest.raises(mw.MazeError, match=message):
        mw.save(maze, path, format=format)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("maze", "format", "message"),
    [
        (THIN, "tiles", r"cell \(r, c\) became tile \(2r\+1, 2c\+1\)"),
        (THIN.as_tiles(), "art", r"tile \(2r\+1, 2c\+1\) became cell"),
        (THIN.with_endpoints((0, 1)), "walls", "--start 0,1 --goal 1,2"),
        (TILES, "movingai", "drops these end points"),
    ],
)
def test_changes_are_told(maze, format, message):
    with pytest.warns(UserWarning, match=message):
        mw.dumps(maze, format=format)


@pytest.mark.parametrize(("name", "message"), [("a.png", "draw.*pixels"), ("a.xyz", "no format")])
def test_a_suffix_that_is_no_format(tmp_path, name, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.save(TILES, tmp_path / name)


def test_a_folder_that_is_missing_does_not_become_a_file(tmp_path):
    maze, folder = mw.generate(3, seed=1), f"{tmp_path}/new/"
    with pytest.raises(OSError, match="new"):
        mw.save(maze, folder)
    with pytest.raises(OSError, match="new"):
        mw.save(maze, tmp_path / "east.txt", south=folder)
    assert not list(tmp_path.iterdir())


def test_wall_files_are_written_both_or_neither(tmp_path):
    east, south = tmp_path / "east.txt", tmp_path / "south.txt"
    with pytest.raises(FileNotFoundError):
        mw.save(THIN, east, south=tmp_path / "missing" / "south.txt")
    assert not list(tmp_path.iterdir())
    mw.save(THIN, east, south=south)
    assert (east.read_text(), south.read_text()) == ("2 3\n0 0 1\n0 0 1\n", "1 1 0\n1 1 1\n")
    assert mw.load(east, south=south) == THIN


def test_json_keeps_its_fields():
    assert json.loads(render(ONE_WAY, route=mw.solve(ONE_WAY)).content) == {
        "format": "mazewalk",
        "version": 1,
        "kind": "walls",
        "shape": "square",
        "wrap": False,
        "rows": 1,
        "cols": 2,
        "start": [0, 0],
        "goals": [[0, 1]],
        "seed": None,
        "grid": ["20"],
        "path": [[0, 0], [0, 1]],
    }


def test_json_keeps_the_seed_and_the_mask_in_any_order_of_fields():
    maze = mw.generate(3, mask=[[1, 1, 1], [1, 0, 1], [1, 1, 1]], seed=2**64 - 1)
    loaded = mw.loads(json.dumps(json.loads(mw.dumps(maze)), sort_keys=True))
    assert (loaded, loaded.seed) == (maze, 2**64 - 1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "needs a newer mazewalk"),
        ({"rows": True}, '"rows" must be a whole number'),
        ({"rows": 10**9}, "more than the limit"),
        ({"rows": 10**8}, "expected 100000000 rows"),
        ({"grid": ["80"]}, "leaves the grid"),
        ({"grid": ["2#"]}, "touches a solid cell"),
        ({"grid": ["2é"]}, r"cell \(0, 1\) has the unknown symbol"),
        ({"grid": [[2, 0]]}, "must be a string"),
        ({"shape": "polar"}, "rings"),
        ({"kind": "tiles", "wrap": True, "grid": [".."]}, "do not wrap"),
        ({"start": [0, 2]}, "outside"),
        ({"goals": []}, "at least one goal"),
        ({"seed": -1}, "seed"),
    ],
)
def test_tampered_json_is_refused(change, message):
    with pytest.raises(mw.MazeFormatError, match=message):
        mw.loads(json.dumps(json.loads(mw.dumps(ONE_WAY)) | change))


def test_a_dungeon_is_equal_with_its_rooms_or_without(tmp_path, recwarn):
    dungeon = mw.generate(14, "dungeon", seed=1)
    for name in "level.json", "level.tmx", "level.tmj":
        mw.save(dungeon, tmp_path / name)
        assert mw.load(tmp_path / name).rooms == dungeon.rooms
    assert mw.loads(mw.dumps(dungeon)) == dungeon
    assert not recwarn


@pytest.mark.parametrize("format", [1, ["json"], b"json"])
def test_a_format_must_be_a_name(format, tmp_path):
    maze = mw.generate(2)
    with pytest.raises(mw.MazeError, match="format must be a name"):
        mw.dumps(maze, format=format)
    with pytest.raises(mw.MazeError, match="format must be a name"):
        mw.save(maze, tmp_path / "maze.txt", format=format)
