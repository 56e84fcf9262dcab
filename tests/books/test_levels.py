import re
from pathlib import Path

import numpy as np
import pytest

import mazewalk as mw
from tests.books.printing import texts
from tests.drawing.sampling import sampled


def test_each_level_is_a_named_section_in_the_contents(cli):
    cli("book", "-o", "book.pdf", "--levels", "easy, Tricky ones=4", "--count", 5, "--seed", 1)
    pages = texts("book.pdf")
    listed = dict(re.findall(r"^(\D+?)\s+(\d+)$", pages[2], re.MULTILINE))
    for name in ("How to play", "Easy", "Tricky ones", "Answers"):
        assert pages[int(listed[name]) - 1].startswith(name)
    headings = [re.match(r"Maze (\d)\s+(.*)", page) for page in pages]
    assert [found.groups() for found in headings if found] == [
        *((str(number), "Easy") for number in (1, 2, 3)),
        *((str(number), "Tricky ones") for number in (4, 5)),
    ]
    assert not re.search("seed|difficulty", "".join(pages))


@pytest.mark.parametrize(
    "shape", ["square", "polar", pytest.param("cairo", marks=pytest.mark.slow)]
)
def test_the_ends_vary(shape):
    mazes = mw.book("book.pdf", 12, seed=1, levels="easy", sizes=[7], shapes=shape, answers=False)
    assert len({maze.start for maze in mazes}) >= 4
    assert len({maze.goals for maze in mazes}) >= 3
    if shape == "polar":
        assert {maze.goals[0][0] for maze in mazes} == {0, 6}


def test_given_ends_are_kept():
    mazes = mw.book("book.pdf", 3, seed=1, levels=[2], sizes=[6], start=(2, 2), goals=[(0, 5)])
    assert {(maze.start, maze.goals) for maze in mazes} == {((2, 2), ((0, 5),))}


def test_sizes_are_shared_among_the_levels():
    mazes = mw.book("book.pdf", 4, seed=1, levels="easy,hard", sizes=[6, 7, 11, 12])
    assert [sorted(maze.rows for maze in part) for part in (mazes[:2], mazes[2:])] == [
        [6, 7],
        [11, 12],
    ]


def test_shapes_too_unlike_for_one_order_still_take_turns():
    mazes = mw.book("book.pdf", 6, seed=1, levels="medium", sizes=[7], shapes=["square", "polar"])
    assert [maze.shape for maze in mazes] == ["square", "polar"] * 3
    for first in (0, 1):
        efforts = [mw.analyze(maze).effort for maze in mazes[first::2]]
        assert efforts == sorted(efforts)


def test_a_seed_keeps_its_mazes_whatever_the_paper():
    options = {"seed": 2, "levels": "beginner,easy", "shapes": ["square", "polar"]}
    mazes = mw.book("book.pdf", 4, **options)
    assert mw.book("book.pdf", 4, paper="6x9", print_ready=True, per_page=4, **options) == mazes


@pytest.mark.parametrize("levels", [[], pytest.param(["--levels", "easy"], marks=pytest.mark.slow)])
def test_every_mask_is_used(cli, levels):
    Path("wide.txt").write_text("..........\n" * 3 + "XXXX......\n" * 3)
    Path("tall.txt").write_text("......\n" * 5 + "XXX...\n" * 5)
    flags = ["--mask", "wide.txt", "--mask", "tall.txt", "--count", 4, "--seed", 1, *levels]
    assert cli("book", "-o", "flags.pdf", *flags).exit_code == 0
    options = {"levels": levels[1:] or None, "masks": ["wide.txt", "tall.txt"]}
    mazes = mw.book("book.pdf", 4, seed=1, **options)
    assert Path("book.pdf").read_bytes() == Path("flags.pdf").read_bytes()
    assert sorted(bool(np.ptp([*maze.cells()], axis=0).argmax()) for maze in mazes) == [0, 0, 1, 1]


def test_a_mask_can_be_inverted(cli):
    Path("mask.txt").write_text("XXXXXX..\n" * 5)
    cli("book", "-o", "flags.pdf", "--mask", "mask.txt", "--invert-mask", "--count", 2, "--seed", 1)
    mazes = mw.book("book.pdf", 2, seed=1, mask="mask.txt", invert_mask=True)
    assert Path("book.pdf").read_bytes() == Path("flags.pdf").read_bytes()
    assert [len([*maze.cells()]) for maze in mazes] == [30, 30]


def test_maze_files_make_a_book_or_follow_the_levels(cli):
    own = [mw.generate(9, shape="hex", seed=1), mw.generate(5, "tiles-b", seed=1)]
    mw.save(own[0], "hex.json")
    mw.save(own[1], "tiles.txt")
    result = cli("book", "-o", "flags.pdf", "hex.json", "tiles.txt")
    assert (result.exit_code, result.stderr) == (0, "")
    assert mw.book("book.pdf", mazes=["hex.json", own[1]]) == own
    assert Path("book.pdf").read_bytes() == Path("flags.pdf").read_bytes()
    assert mw.book("book.pdf", 2, levels="easy", mazes=own)[2:] == own
    assert "More mazes" in texts("book.pdf")[2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"levels": "easy,meduim"}, "unknown level 'meduim'; choose from beginner"),
        ({"levels": [6]}, "unknown level 6"),
        ({"levels": []}, "empty"),
        ({"levels": "1,2,3", "count": 2}, "at least one maze for each"),
        ({"levels": "easy", "algorithm": "prim"}, "levels choose the algorithm"),
        ({"levels": "easy", "sizes": [2]}, "too few different mazes"),
        ({"mask": "a.txt", "masks": ["b.txt"]}, "either mask or masks"),
        ({"invert_mask": True}, "needs --mask"),
        ({"mazes": [mw.generate(4)], "count": 3}, "count has no use for mazes from files"),
        ({"mazes": [mw.generate(4), mw.generate(4, "bond", p=0)]}, "maze 2: it has no path"),
        ({"mazes": [mw.generate(300)]}, "maze 1: .* under 1 mm"),
        ({"mazes": [3]}, "expected the path of a file"),
    ],
)
def test_what_makes_no_book_is_refused(options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.book("book.pdf", **options)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("per_page", sampled([2, 3, 6], 3))
def test_mazes_lie_down_in_wide_slots_and_keep_their_cells(per_page):
    options = {"seed": 1, "levels": "medium", "answers": False}
    (tall,) = mw.book("book.pdf", 1, **options)
    (wide,) = mw.book("book.pdf", 1, per_page=per_page, **options)
    assert wide.cols > 1.5 * wide.rows
    assert wide.rows * wide.cols == pytest.approx(tall.rows * tall.cols, rel=0.1)
    assert mw.book("book.pdf", 1, per_page=per_page, paper="297x210", **options) == [tall]
