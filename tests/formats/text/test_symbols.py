"""The flags that describe symbols, and errors that say what a file seems to be."""

import json
import re
import shlex

import pytest
from click.testing import CliRunner

import mazewalk as mw
from mazewalk.api.reading import Source, read
from mazewalk.cli.program import program
from tests.formats.dialects import lines, maze_of

ROOM = maze_of(["#####", "#S#G#", "#...#", "#####"])


def refusal(text, **options):
    with pytest.raises(mw.MazeFormatError) as error:
        mw.loads(lines(text), **options)
    return str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        "11111/1P1E1/1C0C1/11111",
        "XXXXX/X+X-X/X   X/XXXXX",
        "#####/#D#A#/#...#/#####",
        "#####/#M#C#/#+++#/#####",
        "B B B B B/B S B G B/B . . . B/B B B B B",
        "1 1/1 3/#####/#.#.#/#...#/#####",
        '{"walls": [[1,1,1,1,1],[1,0,1,0,1],[1,0,0,0,1],[1,1,1,1,1]],"start":[1,1],"end":[1,3]}',
        "#####/#@#$#/#...#/#####",
        "%%%%%/%P%.%/%oG %/%%%%%",
        "#####/#S#G#/#>>^#/#####",
        "⬛⬛⬛⬛⬛/⬛🚩⬛🏁⬛/⬛      ⬛/⬛⬛⬛⬛⬛",
        "  01234/0 #####/1 #S#G#/2 #...#/3 #####",
        "Level 1,,,,,/,C1,C2,C3,C4,C5/R1,x,x,x,x,x/R2,x,S,x,G,x/R3,x,,,,x/R4,x,x,x,x,x",
        ",,,,,/,x,x,x,x,x/,x,S,x,G,x/,x,,,,x/,x,x,x,x,x/,,,,,",
        "1/4 5/#####/#S#G#/#...#/#####",
        "1 4 5/#####/#S#G#/#...#/#####/0 0 0",
        "4 5 1/11111/10101/10001/11111/1 1 1 3",
        '{"width": 5, "height": 4, "start": {"x": 1, "y": 1}, "end": {"x": 3, "y": 1}, "walls": '
        + json.dumps(
            [{"x": x, "y": y} for y, x in zip(*ROOM.to_numpy("tiles").nonzero(), strict=True)],
            default=int,
        )
        + "}",
    ],
)
def test_read_without_flags(text):
    assert mw.loads(lines(text)) == ROOM


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("WWWWW/WSTGW/WCCCW/WWWWW", {"wall": "WT"}),
        ("WWWWW/WSTGW/WCCCW/WWWWW", {"passable": "C"}),
        ("#####/#DFS#/#...#/#####", {"wall": "#F", "start_mark": "D", "goal_mark": "S"}),
        ("#####/#E#S#/#...#/#####", {"start_mark": "E", "goal_mark": "S"}),
        ("11111/14171/10001/11111", {"start_mark": "4"}),
        ("00000/03040/01110/00000", {"passable": "1"}),
        ("AAAAA/ASAGA/AaaaA/AAAAA", {"passable": "a"}),
        ("house/tSrGe/i...n/stone", {"passable": "."}),
        ("|||||/|S|G|/|...|/|||||", {"wall": "|"}),
        (",,,,,/,S,G,/,...,/,,,,,", {"wall": ","}),
        ('#####/#S#G#/#,".#/#####', {"passable": '.,"'}),
        ("[[[[[/[S[G[/[...[/[[[[[", {"wall": "["}),
        (
            "9 9 9 9 99/9 10 9 20 9/9 0 0 0 9/9 9 9 9 9",
            {"wall": "9,99", "start_mark": "10", "goal_mark": "20"},
        ),
        (
            "rock,rock,rock,rock,rock/rock,S,rock,G,rock/rock,sand,sand,sand,rock/rock,rock,rock,rock,rock",
            {"wall": "rock", "passable": "sand"},
        ),
        ("＃＃＃＃＃/＃Ｓ＃Ｇ＃/＃＋＋＋＃/＃＃＃＃＃", {"passable": "＋"}),
        (
            "type octile/height 4/width 5/map/@@@@@/@ATB@/@.G.@/@@@@@",
            {"passable": ".G", "start_mark": "A", "goal_mark": "B"},
        ),
    ],
)
def test_flags_settle_it(text, options):
    assert mw.loads(lines(text), **options) == ROOM


def test_cells_beyond_the_labels_are_no_tiles():
    assert mw.loads(lines("Row,A,B,C,/1,S,#,G,/2,,,,/,,,,")) == maze_of(["S#G", "..."])


def test_a_space_that_is_not_passable_is_a_wall():
    assert mw.loads(lines("S**/  */G**"), passable="*") == maze_of(["S..", "##.", "G.."])


def test_the_flags_of_a_command():
    flags = ["--passable", "1", "--start-mark", "4", "--goal-mark", "3", "--json"]
    result = CliRunner().invoke(program, ["solve", "-", *flags], input=lines("3 1 1/0 0 1/4 1 1"))
    assert json.loads(result.stdout)["path"][:2] == [[2, 0], [2, 1]]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("3 5/1 3 1 1 1/1 0 1 0 1/1 0 1 4 0", [".S...", ".#.#.", ".#.G#"]),
        ("44444/42014/41114/40034/44444", ["#####", "#S#.#", "#...#", "###G#", "#####"]),
        ("#######/#S~~~G#/#.....#/##~####", ["#######", "#S###G#", "#.....#", "#######"]),
        ("Saab/bbab/Gaaa", ["S..#", "##.#", "G..."]),
        ("S,0,255/255,0,0/G,0,255", ["S.#", "#..", "G.#"]),
    ],
)
def test_one_of_the_offered_readings_is_the_right_one(text, rows):
    message = refusal(text)
    walls = [shlex.split(wall)[0] for wall in re.findall(r"--wall (\S+?),? ", message)]
    marks = dict(re.findall(r"--(start|goal)-mark (\d)", message))
    options = {f"{end}_mark": mark for end, mark in marks.items()}
    assert maze_of(rows) in [mw.loads(lines(text), wall=wall, **options) for wall in walls]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("191/191/111", r"'1' \(7\) and '9' \(2\); the numbers seem to be costs"),
        ("[[1, 1, 1], [1, 2, 1]]", "--from costs"),
        ("12 7 30/4 18 2/9 9 41", "--from costs"),
        ("2/B#E/.#.//.../###", "line 5: a second maze, or another floor"),
        ("2/2 3/S.#/..G/2 3/S##/..G", "line 5: a second maze"),
        ("x,x,x/x,,x/x,x,x/,,/x,x,x/x,,x/x,x,x", "line 5: a second maze"),
        ("[[[0, 1], [0, 0]], [[0, 0], [1, 0]]]", "several mazes or floors"),
        ("5 4/0 1/1 2/2 3/2 4", "edge list"),
        ("A B/B C/B D/D H", "edge list"),
        ("(0,0) -> (0,1)/(0,1) -> (1,1)/(1,1) -> (1,0)", "edge list"),
        ('{"nodes": [1, 2], "edges": [{"from": 1, "to": 2}]}', "edge list"),
        ('{"size": [4, 4], "blocked": [[0, 1], [3, 2]]}', "list the walls' coordinates"),
        ("#####/#S<G#/#...#/#####", "'<' seems to be a one-way tile"),
        ("#####/#SDG#/#...#/#####", "unknown symbol 'D'"),
        ("1 0 1 1/1 1 1 0/0 0 1 1", "1 may be the floor.*--wall 0"),
        ('{"grid": [[1, 1], [0, 1]], "start": [0, 0], "end": [0, 1]}', "both walls.*--wall 0"),
        ("S   #/# #  /     /    G", "spaces are floor.*--passable ' '"),
        ("S\t\t/x\t\t\t/\tx\tx\tG", "were tabs cut off"),
        ("My maze,,/,,/S,x,G/,x,/,,", "empty rows or columns at the edge"),
    ],
)
def test_the_error_says_what_the_file_seems_to_be(text, message):
    assert re.search(message, refusal(text))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("S.G", {"start_mark": "Q"}, r"no tile has the start mark 'Q'; the symbols are 'S' \(1\)"),
        ("+-+-+/|   |/+-+-+", {"goal_mark": "Q"}, "no cell has the mark 'Q'"),
        ("S.G", {"wall": ".", "passable": "."}, "cannot be both a wall and open"),
        ("\u2003 ;\u2003/\u2003 \u2003", {"passable": "_"}, "found no maze|is empty"),
        ("My maze,,,,,/,,WSTART-->W,,S", {"goal_mark": "S,", "start_mark": ", "}, "text"),
        ("S.G", {"passable": ""}, "passable must be a string of symbols"),
        (mw.dumps(ROOM, format="json"), {"passable": "."}, "--passable has no use in the json"),
    ],
)
def test_flags_that_cannot_be_followed(text, options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.loads(lines(text), **options)


def test_a_few_spaced_symbols_open_with_a_warning():
    with pytest.warns(UserWarning, match="took the spaces as separators.*--passable ' '"):
        assert mw.loads(lines("S #   #/  #    /  # # G")) == maze_of(["S#.#", ".#..", ".##G"])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("2 4/  S # G/      #", [".S#G", "...#"]),
        ("#,#,#,#/#,S, ,#//#, ,G,#/#,#,#,#", ["####", "#S.#", "#.G#", "####"]),
    ],
)
def test_blanks_count_as_the_size_or_the_border_shows(text, rows):
    assert mw.loads(lines(text)) == maze_of(rows)


@pytest.mark.filterwarnings("ignore:.* is written only beside")
@pytest.mark.parametrize("format", ["json", "tiled-json"])
def test_json_in_a_fence(format):
    text = f"Here it is:\n```json\n{mw.dumps(ROOM, format=format)}```\nEnjoy!\n"
    reading = read(Source("answer.md", text.encode()))
    assert (reading.maze, reading.format) == (ROOM, format)


def test_equal_offers_that_differ_are_both_named(monkeypatch):
    from mazewalk.formats import grids
    from mazewalk.formats.evidence import Offer, Strength

    monkeypatch.setattr(grids, "offer", lambda _: Offer("grid", Strength.PATTERN, "symbols"))
    text = "0 0 1 0 1 1/1 0 1 1 1 0"
    assert mw.loads(lines(text), format="num").kind == "walls"
    assert re.search("different mazes; give --from grid.*--from num", refusal(text))
