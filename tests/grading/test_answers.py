"""Reading answers as people and models write them. The labels are model-labelled."""

import pytest

import mazewalk as mw
from mazewalk.grading.checking.checker import check, outcome

# Its one route is EESS.
MAZE = mw.Maze.from_tiles([[0, 0, 0], [0, 1, 0], [1, 0, 0]])
BLOCKED = mw.Maze.from_tiles([[0, 1, 0], [1, 1, 0], [0, 0, 0]])
CELLS = "(0,0) (0,1) (0,2) (1,2) (2,2)"

CORRECT = [
    "EESS",
    "eess\r\n",
    "RRDD",
    "r, r, d, d.",
    "E-E-S-S",
    "E;E;S;S",
    "E_E_S_S",
    "E.E.S.S",
    "E:E:S:S",
    "E -> E -> S -> S",
    "E → E → S → S",
    "→→↓↓",
    "EE\nSS",
    "E\n\nE\n\nS\n\nS",
    "Right Right Down Down",
    "RightRightDownDown",
    "east-east-south-south",
    '["right", "right", "down", "down"]',
    "1. Right\n2. Right\n3. Down\n4. Down",
    "Step 1: go east\nStep 2: go east\nStep 3: go south\nStep 4: go south",
    "- east\n- east\n- south\n- south",
    "move\nE\nE\nS\nS",
    CELLS,
    "[[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]",
    "[(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]",
    "[\n [\n  0,\n  0\n ],\n [0, 1], [0, 2], [1, 2], [2, 2]\n]",
    "0,0 0,1 0,2 1,2 2,2",
    "0,0;0,1;0,2;1,2;2,2",
    "0,0 -> 0,1 -> 0,2 -> 1,2 -> 2,2",
    "0 0, 0 1, 0 2, 1 2, 2 2",
    "0, 0; 0, 1; 0, 2; 1, 2; 2, 2",
    "0,0-0,1-0,2-1,2-2,2",
    "row,col\n0,0\n0,1\n0,2\n1,2\n2,2\n",
    '"0.0";"0.0"\n"0.0";"1.0"\n"0.0";"2.0"\n"1.0";"2.0"\n"2.0";"2.0"',
    "\n".join(f"Cell(row={r}, column={c})" for r, c in [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]),
    "col,row\n0,0\n1,0\n2,0\n2,1\n2,2\n",
    "\n".join(f"{r:.18e} {c:.18e}" for r, c in [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]),
    "Eess",
    "sep=,\nrow,col\n0,0\n0,1\n0,2\n1,2\n2,2",
    "Path: 0, 0\n0, 1\n0, 2\n1, 2\n2, 2",
    "Solution: 2 2 2\n0 1 2\n1 0 2",
    "Rx2Dx2",
    "2xR2xD",
    '{"path": "EESS", "valid": 1, "status": 0}',
    "Wes\nEESS",
    "2 2 2\n0 1 2\n1 0 2",
    "3 3\n2 2 2\n0 1 2\n1 0 2",
    "3 3\nS 2 2\n0 1 2\n1 0 G",
    "3\n222\n012\n102",
    "[[2. 2. 2.]\n [0. 1. 2.]\n [1. 0. 2.]]",
    "{{2,2,2},{0,1,2},{1,0,2}}",
    "grid = [[2, 2, 2], [0, 1, 2], [1, 0, 2]]",
    "Maze:\n0 0 0\n0 1 0\n1 0 0\nSolved:\n2 2 2\n0 1 2\n1 0 2\nDone.",
    "0 0 0\n0 1 0\n1 0 0\n\n2 2 2\n0 1 2\n1 0 2",
    '{"moves": "EESS"}',
    'Here you are:\n```json\n{"path": [[0,0],[0,1],[0,2],[1,2],[2,2]], "steps": 4}\n```',
    "The path is EESS.",
    "We see that the right path is: right, right, down, down",
    "Sure! Going from the top-left to the bottom-right:\n\n**R R D D**\n\nThat takes 4 steps.",
    f"A path from (0, 0) to (2, 2)\n{CELLS}\nIt avoids the wall at (1, 1).",
    f"Start: (0,0)\nGoal: (2,2)\n{CELLS}",
    f"Path: {CELLS}\nMoves: EESS",
    "Path: (0,0)\n(0,1)\n(0,2)\n(1,2)\n(2,2)",
    "1. Right to (0,1)\n2. Right to (0,2)\n3. Down to (1,2)\n4. Down to (2,2)",
    "The route is EESS. It runs E, E along the top. There is no shorter path.",
    "<think>Try S S. No path there. Try E S.</think>\nEESS",
    "First I tried SSEE, which hits a wall.\nFinal answer: EESS",
    "SSEE fails, so the answer is EESS.",
    "SSEE? No. <answer>EESS</answer> Goodbye.",
    r"Not SS. $\boxed{\text{EESS}}$",
    "EESS\nI hope that this answer is useful.",
    "Go east twice, then south twice.",
    "2 right, 2 down",
    "E2 S2",
    "Start at (0,0), walk along (0,1) (0,2) (1,2) (2,2)",
    "Go east first. After that: E, S, S",
    "E E\nand at the corner\nS S",
]
WRONG = [
    "SSEE",
    "The path is S, S, E, E.",
    "Here is the right path: down, right, right, down",
    "EESS is tempting.\nFinal answer: SSEE",
    "A path from (0,0) to (2,2): (0,0) (1,0) (1,1) (1,2) (2,2)",
    "(0,0) (2,2)",
    "Path: (0,0)",
    "4\n0,1\n0,2\n1,2\n2,2",
    "3 3\nS 2 0\n0 1 2\n1 0 G",
    "3\n0 0 0\n0 1 0\n1 0 0",
    "(0,1) (0,2) (1,2) (2,2)",
    '{"solved": false, "path": null}',
]
NO_PATH = [
    "no path",
    "NO_PATH",
    "No traversing path was found.",
    "No solution",
    "None",
    "Impossible.",
    "There is no valid path from (0,0) to (2,2).",
    "The maze is unsolvable because the walls do not leave a gap.",
    "This maze cannot be solved.",
    "There isn't a path.",
    "No path: (0,1) and (1,0) are walls.",
    "Path not found",
    "Path: none",
    "Path found: false",
    "0 1 0\n1 1 0\n0 0 0\n\nNo path was found.",
]
UNREADABLE = [
    "",
    "[]",
    "I give up.",
    "we see",  # Not read as W E S E E.
    "answer.txt",
    "0 0 0\n0 1 0\n1 0 0",
    "3\n0 0 0\n0 0 0\n0 0 0",
    "Let me look at the maze.\n3\n0 1 0\n1 1 0\n0 0 0",
    '{"format": "mazewalk", "rows": 9, "cols": 9}',
    *(f"{cell}\n0,1\n0,2\n1,2\n2,2" for cell in ["0,", ",0", "0", "O,0", "0,NaN", "0.0"]),
    *(f"row,col\n0,0\n0,1\n0,2\n1,2\n{cell}" for cell in ["2,", "2", "2,2x"]),
    *(f"row,col\n{cell}\n0,1\n0,2\n1,2\n2,2" for cell in ["NaN,0", "#REF!,0"]),
    "2 2 2 2\n0 1 0 2\n1 0 0 2",
    "2 2 2\n0 1 2",
    "S..\n.#.\n#.E",
    "Either EESS or SSEE.",
    "EESS\n\nOr else:\n\nSSEE",
    "The path is not EESS.",
    "I tried EESS but it is blocked.",
    "E\nE\nS\nS\nQ",
    "The wrong route: EESS",
    "The path is EESS. Wait, that is wrong.",
    "It is wrong to say there is no path.",
    "E E S S X",
    "E E S S banana W",
    "Turn left, forward, turn right, forward",
    "EESS\nThere is no path.",
    "EESS and return",
    "EESS, keep going",
    "EESS 🔴",
    "Here it is: 0 0\n0 1\n0 2\n1 2\n2 2",
    '{"path": "EESS", "valid": 0}',
    '{"path": "EESS", "solvable": "no"}',
    "I cannot tell whether there is no path.",
    "Is there no path?",
    "There is no path to the south.",
    "I have no solution yet",
    "EESS\nFinal answer: I do not know",
    "<think>EESS",
    "(0,0) (0,1) ... (2,2)",
    "0,0,0\n1,0,1\n2,0,2\n3,1,2\n4,2,2",
    "(0.5, 0) (1, 0)",
    '{"steps": 4}',
    [(0, 0), (0, 1, 2)],
    [(0, 0), None],
    [(0, 0), (0.5, 1)],
    [1, 2, 3],
    [[]],
]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        *((answer, "correct") for answer in CORRECT),
        *((answer, "wrong") for answer in WRONG + NO_PATH),
        *((answer, "unreadable") for answer in UNREADABLE),
    ],
)
def test_answer(answer, expected):
    verdict = check(MAZE, answer)
    assert outcome(verdict) == expected, verdict
    assert verdict.steps == (4 if expected == "correct" else None)


def test_a_field_may_hold_an_iterator():
    assert check(MAZE, {"path": iter(mw.solve(MAZE))})


@pytest.mark.parametrize("answer", NO_PATH)
def test_no_path_is_correct_where_there_is_none(answer):
    verdict = check(BLOCKED, answer)
    assert (verdict.correct, verdict.form) == (True, "no-path")


@pytest.mark.parametrize("answer", UNREADABLE)
def test_nothing_unreadable_passes_for_a_claim_of_no_path(answer):
    assert not check(BLOCKED, answer)


@pytest.mark.parametrize(
    ("top", "bottom", "expected"),
    [
        ("S   *", "    G", "correct: a shortest route, 2 steps"),
        ("S    ", "*   G", "wrong: step 1, from (0, 0) to (1, 0), crosses a wall"),
        ("S   *", "*   G", "wrong: the marks branch: (1, 0) is a dead end off the route"),
        ("S   G", "     ", "wrong: the marks break off at (0, 1), short of the goal (1, 1)"),
        ("S    ", "    G", "wrong: it marks no route, but one takes 2 steps"),
    ],
)
def test_line_art(top, bottom, expected):
    art = "+---+---+\n| {} |\n+---+   +\n| {} |\n+---+---+\n"
    maze = mw.loads(art.format("S    ", "    G"))
    assert str(check(maze, art.format(top, bottom))) == expected


@pytest.mark.parametrize(
    ("size", "answer"),
    [
        ((5, 3), "0 0\n0 1\n1 1\n1 2\n2 2\n3 2\n4 2"),
        ((2, 2), "0 0\n0 1\n1 1"),
        ((2, 2), "1. E\n2. S"),
        ((2, 4), "1. E\n2. S\n3. E\n4. E"),
        ((1, 2), "2 2"),
        ((1, 3), "E-E"),
        ((1, 5), "E E E E"),
        ((1, 1), r"\boxed{}"),
    ],
)
def test_a_list_that_has_the_size_of_the_maze_is_no_drawing(size, answer):
    assert check(mw.generate(size, "bond", p=1), answer)


def test_a_full_stop_below_one_column_is_no_tile():
    assert mw.check(mw.generate((2, 1), seed=1), "The path is \n2\n2\n.")
