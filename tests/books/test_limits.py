"""What is too much for a book is refused before the work."""

import itertools
import os
from pathlib import Path

import pytest

import mazewalk as mw
from mazewalk.books import choosing
from mazewalk.books.planning import make_plan
from tests.processes import run_capped, stops_on_ctrl_c

POSTER = {"paper": "1200x1200mm"}


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ([{"count": 1000, "sizes": [4, 1000]}], "section 1, sizes: 1000 mazes of 1000x1000"),
        ([{"count": 40, "sizes": 1000}] * 2, "section 2, sizes: .* limit of 60 million cells"),
        ([{"count": 1, "sizes": 400, "corridors": True}], "100,000 cells for corridors"),
    ],
)
def test_too_many_cells_are_refused_before_any_grid_is_laid_out(sections, message, monkeypatch):
    monkeypatch.delattr("mazewalk.books.recipes.make_recipe")
    with pytest.raises(mw.MazeError, match=message):
        mw.book("book.pdf", plan={**POSTER, "section": sections})


def test_given_mazes_count_towards_the_limit():
    with pytest.raises(mw.MazeError, match=r"maze 1: .* 60 million cells"):
        mw.book("book.pdf", mazes=[mw.generate(300)] * 1000, **POSTER)


def test_a_thousand_full_pages_of_a4_are_within_the_limit():
    assert make_plan({"count": 1000, "sizes": [(289, 177)], "shapes": "hex"}).parts


@pytest.mark.slow
def test_a_thousand_huge_mazes_are_refused_in_little_memory():
    plan = 'paper = "1200x1200"\n[[section]]\ncount = 1000\nsizes = 800\nshapes = "organic"'
    Path("book.toml").write_text(plan)
    done = run_capped("-m", "mazewalk", "book", "--plan", "book.toml", "-o", "book.pdf")
    assert (done.returncode, "60 million cells" in done.stderr) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="needs named pipes and sparse files")
@pytest.mark.parametrize("key", ["font", "title_picture", "mazes", "masks", "reveals"])
def test_a_plan_names_no_folder_pipe_or_huge_file(key):
    os.mkfifo("pipe.png")
    Path("folder.png").mkdir()
    with Path("huge.png").open("wb") as stream:
        stream.truncate(2**31)
    for name, cause in ("pipe", "pipe or device"), ("folder", "folder"), ("huge", "limit"):
        named = {key: f"{name}.png"}
        plan = (
            named | {"section": [{}]} if key in ("font", "title_picture") else {"section": [named]}
        )
        with pytest.raises(mw.MazeError, match=f"{key}: {name}.png is .*{cause}"):
            mw.book("book.pdf", plan=plan)


@pytest.mark.parametrize("name", ["sizes", "shapes", "levels", "mazes", "masks"])
def test_an_endless_list_is_refused(name):
    with pytest.raises(mw.MazeError, match="more entries than the limit"):
        mw.book("book.pdf", **{name: itertools.repeat(3)})


def test_the_search_among_many_turns_grows_only_with_the_count(monkeypatch):
    made = []

    def never_harder(kind, seeds, seen):
        made.append(choosing.RatedMaze(maze, effort=0))
        return made[-1]

    maze = mw.generate(3)
    monkeypatch.setattr(choosing, "_new_puzzle", never_harder)
    chosen = choosing.by_effort([[None]] * 300, 300, 1, [], least=1)
    assert len(set(map(id, chosen))) == 300
    assert len(made) < 40 * 300


@pytest.mark.slow
def test_ctrl_c_leaves_the_old_book():
    Path("book.pdf").write_text("old")
    assert stops_on_ctrl_c("mw.book", "mw.book('book.pdf', 1000, levels=[5], sizes=150)", after=2)
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [("book.pdf", "old")]
