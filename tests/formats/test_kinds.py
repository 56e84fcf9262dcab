"""Small files of each kind that people bring, with answers that can be checked by eye."""

import json

import pytest

import mazewalk as mw
from tests.formats.dialects import THIN, lines, reading

OPEN = mw.Maze.from_tiles([[0, 1, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0]])
WALLED = mw.Maze.from_tiles(
    [[1, 1, 1, 1, 1], [1, 0, 1, 0, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]],
    start=(1, 1),
    goals=[(1, 3)],
)


@pytest.mark.filterwarnings("ignore:took line 1 as labels")
@pytest.mark.parametrize(
    "text",
    [
        "0100/0001/1100",
        "3/4/0100/0001/1100",
        "3x4/0 1 0 0/0 0 0 1/1 1 0 0",
        "4 3/0 1 0 0/0 0 0 1/1 1 0 0",
        "3,4,,/0,1,0,0/0,0,0,1/1,1,0,0",
        "2 1 0 0/2 2 2 1/1 1 2 2",
        "0,0;1,0;0,0;0,0/0,0;0,0;0,0;1,0/1,0;1,0;0,0;0,0",
        "FALSE,TRUE,FALSE,FALSE/FALSE,FALSE,FALSE,TRUE/TRUE,TRUE,FALSE,FALSE",
        ",0,1,2,3/0,0,1,0,0/1,0,0,0,1/2,1,1,0,0",
        "0,1,2,3/0,1,0,0/0,0,0,1/1,1,0,0",
        "a,b,c,d/0,1,0,0/0,0,0,1/1,1,0,0",
        "  1 2 3 4/1 0 1 0 0/2 0 0 0 1/3 1 1 0 0",
        "3 4  # rows and columns/0 1 0 0 # the top row/0 0 0 1/1 1 0 0",
        ",,0,1,0,0/,,0,0,0,1/,,1,1,0,0",
        "S,x,,/,,,x/x,x,,G",
        "0 1 0 0;/0 0 0 1;/1 1 0 0;",
        '"0100",/"0001",/"1100"',
        ".#../...#/##..",
        " #/   #/##",
        "OXOO/OOOX/XXOO",
        "- * - -/- - - */* * - -",
        "⬜⬛⬜⬜/⬜⬜⬜⬛/⬛⬛⬜⬜",
        "[[0,1,0,0],[0,0,0,1],[1,1,0,0]]",
        "[0, 1, 0, 0]/[0, 0, 0, 1]/[1, 1, 0, 0]",
        "[[0. 1. 0. 0.]/ [0. 0. 0. 1.]/ [1. 1. 0. 0.]]",
        "array([[0, 1, 0, 0],/ [0, 0, 0, 1],/ [1, 1, 0, 0]], dtype=uint8)",
        "maze = np.array([/ [0, 1, 0, 0],  # it's [the] top/ [0, 0, 0, 1],/ [1, 1, 0, 0],/])",
        "((0, 1, 0, 0), (0, 0, 0, 1), (1, 1, 0, 0))",
        "int[][] maze = new int[][] {{0,1,0,0},/{0,0,0,1},/{1,1,0,0}};",
        "int maze[3][4] = {/{0,1,0,0},/{0,0,0,1},/{1,1,0,0}};",
        "[[false,true,false,false],[false,false,false,true],[true,true,false,false]]",
        "{'grid': [[0,1,0,0],[0,0,0,1],[1,1,0,0]], 'start': (0, 0), 'end': (2, 3)}",
        '{"grid": [".#..", "...#", "##.."], "path": [[0, 0], [1, 0]], "goal": {"x": 3, "y": 2}}',
        "type octile/height 3/width 4/map/.@G./S..T/OW..",
    ],
)
def test_tiles_without_a_border(text):
    assert mw.loads(lines(text)) == OPEN


@pytest.mark.parametrize(
    "text",
    [
        "#####/#S#E#/#   #/#####",
        "#####/#a#b#/#...#/#####",
        "#####/#S#F#/#***#/#####",
        "#####/#S#E#/#XXX#/#####",
        "Notes/---/# # # # #/# s # g #/# - - - #/# # # # #",
        "#####/#@#X#/#   #/#####",
        "#####/#S#T#/#   #/#####",
        "%%%%%/%P%.%/%   %/%%%%%",
        "+++++/+S+E+/+   +/+++++",
        "00000/0X0Y0/0   0/00000",
        "WWWWW/WSWGW/W...W/WWWWW",
        "11111/1S1E1/10001/11111",
        "1,1,1,1,1/1,2,1,3,1/1,0,0,0,1/1,1,1,1,1",
        "# # # # #/# S # G #/#       #/# # # # #",
        "#\t#\t#\t#\t#/#\tS\t#\tG\t#/#\t\t\t\t#/#\t#\t#\t#\t#",
        "██████████/██S ██ G██/██      ██/██████████",
        "  #####  /  #S#G#//  #   #/  #####/     ",
        "1 1/1 3/4 5/%%%%%/%-%-%/%---%/%%%%%",
        "Level one/─────────/#####/#S#G#/#   #/#####/─────────",
        "maze = ['#####', '# # #', '#   #', '#####']/start, goal = (1, 1), (1, 3)",
        "maze = ['#####', '# # #', '#   #', '#####']/src = (1, 1)/dst = (1, 3)",
        '{"maze": ["#####", "# # #", "#   #", "#####"], "maze_start": [1, 1], "mazeEnd": [1, 3]}',
        "4x5* o12/*****/*1*2*/*   */*****",
        "4 5/1 1/1 3/11111/10101/10001/11111",
        "maze = [/'#####',/'#S#G#',/'#   #',/'#####']",
        'maze = """/#####/#S#G#/#   #/#####/"""',
        "maze = [[1,1,1,1,1],[1,0,1,0,1],[1,0,0,0,1],[1,1,1,1,1]]/start = (1, 1)/goal = (1, 3)",
    ],
)
def test_marked_tiles_in_a_border(text):
    assert mw.loads(lines(text)) == WALLED


def test_dos_blocks():
    assert mw.loads(lines("█████/█S█G█/█   █/█████").encode("cp437")) == WALLED


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("2 3/0 0 1/0 0 1//1 1 0/1 1 1", "walls"),
        ("2 3/T T F/T T F/F F T/F F F", "walls"),
        ("+-+-+-+/|     |/+-+-+ +/|     |/+-+-+-+", "art"),
        ("+--+--+--+/|S       |/+--+--+  +/|       G|/+--+--+--+", "art"),
        ("+--+--+--+/|        |/|        |/+--+--+  +/|        |/|        |/+--+--+--+", "art"),
        (".--.--.--./|        |/:--:--:  :/|        |/:--:--:--:", "art"),
        (" - - -/|. . .|/ - -/|. . .|/ - - -", "art"),
        ("['+-+-+-+', '|     |', '+-+-+ +', '|     |', '+-+-+-+']", "list"),
        ("+──+──+──+/│        │/+──+──+  +/│        │/+──+──+──+", "art"),
        ("Level one/─────────/+-+-+-+/|     |/+-+-+ +/|     |/+-+-+-+", "art"),
        ('maze = """+-+-+-+/|     |/+-+-+ +/|     |/+-+-+-+"""', "list"),
        (" _ _ _/|_ _  |/|_ _ _|", "art"),
        ("+ +-+-+/|     |/+-+-+ +/|      /+-+-+-+", "art"),
        ("┌─────┐/│     │/├──── │/│     │/└─────┘", "box"),
        ("║ ════╗/║     ║/╠════ ║/║     ║/╚════ ║", "box"),
        ("┌─────┐/├───╴ │/└─────┘", "box"),
        ("┌───────────┐/│ S━━━━━━━┓ │/├───────╴ ┃ │/│         G │/└───────────┘", "box"),
        ("╔══╗/╠═╸║/╚══╝", "box"),
        ("D53/D56//0,0/2,1/EES", "hex"),
        ("d53/d56//(0, 0)/(1, 2)/EES", "hex"),
    ],
)
def test_thin_walls(text, format):
    found = reading(lines(text))
    assert (found.maze, found.format) == (THIN, format)


def test_micromouse_files_run_from_the_bottom_left_to_the_centre():
    expected = THIN.with_endpoints((1, 0), [(0, 1), (1, 1)])
    art = "o---o---o---o/|           |/o---o---o   o/|           |/o---o---o---o"
    num = "0 0 1 0 1 1/0 1 1 0 1 1/1 0 1 0 1 0/1 1 1 0 1 0/2 0 0 1 1 0/2 1 1 1 0 0"
    assert mw.loads(lines(art)) == mw.loads(lines(num)) == expected


def test_maz_counts_y_upwards_and_keeps_a_wall_that_one_cell_states():
    cells = bytearray(256)
    cells[1 * 16 + 0] = 1  # North of x=1, y=0.
    maze = mw.loads(bytes(cells))
    assert maze.neighbors((15, 1)) == [(15, 2), (15, 0)]
    assert (15, 1) not in maze.neighbors((14, 1))
    assert (maze.start, maze.goals) == ((15, 0), ((7, 7), (7, 8), (8, 7), (8, 8)))


def test_pyamaze_runs_from_the_bottom_right():
    rows = ["1,0,0,0", "1,1,0,0", "0,1,0,1", "1,0,0,0", "1,1,0,0", "0,1,1,0"]
    cells = [f'"({at // 3 + 1}, {at % 3 + 1})",{row}\r\r\n' for at, row in enumerate(rows)]
    assert mw.loads("  cell  ,E,W,N,S\n" + "".join(cells)) == THIN.with_endpoints((1, 2), [(0, 0)])


@pytest.mark.parametrize("true_is_wall", [True, False])
def test_an_object_for_each_cell(true_is_wall):
    def cell(passages):
        names = enumerate(["top", "right", "bottom", "left"])
        return {name: bool(passages >> side & 1) != true_is_wall for side, name in names}

    rows = [list(map(cell, row)) for row in THIN.to_numpy().tolist()]
    assert mw.loads(json.dumps({"cells": rows})) == THIN


@pytest.mark.parametrize(
    ("text", "options", "start", "goal"),
    [
        ("#S###/#   #/###G#", {"start": (1, 2)}, (1, 2), (2, 3)),
        ("3/1 0 1/1 0 1/1 0 1", {}, (0, 0), (2, 2)),
        ("#.###/#...#/###.#", {}, (0, 1), (2, 3)),
        ("#.###/#...#/###.#", {"start": (2, 3)}, (2, 3), (0, 1)),
        ("#####/#S..#/###.#", {}, (1, 1), (2, 3)),
        ("#####/#...#/#..##/#####", {}, (1, 1), (2, 2)),
        ("#.../..../....", {}, (0, 0), (2, 3)),
        ("type octile/height 3/width 5/map/@.@.@/@...@/@@.@@", {}, (0, 1), (2, 2)),
        ("┌───┐/│ │ ⇨/│ │ │/⇨   │/└───┘", {}, (1, 0), (0, 1)),
        ("        #####/        #    <--END/START-->    #/        #####", {}, (2, 0), (1, 4)),
    ],
)
def test_end_points(text, options, start, goal):
    maze = reading(lines(text), **options).maze
    assert (maze.start, maze.goals) == (start, (goal,))


def test_the_wall_flag_is_suggested_and_obeyed():
    text = lines("1 0 1 1/1 1 1 0/0 0 1 1")
    with pytest.warns(UserWarning, match="--wall 0"):
        mw.loads(text, start=(0, 0), goals=[(2, 3)])
    with pytest.raises(mw.MazeFormatError, match="--wall 0"):
        mw.loads(lines("1 0 1 1/1 1 1 1/1 1 1 1"))
    assert mw.loads(text, wall="0") == mw.loads(lines("aqaa/aaaq/qqaa"), wall="q") == OPEN


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("0000000/1111110/0100010/0111011/0000000", "open all round; if 0 is the wall"),
        ("1 2 3/0 0 1/1 0 0", "took line 1 as labels; if not, give --start-mark 2"),
        ("rows: 4/cols: 3/0 1 0/0 0 0/1 1 0", "says 'rows: 4', but has 3 rows"),
    ],
)
def test_a_likely_mistake_warns(text, warning):
    with pytest.warns(UserWarning, match=warning):
        mw.loads(lines(text))


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("S10/000/11G", "read '1' as wall"),
        ("######/#S#E #/#*** #/######", "read '*' as a route, which is open"),
        ("######/#S -E#/#  - #/######", "read ' ' and '-' as floor"),
    ],
)
def test_each_guess_at_a_symbol_is_noted(text, note):
    assert note in reading(lines(text)).notes


def test_a_row_of_spaces_is_floor():
    assert mw.loads(lines("S# /   / #G")).to_numpy("tiles").tolist() == [
        [0, 1, 0],
        [0, 0, 0],
        [0, 1, 0],
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "maze.txt: the file is empty"),
        ("5", "line 1: expected rows after the size"),
        ("11", "line 1: expected rows after the size"),
        ("8 16/0 1 0", "line 2: expected 16 values, found 3"),
        ("3/0 1 0/0 0/1 0 0", "line 3: expected 3 values, found 2"),
        ("3/0 1/0 0 0/1 0 0", "line 2: expected 3 values, found 2"),
        ("3/0 1 0/0 0 0/1 0", "line 4: expected 3 values, found 2"),
        ("3/0 1 0/0 0 0", "line 3: expected 3 rows, found 2"),
        ("2/0 1/0 0/1 0", "line 4: expected 2 rows, found 3"),
        ("3/0 1 0/0 10 0/1 0 0", "line 3: unknown symbol '10'"),
        ("3/0 1 0/0 7 0/1 0 0", "line 3: unknown symbol '7'"),
        ("3/0 1 0/0 x 0/1 0 0", "line 3: unknown symbol 'X'"),
        ("0 1 0/0 0 0/1 oops 0", "line 3"),
        ("0,1,0/0,,0/1,0,0", "line 2: expected 3 values, found 2"),
        ("0100/001/1100", "line 2: expected 4 values, found 3"),
        ("0/0 0 0/0 0 0", "at least 1x1"),
        ("-3/0 0 0/0 0 0", "at least 1x1"),
        ("99999999999/0 0 0", "line 1: .* more than the limit"),
        ("19000/0 0 0/0 0 0", "line 2: expected 19000 values, found 3"),
        ("2 3/0 0 0/0 1 0/0 0 0/1 0 0", "expected 2 rows, found 4"),
        ("3 3/0 1 1/0 0 1/1 0 1", "east walls, which need --south"),
        ("#.###/#...#/#####", r"1 gap \(at 0,1\); give --start and --goal"),
        ("#.#.#/#...#/###.#/#...#/#.###", "3 gaps"),
        ("#####/#S.S#/#.G.#/#####", "2 starts .* give --start"),
        ("#####/#S.E#/#.G.#/#####", "both 'G' and 'E' .* give --goal"),
        ("11111/10001/10021/11111", "'2' may mark an end point"),
        ("#######/#S~#~.#/#.....#/#~#.~G#/#######", "--wall '#' or --wall '#~'"),
        ("0 = wall, 1 = path/0 1 0/0 1 0/0 1 0", "says that 0 is a wall.* --wall 0"),
        ("1 = open, 0 = blocked/S 0 0/1 1 0/0 1 G", "says that 0 is a wall"),
        ("Key: 0 - obstacle/3 3/S 0 0/1 1 0/0 1 G", "says that 0 is a wall"),
        ("Walls are 0/3/1 0 0/1 1 0/0 1 1", "says that 0 is a wall"),
        ("# 1 means walkable/maze = [[0, 1, 0], [0, 1, 0]]", "says that 0 is a wall"),
        ("+---+---+/| S | 0 |/+---+---+/| 1 | G |/+---+---+", "line 1: .* a ruled table"),
        ("# 0 is a wall/maze = [[0, 1, 0], [0, 1, 0]]", "says that 0 is a wall.* --wall 0"),
        ("#######/#S0100#/#01110#/#0000E#/#######", "unknown symbol '1'"),
        ("0 0 0/0 1 0/0 0 0/start_pos = [0, 2]", "text states end points"),
        ("start: 1 0/goal: 0 1/+-+-+/|   |/+-+ +/|   |/+-+-+", "text states end points"),
        ("2 2/1 0/0 1/+-+-+/|   |/+-+ +/|   |/+-+-+", "may be end points"),
        ("+--+--+/|     |/|  |  |/+--+--+", "line 3: the lines do not form even cells"),
        ("Start: 1,2/0 0 0/0 1 0/0 0 0", "give --start and --goal"),
        ("#####/#...#/#####//#####/#...#/#####", "line 5: a second maze"),
        ("##.#/#..#/Level two/#..#/#.##", "line 3: expected a row of the maze"),
        ("Dear reader,/this is only a letter.", "found no maze"),
        ("1.5 2.5/3.5 4.5", "line 1: .* seem to be costs"),
        ("#####   legend: walls/#S.G#/#####", "line 1"),
        ("+-+-+/|   |/+-+-+//+-+-+/| | |/+-+-+", "line 5: a second maze"),
        ("┌───┐/│   │/└───┘//┌───┐/│   │/└───┘", "line 5: a second maze"),
        ("┌───────┐/│ ────╮ │/├───╴ │ │/│     │ │/└───────┘", "walls from the route"),
        ("+-----+/|S    |/|    E|/+-----+", "do not form even cells"),
        ('{"maze": [[0, 1], [0, 0]], "rows": 3}', '"rows" does not match'),
        ("999999/\f/99999heh 99999ile9999", "maze.txt"),
        ("[[0, 1], [0]]", "row 2: expected 2 values, found 1"),
        ("[[0, 1],/ [0, 0", "line 2: the file ends before the closing"),
        ("[[0 1 ... 1]/ [0 0 ... 0]]", "NumPy left values out"),
        ("[[[0, 1], [0, 0]], [[0, 0], [1, 0]]]", "2 lists of rows"),
        ('{"grid": [[0, 1], [0, 0]], "start": [5, 0]}', "'start' is no .* give --start"),
        ('{"name": "nothing"}', "found no list of rows"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ("+--+--+/|   | |/+--+--+", "do not form even cells"),
        ("+---+---+/|       |/+-- +   +/|       |/+---+---+", "line 3: the lines do not form"),
        ("+---+---+/| # |   |/+---+---+", "line 2: cannot tell whether '#' is a wall"),
        ("+---+---+/|   >   |/+---+---+", "cannot tell whether '>' is a wall"),
        ("9553/C55/D556//0,0/1,1", "line 2: expected 4 digits, found 3"),
        ("D53/D56//0,0/9,9", "line 5: x=9 y=9 is outside"),
        ("type octile/height 99999/width 99999/map/..", "more than the limit"),
        ("type octile/height 2/width 2/map/../.?", "line 6: unknown terrain"),
        ("version 1/0\ta.map\t4\t4\t0\t0\t1\t1\t2", "MovingAI scenario"),
        ("\0\1\2\3", "not text"),
    ],
)
def test_refusals_name_the_place_and_the_cause(text, message):
    with pytest.raises(mw.MazeFormatError, match=message):
        reading(lines(text))


def test_one_long_line_is_not_padded_into_a_huge_grid():
    with pytest.raises(mw.MazeFormatError, match="differ too much"):
        mw.loads("#" * 15_000 + "\n" + "#  #\n" * 15_000)
    with pytest.raises(mw.MazeFormatError, match="differ too much"):
        mw.loads("Title\n" + "\t" * 15_000 + "\nS\t\tG\n" + "x\t\n" * 15_000)


@pytest.mark.parametrize(
    "title", ["Maze 1 is open", "Level 1: path", "0 = open, 1 = blocked", "Version 2.0 - blocks"]
)
def test_a_title_is_no_legend_that_swaps_walls_and_floor(title):
    assert mw.loads(lines(f"{title}/0 1 0/0 1 0/0 0 0")) == mw.loads(lines("0 1 0/0 1 0/0 0 0"))
