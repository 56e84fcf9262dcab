import itertools
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

import mazewalk as mw
from mazewalk.books.papers import margins_for
from tests.books.printing import INNER_MARGINS, assert_print_ready, texts
from tests.drawing.sampling import sampled
from tests.mazes import fewest_steps

EXAMPLE = Path(__file__).parents[2] / "examples" / "book.toml"
THIN_AND_RED = mw.Style(wall_width=1, route_color="red")


@pytest.mark.parametrize("count", sampled([13, 160], 13))
def test_every_page_of_a_book_of_levels_keeps_the_rules(count):
    shapes = ["square", "hex", "triangle", "polar"]
    options = {"levels": "easy,medium,hard", "shapes": shapes, "paper": "6x9"}
    mazes = mw.book("book.pdf", count, seed=1, print_ready=True, **options)
    assert_print_ready("book.pdf")
    assert count < len(PdfReader("book.pdf").pages) <= 300
    assert len(set(mazes)) == count
    efforts = [mw.analyze(maze).effort for maze in mazes]
    assert efforts == sorted(efforts)
    third = count // 3
    for section in (mazes[: third + 1], mazes[third + 1 : -third], mazes[-third:]):
        assert all(maze.shape == shape for maze, shape in zip(section, itertools.cycle(shapes)))


@pytest.mark.slow
def test_the_example_keeps_the_rules_and_its_promise():
    mazes = mw.book("book.pdf", plan=EXAMPLE)
    assert_print_ready("book.pdf")
    assert all(map(fewest_steps, mazes))
    assert f"{len(mazes)} puzzles" in texts("book.pdf")[0]


@pytest.mark.parametrize(
    "options",
    [
        pytest.param({"sizes": [45]}, marks=pytest.mark.slow),
        {"algorithm": "tiles-b", "per_page": 4, "sizes": [11, 15], "count": 3},
        {"floors": 3, "sizes": [7]},
        pytest.param({"weave": 1, "sizes": [20], "style": THIN_AND_RED}, marks=pytest.mark.slow),
        {"weave": 1, "sizes": [8], "style": THIN_AND_RED},
        {"algorithm": "directed", "p": 0.7, "sizes": [9], "style": mw.Style(corridors=True)},
        {"title": "A very long title, which needs several lines " * 4},
        {"mazes": [mw.Maze.from_costs([[1, 5, 2], [3, 0, 9], [1, 1, 1]])], "count": 20},
    ],
)
def test_every_kind_of_maze_keeps_the_rules(options):
    mw.book("book.pdf", **{"count": 1, "paper": "6x9", "seed": 1, **options}, print_ready=True)
    assert_print_ready("book.pdf")


def test_bleed_is_added_on_three_sides_and_a_separate_key_keeps_the_rules(cli):
    flags = [
        "--paper",
        "8.5x11",
        "--print-ready",
        "--count",
        3,
        "--size",
        8,
        "--answers",
        "key.pdf",
    ]
    assert cli("book", "-o", "book.pdf", "--bleed", *flags).exit_code == 0
    assert_print_ready("book.pdf", (612, 792), 9)
    assert_print_ready("key.pdf", (612, 792), 9)
    assert re.findall(r"Maze (\d)", "".join(texts("key.pdf"))) == ["1", "2", "3"]


@pytest.mark.parametrize("pages", [24, 150, 152, 300, 302, 500, 502, 700, 702, 2000])
def test_the_inner_margin_grows_with_the_pages(pages):
    least = next(inches for most, inches in INNER_MARGINS.items() if pages <= most)
    assert margins_for(pages, print_ready=True).inner == 72 * (least + 0.25)


@pytest.mark.parametrize(
    ("paper", "millimetres"),
    [
        ("6x9", (152.4, 228.6)),
        pytest.param("8.5 X 11", (215.9, 279.4), marks=pytest.mark.slow),
        pytest.param('5.5" × 8.5"', (139.7, 215.9), marks=pytest.mark.slow),
        pytest.param("A5", (148, 210), marks=pytest.mark.slow),
        pytest.param("170x240", (170, 240), marks=pytest.mark.slow),
        ("297x210mm", (297, 210)),
        pytest.param("21x21cm", (210, 210), marks=pytest.mark.slow),
        ("100x100mm", (100, 100)),
    ],
)
def test_any_trim_size(paper, millimetres):
    mw.book("book.pdf", 1, seed=1, paper=paper, levels="beginner", print_ready=True)
    size = tuple(PdfReader("book.pdf").pages[0].mediabox[2:])
    assert [side * 25.4 / 72 for side in size] == pytest.approx(millimetres, abs=0.01)
    assert_print_ready("book.pdf", size)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"paper": "21x30"}, "100 to 1200 mm.*add the unit"),
        ({"paper": "6x9x2"}, "unknown paper"),
        ({"bleed": "2in"}, "up to 0.5in"),
        ({"style": "dark"}, "black and grey on white"),
        ({"sizes": [70], "paper": "6x9"}, "under 2 mm"),
    ],
)
def test_what_no_press_could_print_is_refused(options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.book("book.pdf", print_ready=True, **options)
    assert list(Path().iterdir()) == []
