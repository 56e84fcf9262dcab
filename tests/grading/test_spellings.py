"""Right and wrong routes of random mazes, in many spellings, against a plain walk over NetworkX."""

import random
from itertools import groupby, pairwise

import networkx as nx
import pytest

import mazewalk as mw
from mazewalk.grading.checking.checker import check, outcome

OFFSETS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}
WORDS = {"U": "up", "R": "right", "D": "down", "L": "left"}
COMPASS = {"U": "north", "R": "east", "D": "south", "L": "west"}
ARROWS = str.maketrans("URDL", "↑→↓←")


def cells_of(moves):
    cells = [(0, 0)]
    for move in moves:
        cells.append((cells[-1][0] + OFFSETS[move][0], cells[-1][1] + OFFSETS[move][1]))
    return cells


def runs(moves):
    return [(move, len(list(same))) for move, same in groupby(moves)]


def steps(moves):
    pairs = zip(moves, pairwise(cells_of(moves)), strict=True)
    return [(n, WORDS[move], at, to) for n, (move, (at, to)) in enumerate(pairs, 1)]


def stretches(moves):
    done, cells = 0, cells_of(moves)
    return [(WORDS[move], n, cells[(done := done + n)]) for move, n in runs(moves)]


SPELLINGS = {
    "gloss": lambda m: f"Final answer: {m} ({', '.join(WORDS[move] for move in m)})",
    "gloss below": lambda m: f"{' '.join(m)}\n{' '.join(WORDS[move] for move in m)}",
    "glossed items": lambda m: "\n".join(f"- {WORDS[move]} ({COMPASS[move]})" for move in m),
    "length": lambda m: f"{' '.join(m)} ({len(m)} moves)",
    "length below": lambda m: f"Path: {cells_of(m)}\nLength: {len(m) + 1}",
    "arrows": lambda m: "Path: " + " ".join(m).translate(ARROWS),
    "counts after": lambda m: ", ".join(f"{WORDS[move]} {n}" for move, n in runs(m)),
    "counts before": lambda m: " ".join(f"{n} {COMPASS[move]}" for move, n in runs(m)),
    "counts on lines": lambda m: "\n".join(f"{n} {WORDS[move]}" for move, n in runs(m)),
    "some counts": lambda m: ", ".join(WORDS[move] + f" x{n}" * (n > 1) for move, n in runs(m)),
    "packed counts": lambda m: "".join(f"{move}{n}" for move, n in runs(m)),
    "steps in brackets": lambda m: ", ".join(f"{WORDS[a]} ({n} steps)" for a, n in runs(m)),
    "sentences": lambda m: " ".join(f"Then go {n} steps {WORDS[a]}." for a, n in runs(m)),
    "stretches": lambda m: ", then ".join(f"{word} to {to}" for word, _, to in stretches(m)),
    "counted stretches": lambda m: "\n".join("Go {} {} to {}".format(*s) for s in stretches(m)),
    "numbered": lambda m: "\n".join(f"{n}. Move {word} to {to}" for n, word, _, to in steps(m)),
    "from and to": lambda m: "\n".join(f"{at} -> {to}" for _, _, at, to in steps(m)),
    "from and to in words": lambda m: " ".join(
        "Step {}: go {} from {} to {}.".format(*step) for step in steps(m)
    ),
    "table": lambda m: (
        "| Step | Move | From | To |\n|-|-|-|-|\n"
        + "\n".join("| {} | {} | {} | {} |".format(*step) for step in steps(m))
    ),
    "indices": lambda m: " ".join("[{}][{}]".format(*cell) for cell in cells_of(m)),
    "both forms": lambda m: f"Cells: {cells_of(m)}\nMoves: {m}",
}


def routes():
    """Yield mazes with their route, or with that route less a move, with another, or with more."""
    chance = random.Random(1)
    for seed in range(80):
        maze = mw.generate((chance.randint(2, 5), chance.randint(2, 5)), braid=0.3, seed=seed)
        moves = mw.solve(maze, "dfs").moves.translate(str.maketrans("NESW", "URDL"))
        at, other = chance.randrange(len(moves)), chance.choice("URDL")
        if seed % 2:
            moves = moves[:at] + chance.choice(["", other, moves[at] + other]) + moves[at + 1 :]
        cells = cells_of(moves)
        is_right = nx.is_path(maze.to_networkx(), cells) and cells[-1] in maze.goals
        yield maze, moves, "correct" if is_right else "wrong"


ROUTES = list(routes())


@pytest.mark.parametrize("shape", ["hex", "polar"])
@pytest.mark.parametrize("case", [str.lower, str.title])
@pytest.mark.parametrize("separator", ["\n", ", ", "-", " then "])
def test_a_side_whose_name_is_also_a_word_stays_a_move(shape, case, separator):
    used = set()
    for seed in range(6):
        maze = mw.generate(4, shape=shape, seed=seed)
        moves = mw.solve(maze).moves.split()
        assert check(maze, f"Path: {case(separator.join(moves))}").shortest, moves
        used.update(moves)
    assert used & {"IN", "SE"}


def test_packed_words_keep_the_slants_of_hexagons():
    assert check(mw.generate(3, "bond", p=1, shape="hex"), "southeastsouthwesteasteast").steps == 4


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("count", [20, pytest.param(len(ROUTES), marks=pytest.mark.slow)])
def test_no_verdict_is_reversed_and_few_are_withheld(spelling, count):
    withheld = []
    for maze, moves, expected in ROUTES[:count]:
        answer = SPELLINGS[spelling](moves)
        found = outcome(check(maze, answer))
        assert found in (expected, "unreadable"), answer
        withheld += [(expected, answer)] * (found == "unreadable")
    assert len(withheld) <= count // 10, withheld
