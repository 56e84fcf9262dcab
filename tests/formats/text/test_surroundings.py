"""What stands round a maze: text beside a sheet, legends, named positions and queries."""

import json

import pytest

import mazewalk as mw
from tests.formats.dialects import lines, maze_of, reading

WALLED = ["#######", "#S#...#", "#.#.#.#", "#...#G#", "#######"]
BESIDE = [
    {(0, 9): "Level one"},
    {(1, 8): "Made by Sam"},
    {(4, 8): "Steps", (4, 9): "12"},
    {(0, 9): "Key", (1, 9): "#", (1, 10): "wall"},
    {(0, 8): "#", (0, 9): "wall", (1, 8): "S", (1, 9): "start", (2, 8): "G", (2, 9): "goal"},
    {(row, 8): "Some remark" for row in range(5)},
    {(0, -2): "Level one", (2, 9): "Good luck"},
]


def sheet(rows, text, kind, floor=""):
    cells = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)} | text
    columns = range(min(col for _, col in cells), max(col for _, col in cells) + 1)
    table = [[cells.get((r, c), "").replace(".", floor) for c in columns] for r in range(len(rows))]
    if kind != "xlsx":
        return "".join(kind.join(row) + "\n" for row in table)
    from tests.formats.workbooks.samples import openpyxl, workbook

    def fill(book):
        for r, row in enumerate(table, 1):
            for c, value in enumerate(row, 1):
                if value == "#":
                    black = openpyxl.styles.PatternFill("solid", fgColor="000000")
                    book.active.cell(r, c).fill = black
                elif value:
                    book.active.cell(r, c, value)

    return workbook([], change=fill)


@pytest.mark.parametrize("kind", [",", "\t", "xlsx"])
@pytest.mark.parametrize("text", BESIDE)
def test_text_beside_a_sheet_is_passed_over(text, kind):
    assert mw.loads(sheet(WALLED, text, kind)) == maze_of(WALLED)
    assert mw.loads(sheet(WALLED, text, kind, floor=".")) == maze_of(WALLED)
    wall = "#000000" if kind == "xlsx" else "#"
    assert mw.loads(sheet(WALLED, text, kind), wall=wall) == maze_of(WALLED)


@pytest.mark.parametrize("kind", [",", "\t", "xlsx"])
def test_text_that_touches_the_maze_or_hides_its_edge_is_refused(kind):
    for place in (0, 7), (2, 7), (4, 7), (0, -1):
        with pytest.raises(mw.MazeFormatError, match="'My maze' is not clearly apart"):
            mw.loads(sheet(WALLED, {place: "My maze"}, kind))
    for rows in ["...", "S#G", ".#."], ["S..", "###", "G.."]:
        with pytest.raises(mw.MazeFormatError, match="text round the maze"):
            mw.loads(sheet(rows, {(0, 6): "My maze"}, kind))


@pytest.mark.parametrize(
    ("legend", "start"),
    [
        ("", (1, 1)),
        ("E = entrance, X = exit", (1, 1)),
        ("X is the start and E is the end", (1, 3)),
        ("Start: X, exit: E", (1, 3)),
    ],
)
def test_a_legend_says_which_mark_is_the_start(legend, start):
    assert mw.loads(lines(f"#####/#E#X#/#...#/#####//{legend}")).start == start


@pytest.mark.parametrize(
    "ends",
    [
        {"player": [2, 1], "treasure": [0, 2], "playerName": "Sam"},
        {"startRow": 2, "startCol": 1, "endRow": 0, "endCol": 2},
        {"start_x": 1, "start_y": 2, "goal_x": 2, "goal_y": 0},
    ],
)
def test_named_positions_are_the_end_points(ends):
    maze = mw.loads(json.dumps({"grid": [[0, 0, 0], [0, 1, 0], [0, 0, 0]], **ends}))
    assert (maze.start, list(maze.goals)) == ((2, 1), [(0, 2)])


def test_positions_with_unknown_names_are_asked_about():
    text = json.dumps({"grid": [[0, 0, 0], [0, 1, 0]], "cat": [1, 0], "milk": [0, 2]})
    with pytest.raises(mw.MazeFormatError, match=r"'cat' may be an end point.*--start and --goal"):
        mw.loads(text)


def test_a_query_as_wide_as_the_rows_is_no_row():
    grid = "4 4/0 0 1 0/1 0 1 0/0 0 0 0/0 1 1 0"
    assert mw.loads(lines(grid + "/0 0 3 3")) == mw.loads(lines(grid))


def test_only_end_points_that_are_used_are_noted():
    text = lines("4 4/..../.##./.#../..../1 1/3 3")
    assert "took goal (2, 2) from" in str(reading(text, start=(0, 1)).notes)
    assert "took" not in str(reading(text, start=(0, 1), goals=[(3, 3)]).notes)


def test_advice_parts_digits_with_commas():
    text = lines("0 3 1 0/3 0 3 3/2 3 0 3/0 3 3 3")
    with pytest.raises(mw.MazeFormatError, match="--wall 1,3"):
        mw.loads(text)
    ends = {"start": (0, 0), "goals": [(2, 2)]}
    assert mw.loads(text, wall="1,3", **ends) == mw.loads(text, wall="13", **ends)


@pytest.mark.parametrize(
    "text", ["S,x,,Finish/,,,/,,,x", "start,wall,path,end,,Level one/path,path,path,path,,"]
)
def test_a_first_row_with_words_is_no_title(text):
    maze = mw.loads(lines(text))
    assert (maze.start, list(maze.goals), mw.solve(maze).steps) == ((0, 0), [(0, 3)], 5)


def test_a_row_before_a_tab_and_a_remark_is_not_dropped():
    with pytest.raises(mw.MazeFormatError):
        mw.loads(lines("0 1 0\tLevel one/0 0 0/1 1 0"))
