import itertools
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader

import mazewalk as mw
from tests.books.printing import texts
from tests.mazes import SHAPES, fewest_steps


def numbers(file):
    return [[int(found) for found in re.findall(r"Maze (\d+)", text)] for text in texts(file)]


@pytest.mark.parametrize(
    "options",
    [
        pytest.param({}, marks=pytest.mark.slow),
        {"shapes": SHAPES},
        pytest.param({"sizes": [10]}, marks=pytest.mark.slow),
        pytest.param({"algorithm": "tiles-b", "braid": 0.2}, marks=pytest.mark.slow),
        {"algorithm": "directed", "p": 0.6, "sizes": range(8, 14)},
        {"mask": np.tril(np.ones((16, 16), bool))},
    ],
)
@pytest.mark.parametrize("count", [4, pytest.param(16, marks=pytest.mark.slow)])
def test_difficulty_rises_strictly_and_is_printed(options, count):
    mazes = mw.book("book.pdf", count, seed=1, **options)
    measured = [mw.analyze(maze).difficulty for maze in mazes]
    assert len(set(mazes)) == count
    assert all(fewest_steps(maze) for maze in mazes)
    assert all(easier < harder for easier, harder in itertools.pairwise(measured))
    printed = re.findall(r"difficulty (\d+\.\d)", "".join(texts("book.pdf")))
    assert list(map(float, printed)) == measured


def test_sizes_and_shapes_get_equal_shares():
    mazes = mw.book("book.pdf", 12, seed=1, sizes=[(9, 12), 7], shapes=["hex", "square"])
    shares = Counter((maze.rows, maze.cols, maze.shape) for maze in mazes)
    assert shares == {
        (*size, shape): 3 for size in [(9, 12), (7, 7)] for shape in ["hex", "square"]
    }
    assert [maze.rows for maze in mw.book("book.pdf", 2, seed=1, sizes=range(5, 41))] == [5, 40]


@pytest.mark.parametrize("levels", [None, "easy"])
def test_rows_and_columns_are_kept_for_a_figure_that_one_number_would_widen(levels):
    making = {"seed": 1, "shapes": "triangle", "outline": "heart", "levels": levels}
    (square,) = mw.book("book.pdf", 1, sizes=["16x16"], **making)
    (widened,) = mw.book("book.pdf", 1, sizes=[16], **making)
    assert square.rows == square.cols == widened.rows < widened.cols


def test_a_size_with_too_few_difficulties_hands_on_its_share():
    mazes = mw.book("book.pdf", 8, seed=1, sizes=[2, 9])
    assert [maze.rows for maze in mazes] == [2] * 2 + [9] * 6


def test_one_maze_a_page_with_the_title_first_and_the_answers_last():
    title = "<b>x</b> & Ελλάδα, Київ, café"
    mw.book("book.pdf", 7, seed=1, sizes=[9], title=title)
    assert numbers("book.pdf") == [[1], [2], [3], [4], [5], [6], [7], [1, 2, 3, 4, 5, 6], [7]]
    assert texts("book.pdf")[0].startswith(title)
    assert texts("book.pdf")[7].startswith("Answers")
    reader = PdfReader("book.pdf")
    assert reader.metadata.title == title
    assert [round(side * 25.4 / 72) for side in reader.pages[0].mediabox[2:]] == [210, 297]
    fonts = reader.pages[0]["/Resources"]["/Font"].values()
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_three_to_a_page_fit_wherever_four_do():
    mw.book("book.pdf", 3, seed=1, sizes=[(90, 70)], per_page=3, answers=False)
    assert numbers("book.pdf") == [[1, 2, 3]]


def test_a_long_title_without_spaces_is_broken_into_lines():
    title = "☔" * 120  # As wide as Chinese, and in a font that the tests have.
    mw.book("book.pdf", 1, seed=1, title=title)
    lines = [line for line in texts("book.pdf")[0].splitlines() if "☔" in line]
    assert len(lines) > 1
    assert "".join(lines) == title


def test_a_prompt_is_never_dropped():
    mw.book("book.pdf", 1, seed=1, sizes=[4], prompt="Off you go!", answers=False)
    assert "Off you go!" in texts("book.pdf")[-1]


def test_only_the_answers_show_routes():
    mw.book("book.pdf", 2, seed=1, style=mw.Style(route_color="#ff00ff"))
    pages = PdfReader("book.pdf").pages
    assert [page.get_contents().get_data().count(b"1 0 1 RG") for page in pages] == [0, 0, 2]


def test_the_command_can_put_the_answers_elsewhere(cli):
    flags = ["--count", 5, "--per-page", 4, "--paper", "Letter", "--size", "6:10:2"]
    result = cli("book", "-o", "book.pdf", *flags, "--shape", "hex,polar", "--answers", "key.pdf")
    assert numbers("book.pdf") == [[1, 2, 3, 4], [5]]
    assert numbers("key.pdf") == [[1, 2, 3, 4, 5]]
    assert list(PdfReader("book.pdf").pages[0].mediabox) == [0, 0, 612, 792]
    seed = re.fullmatch(r"seed: (\d+)\n", result.stderr)[1]
    cli("book", "-o", "again.pdf", *flags, "--shape", "hex,polar", "--no-answers", "--seed", seed)
    assert Path("again.pdf").read_bytes() == Path("book.pdf").read_bytes()


@pytest.mark.slow
def test_a_seed_gives_the_same_bytes_in_another_process():
    mazes = mw.book("here.pdf", 4, seed=2, title="Лабиринт")
    flags = ["-o", "there.pdf", "--count", "4", "--seed", "2", "--title", "Лабиринт"]
    subprocess.run([sys.executable, "-m", "mazewalk", "book", *flags], check=True)
    assert Path("here.pdf").read_bytes() == Path("there.pdf").read_bytes()
    assert mw.book("here.pdf", 4, seed=2, paper="letter", per_page=2) == mazes
    assert not set(mw.book("here.pdf", 4, seed=3)) & set(mazes)


def test_a_seed_keeps_its_mazes_in_every_release():
    mazes = mw.book("book.pdf", 4, seed=2, shapes=SHAPES)
    assert [(maze.shape, maze.rows, maze.seed % 1000) for maze in mazes] == [
        ("square", 10, 690),
        ("hex", 21, 103),
        ("polar", 18, 256),
        ("triangle", 24, 289),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "count must be at least 1"),
        ({"count": 10**9}, "at most 1000"),
        ({"per_page": 13}, "at most 12"),
        ({"paper": "a9"}, "choose from a4, letter"),
        ({"sizes": (5, 10)}, "must be a list"),
        ({"sizes": []}, "empty"),
        ({"sizes": [2]}, "only 2 of 20 .* differ in difficulty; use a larger --size"),
        ({"sizes": [15_000]}, "under 1 mm.*make --size smaller"),
        ({"sizes": [100], "per_page": 12}, "--per-page 2 would fit"),
        ({"shapes": ["round"]}, "unknown shape"),
        ({"shape": "hex"}, "sizes and shapes"),
        ({"algorithm": "bond", "p": 0.1, "count": 1}, "have a path.*-p"),
        ({"colour": "red"}, "no option 'colour'"),
        ({"cover": "car"}, "no option 'cover'; did you mean title_picture"),
        ({"answers": "a\0.pdf"}, "no file name"),
        ({"answers": "book.pdf"}, "a file of their own"),
        ({"answers": "back"}, "must end in .pdf"),
        ({"answers": 1}, "True, False or the path"),
        ({"style": mw.Style(cell_size=9)}, "the page sets"),
        pytest.param({"title": "\U000e0fff"}, "--font", marks=pytest.mark.slow),
    ],
)
def test_what_cannot_be_printed_is_refused(options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.book("book.pdf", seed=1, **options)
    assert list(Path().iterdir()) == []


def test_a_key_that_cannot_be_written_leaves_the_old_book():
    Path("book.pdf").write_text("old")
    with pytest.raises(FileNotFoundError):
        mw.book("book.pdf", 2, answers="missing/key.pdf")
    assert Path("book.pdf").read_text() == "old"
