"""A stored plan gives the same mazes for good. A new key gets a sample in a new folder."""

import hashlib
import json
import shutil
import tomllib
from pathlib import Path

import reportlab

import mazewalk as mw
from mazewalk.books.contents import LABELS
from mazewalk.books.planning import BOOK_KEYS, SECTION_KEYS
from tests.books.printing import texts

STORED = Path(__file__).with_name("stored")
HASHES = (
    "f7cb9472 ead09b49 cc97bd51 5aa9d379 d965a322 2079923e 251ba132 0a64149a e5e9a011"
    " dbd7d9f7 169bbe40 7beb4bc8 527ec0f6 29e29c63 5a9f4831 0a7f85bf d530608e"
)


def digest(maze):
    passages = [(cell, sorted(maze.neighbors(cell))) for cell in maze.cells()]
    parts = [maze.shape, maze.rows, maze.cols, passages, maze.start, maze.goals]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:8]


def test_the_samples_use_every_key():
    plans = [tomllib.loads(file.read_text("utf-8")) for file in STORED.glob("plan-*/book.toml")]
    sections = [section for plan in plans for section in plan["section"]]
    assert set().union(*plans) == {*BOOK_KEYS, "section"}
    assert set().union(*sections) == set(SECTION_KEYS)
    assert set().union(*(plan.get("labels", ()) for plan in plans)) == set(LABELS)


def test_plan_1_gives_the_mazes_that_it_always_gave(tmp_path):
    folder = shutil.copytree(STORED / "plan-1", tmp_path / "plan")
    shutil.copy(Path(reportlab.__file__).parent / "fonts/Vera.ttf", folder / "font.ttf")
    *mazes, word = mw.book(tmp_path / "book.pdf", plan=folder / "book.toml")
    assert " ".join(map(digest, mazes)) == HASHES
    assert mw.solve(word)  # Its cells depend on the library that draws the font.
    printed = "\n".join(texts(tmp_path / "book.pdf"))
    for words in "Every Key", "Second line.", "Rules", "Storey 2", "Puzzle 18", "Solutions":
        assert words in printed
