"""Grids of costs as text, arrays and grey pictures."""

import json
import warnings

import numpy as np
import pytest
from PIL import Image

import mazewalk as mw
from mazewalk.api.writing import render, write
from mazewalk.formats.table import FORMATS
from tests.mutation import damaged_bytes

COSTS = [[1, 9, 1], [2, 0, 3]]
MAZE = mw.Maze.from_costs(COSTS)


def costs(text, **options):
    return mw.loads(text, format="costs", **options)


@pytest.mark.parametrize(
    "text",
    [
        "191\n203\n",
        "  191\r\n  2#3",
        ".9.\n2X3",
        "1 9 1\n2 inf 3",
        "1\t9\t1\n2\t-1\t3",
        "1, 9, 1,\n2, 0, 3,",
        '"1";"9,0";"1"\n"2";"0";"3"',
        "1,0\t9,0\t1,0\n2,0\t0,0\t3,0",
        "1.000000e+00 9.000000e+00 1.000000e+00\n2.000000e+00 0.000000e+00 3.000000e+00",
        "2 3\n191\n203",
        "3 2\n1 9 1\n2 0 3",
        "# The swamp, level 2\n\n1 9 1\n\n2 0 3\nThe end.",
        "```\n1,9,1\n2,0,3\n```",
        "1\t9,0\t1\n2\t0\t3",
        "a,b,c\n1,9,1\n2,0,3",
        ",0,1,2\n0,1,9,1\n1,2,0,3",
        ",A,B,C\n1,1,9,1\n2,2,0,3",
        "row,1,2,3\n1,1,9,1\n2,2,0,3",
        "   0  1  2\n0  1  9  1\n1  2  0  3",
        "[[1, 9, 1], [2, null, 3]]",
        "[1, 9, 1]\n[2, 0, 3]",
        "[[ 1.  9.  1.]\n [ 2. inf  3.]]",
        "costs = np.array([[1, 9, 1], [2, float('inf'), 3]], dtype=float)",
        '{"name": "swamp", "grid": [[1, 9, 1], [2, Infinity, 3]]}',
        '["191", "2#3"]',
        "int[][] costs = {{1, 9, 1}, {2, -1, 3}};",
    ],
)
def test_the_same_costs_in_many_spellings(text):
    assert costs(text) == MAZE


@pytest.mark.parametrize(
    "text", ['"1","9","1"\n"2","0","3"', '"1,9,1"\n"2,0,3"', '1, "9",1,\n2,0,3']
)
def test_quotes_round_values_or_rows(text):
    assert costs(text) == MAZE


@pytest.mark.parametrize("no_data", ["9999", "-9999"])
def test_what_an_esri_grid_has_no_data_for_is_a_wall(no_data):
    header = f"ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 5\nNODATA_value {no_data}"
    assert costs(f"{header}\n1 9 1\n2 {no_data} 3") == MAZE


def test_marks_cost_one_and_wall_names_more_walls():
    maze = costs("5 S 7\n99 2 G", wall="99,7")
    assert maze == mw.Maze.from_costs([[5, 1, 0], [0, 2, 1]], start=(0, 1), goals=[(1, 2)])


@pytest.mark.parametrize("text", ["2 2\n1 1\n1 1", "0,1,2\n1,1,1\n1,1,1"])
def test_a_first_row_that_may_be_a_heading_is_kept_with_a_warning(text):
    with pytest.warns(UserWarning, match="took line 1 as costs"):
        assert costs(text, start=(1, 0), goals=[(1, 1)]).rows == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2\n3,nan", "line 2: expected a cost, or 0 for a wall, in column 2, found 'nan'"),
        ('"1,5","2,5"\n"1,2","3,1"', "line 1: .* found '1,5'"),
        ('2,3\n4,"1,000"', "line 2: .* column 2, found '1,000'"),
        ("nan,2\n3,4", "line 1: .* found 'nan'"),
        ("1,2,3\n4,,6", "line 2: .* found an empty cell"),
        ("1,2,,\n4,5,,", "line 1: .* found an empty cell"),
        ("1,2,\n4,5,6", "line 2: expected 2 costs, found 3"),
        ("abc,2,3\n4,5,6\n7,8,9", "line 1: .* found 'abc'"),
        ("123\n456\nq89", "line 3: .* found 'q'"),
        ("123\n45\n789", "line 2: expected 3 costs, found 2"),
        ("12\n34\n\n56\n78", "line 3: .* one grid"),
        ("[[1, 2], [3]]", "row 2: expected 2 costs, found 1"),
        ("[[1, 2], [3, NaN]]", "row 2: .* found 'NaN'"),
        ("[[[1, 2], [3, 4]], [[1, 2], [3, 4]]]", "one list of rows.* found 2"),
        ("1e308 1e308\n1e308 1e308", "overflow|too large|at most"),
        ('{"grid": [[1, 2], [3, 4]], "start": [1, 0]}', "give --start and --goal"),
        ("start: 1 0\n12\n34", "give --start and --goal"),
        (mw.dumps(MAZE), "leave out --from costs"),
        ("", "empty"),
    ],
)
def test_errors(text, message):
    with pytest.raises(mw.MazeFormatError, match=message):
        costs(text)


def test_arrays_and_pictures_from_other_programs(tmp_path):
    np.save(tmp_path / "a.npy", np.array([[1, 9, 1], [2, np.inf, 3]], ">f4", order="F"))
    Image.fromarray(np.uint8(COSTS)).save(tmp_path / "a.pgm")
    Image.fromarray(np.uint16(COSTS)).save(tmp_path / "deep.png")
    clear = Image.fromarray(np.uint8([[1, 9, 1], [2, 7, 3]])).convert("RGBA")
    clear.putpixel((1, 1), (255, 0, 0, 0))
    clear.save(tmp_path / "clear.png")
    assert [mw.load(file, format="costs") for file in tmp_path.iterdir()] == [MAZE] * 4
    assert mw.load(tmp_path / "a.pgm", format="costs", start_at=(2, 0)).start == (0, 2)


def test_bad_arrays_and_pictures(tmp_path):
    np.save(tmp_path / "nan.npy", [[1, 2], [np.nan, 1]])
    with pytest.raises(mw.MazeFormatError, match=r"\(1, 0\) is not a number"):
        mw.load(tmp_path / "nan.npy", format="costs")
    Image.new("RGB", (2, 2), "green").save(tmp_path / "green.png")
    with pytest.raises(mw.MazeFormatError, match="must be grey"):
        mw.load(tmp_path / "green.png", format="costs")


@pytest.mark.filterwarnings("ignore:took line 1")
@pytest.mark.parametrize(
    ("name", "kinds"), [("a.csv", 3), ("a.npy", 3), ("a.png", 2), ("a.pgm", 2), ("a.bmp", 1)]
)
def test_write_then_read(tmp_path, name, kinds):
    rng = np.random.default_rng(1)
    for turn in range(60):
        shape = rng.integers(1, 5, 2)
        values = [rng.integers(0, 12, shape), rng.integers(0, 60_000, shape), rng.random(shape)]
        chosen = values[turn % kinds]
        chosen[0, 0] = chosen[-1, -1] = 2
        maze = mw.Maze.from_costs(chosen)
        write(maze, tmp_path / name, format="costs")
        assert mw.load(tmp_path / name, format="costs") == maze


def test_other_programs_read_our_costs(tmp_path):
    for name, load in {
        "a.csv": lambda path: np.loadtxt(path, delimiter=","),
        "a.npy": np.load,
        "a.png": Image.open,
    }.items():
        write(MAZE, tmp_path / name, format="costs")
        assert np.asarray(load(tmp_path / name)).tolist() == COSTS
    with pytest.raises(mw.MazeError, match="whole numbers up to 65535"):
        write(mw.Maze.from_costs([[0.5]]), tmp_path / "b.png", format="costs")


@pytest.mark.parametrize("format", [name for name, row in FORMATS.items() if row.writer])
@pytest.mark.parametrize("kind", ["tiles", "walls"])
def test_no_format_loses_costs_silently(tmp_path, format, kind):
    maze = mw.generate(16, seed=1)
    maze = maze.as_tiles() if kind == "tiles" else maze
    maze = maze.with_costs(np.full((maze.rows, maze.cols), 3))
    try:
        outcome = write(maze, tmp_path / "maze", format=format)
    except mw.MazeError as refusal:
        outcome = [f"drops the costs: {refusal}"] if "costs" in str(refusal) else []
    if not any("drops the costs" in note for note in outcome):
        assert mw.load(tmp_path / "maze", format=format) == maze


def test_costs_that_would_pass_for_plain_tiles_get_a_warning():
    with pytest.warns(UserWarning, match="read this with --from costs"):
        assert mw.dumps(mw.Maze.from_tiles([[0, 0], [1, 0]]), format="costs") == "1,1\n0,1\n"


def test_the_plainest_text_keeps_the_costs():
    assert json.loads(render(MAZE).content)["format"] == "mazewalk"
    assert mw.loads(mw.dumps(MAZE)) == MAZE


@pytest.mark.parametrize(
    "sound", [b"2 3\n191\n203\n", b",0,1\n0,1,9\n1,2,0\n", b'{"a": [[1, 2.5], [3, 4]]}']
)
def test_damage_raises_only_format_errors(sound):
    refused = 0
    for data in damaged_bytes(sound, 300):
        try:
            with warnings.catch_warnings(action="ignore"):
                costs(data)
        except mw.MazeFormatError:
            refused += 1
    assert 130 < refused < 300
