import re
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from pypdf import PdfReader

import mazewalk as mw
from mazewalk.books.artwork import DRAWINGS
from mazewalk.books.diagrams import Diagram
from mazewalk.books.pictures import read_picture
from mazewalk.books.planning import BOOK_KEYS, SECTION_KEYS, make_plan
from mazewalk.shapes.table import SHAPES
from tests.books.printing import assert_print_ready, texts
from tests.mutation import damaged_bytes

WHOLE = """
title = "Irrgärten"
subtitle = "Für Kinder"
author = "Ein Verlag"
copyright = '''
© 2026
Alle Rechte vorbehalten'''
instructions = "Finde den Weg."
paper = "6x9"
print_ready = true
seed = 3
start_picture = "art/red.png"
goal_picture = "house"

[labels]
maze = "Rätsel"
answers = "Lösungen"

[[section]]
title = "Formen"
intro = "Eins nach dem anderen."
prompt = "Los!"
level = 1
outlines = ["heart", "star"]
shapes = ["square", "hex"]

[[section]]
title = "Wörter"
texts = "JA"
goal_picture = ""

[[section]]
masks = "art/corner.txt"
sizes = ["4x6"]

[[section]]
count = 1
sizes = [[7, 8]]
weave = 1
corridors = true

[[section]]
reveals = "heart"
sizes = 16

[[section]]
mazes = ["art/own.json"]
"""


def test_a_plan_describes_a_whole_book():
    art = Path("plans/art")
    art.mkdir(parents=True)
    Path("plans/book.toml").write_text(WHOLE, "utf-8-sig", newline="\r\n")
    Image.new("RGBA", (300, 200), (255, 0, 0, 128)).save(art / "red.png")
    (art / "corner.txt").write_text("XX....\n" + "......\n" * 3)
    mw.save(mw.generate(4, shape="polar", seed=1), art / "own.json")

    heart, star, word, masked, woven, hidden, own = mw.book("book.pdf", plan="plans/book.toml")
    assert (heart.shape, star.shape) == ("square", "hex")
    assert all(len([*maze.cells()]) < 0.8 * maze.rows * maze.cols for maze in (heart, star, word))
    assert len([*masked.cells()]) == 22
    assert (woven.rows, woven.cols, bool(woven.crossings)) == (7, 8, True)
    middle = {(row, col) for row in range(5, 9) for col in range(4, 12)}
    assert len(middle & set(mw.solve(hidden))) >= 0.75 * len(middle)
    assert own == mw.load(art / "own.json")

    assert_print_ready("book.pdf")
    pages = texts("book.pdf")
    assert pages[0].split("\n")[:3] == ["Irrgärten", "Für Kinder", "Ein Verlag"]
    assert pages[1].split("\n")[:2] == ["© 2026", "Alle Rechte vorbehalten"]
    assert "Finde den Weg." in pages[3]
    assert "bridge" in pages[3]
    assert "Eins nach dem anderen." in pages[4]
    assert "Los!" in pages[5]
    assert "FINISH" not in pages[5]
    assert re.findall(r"Rätsel (\d)", "".join(pages)) == [*"1234567"] * 2
    reader = PdfReader("book.pdf")
    assert reader.metadata.author == "Ein Verlag"
    assert reader.pages[5].images[0].image.getpixel((0, 0)) == 165  # Half red, on white.


def test_flags_override_the_plan(cli):
    Path("book.toml").write_text('paper = "6x9"\ntitle = "Old"\nseed = 1\n[[section]]\ncount = 1')
    flags = ["--paper", "a4", "--title", "New", "--no-answers"]
    assert cli("book", "--plan", "book.toml", "-o", "book.pdf", *flags).stderr == ""
    assert round(PdfReader("book.pdf").pages[0].mediabox.width) == 595
    assert texts("book.pdf")[0].startswith("New")
    assert "Answers" not in "".join(texts("book.pdf"))
    result = cli("book", "--plan", "book.toml", "-o", "book.pdf", "--count", 20)
    assert "put count in one of its sections" in result.stderr


def test_a_section_keeps_its_mazes_when_another_changes():
    one, other = (
        mw.book("book.pdf", plan={"seed": 1, "section": [first, {"count": 2, "level": 2}]})
        for first in ({"count": 1, "level": 1}, {"count": 2, "level": 1, "shapes": "hex"})
    )
    assert one[1:] == other[2:]


def test_a_closed_rim_stays_closed():
    section = {"count": 1, "sizes": 14, "algorithm": "dungeon", "closed": True}
    (maze,) = mw.book("book.pdf", plan={"seed": 1, "section": [section]}, answers=False)
    assert (maze.start, maze.goals) == ((1, 1), ((12, 12),))


@pytest.mark.slow
def test_every_built_in_picture_keeps_the_rules():
    sections = [{"count": 1, "level": 1, "start_picture": name} for name in DRAWINGS]
    mw.book(
        "book.pdf",
        plan={"section": sections, "title_picture": "rocket"},
        paper="6x9",
        print_ready=True,
    )
    assert_print_ready("book.pdf")


@pytest.fixture
def drawn(monkeypatch):
    """Each maze that is drawn, with the width of its picture in points."""
    found, draw = [], Diagram.draw

    def noting(diagram, *arguments, **options):
        found.append((diagram._puzzle.maze, diagram.box.width))
        draw(diagram, *arguments, **options)

    monkeypatch.setattr(Diagram, "draw", noting)
    return found


@pytest.mark.parametrize("answers", [True, "key.pdf"])
def test_no_answer_is_larger_than_its_puzzle(drawn, answers):
    plan = {"seed": 1, "section": [{"count": 2, "sizes": ["12x9"], "per_page": 2}]}
    for maze in mw.book("book.pdf", plan=plan, paper="6x9", answers=answers):
        puzzle, answer = (width for each, width in drawn if each == maze)
        assert answer <= puzzle


def test_an_opener_shows_the_shape_of_its_section(drawn):
    sections = [{"title": shape, "shapes": shape, "count": 1, "level": 1} for shape in SHAPES]
    mw.book("book.pdf", plan={"seed": 1, "instructions": "", "section": sections}, answers=False)
    assert [maze.shape for maze, _ in drawn[1::2]] == [*SHAPES]
    assert [maze.shape for maze, _ in drawn[2::2]] == [*SHAPES]


@pytest.mark.parametrize("word", ["ZOE", "MAX"])
def test_a_word_as_wide_as_the_page_keeps_its_signs(word):
    plan = {"seed": 77, "section": [{"texts": word}]}
    mw.book("book.pdf", plan=plan, paper="6x9", print_ready=True, answers=False)
    _, instructions, puzzle, *_ = (" ".join(page.split()) for page in texts("book.pdf") if page)
    assert "from the dot to the star" in instructions
    assert {"START", "FINISH"} <= set(re.findall("START|FINISH", puzzle))


SECTION = "\n[[section]]\ncount = 1\n"


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ('titel = "x"' + SECTION, "titel: unknown key; did you mean title?"),
        ('cover = "car"' + SECTION, "cover: unknown key; did you mean title_picture?"),
        (SECTION + "words = 'A'", "section 1, words: unknown key; did you mean texts?"),
        (SECTION + "text = 'A'", "section 1, text: unknown key; did you mean texts?"),
        (SECTION + "files = 'a'", "section 1, files: unknown key; did you mean mazes?"),
        ("count = 5" + SECTION, "count: this is for a section"),
        ("seed = 0x" + "f" * 5000 + SECTION, "seed: a number here is far too large"),
        ("title" + ".a" * 50 + " = 1" + SECTION, "title: this is nested too deeply"),
        (SECTION + "sizes = 90\nfloors = 900", "section 1, floors: a maze of"),
        (SECTION + "sizes = 150\ntexts = '" + "W" * 200 + "'", "section 1, sizes: a maze of"),
        ("title = 3" + SECTION, "title: it must be text"),
        ('title = "مرحبا"' + SECTION, "title: the text's"),
        ('paper = "huge"' + SECTION, "paper: unknown paper"),
        ('print_ready = "yes"' + SECTION, "print_ready: expected true or false"),
        ("answers = 'key.pdf'" + SECTION, "answers: expected true or false"),
        ("answers_per_page = 0" + SECTION, "answers_per_page: it must be at least 1"),
        ("seed = -1" + SECTION, "seed: seed must be from 0"),
        ('theme = "pink"' + SECTION, "theme: unknown theme"),
        ('font = "no.ttf"' + SECTION, "font: no.ttf: No such file"),
        ("copyright = 2026" + SECTION, "copyright: expected text"),
        ('instructions = "' + "a\\n" * 300 + '"' + SECTION, "instructions: this text is too long"),
        (
            'title_picture = "book.toml"' + SECTION,
            "title_picture: book.toml is not a whole PNG or JPEG",
        ),
        ("[labels]\nmase = 'x'" + SECTION, "labels.mase: unknown key; did you mean maze?"),
        ("labels = 3" + SECTION, "labels: expected a table"),
        ('title = "x"', "section: there are no mazes"),
        ("[section]\ncount = 1", "section: begin each section with the line [[section]]"),
        (SECTION * 25, "section: the limit is 24"),
        (SECTION * 2 + "shape = 'hex'", "section 2, shape: unknown key; did you mean shapes?"),
        (SECTION + "paper = 'a5'", "section 1, paper: this is for the book"),
        (SECTION + "shapes = ['round']", "section 1, shapes: unknown shape"),
        (SECTION + "sizes = ['big']", "section 1, sizes: expected a size"),
        (SECTION + "sizes = [9000]", "section 1, sizes: a maze of 9000x9000 would have"),
        (
            SECTION + "sizes = [900]",
            "section 1, sizes: a maze of 900x900 would have cells under 1 mm on the page;"
            " make sizes smaller",
        ),
        (SECTION + "sizes = ['9x7']\nshapes = 'polar'", "section 1, sizes: the size of a polar"),
        (SECTION + "level = 9", "section 1, level: level must be at most 5"),
        (SECTION + "weave = 0.5\nshapes = 'hex'", "section 1, weave: a hex maze cannot be woven"),
        (SECTION + "braid = 2\nweave = 0.5", "section 1, braid: braid must be a number"),
        (SECTION + "floors = 'two'", "section 1, floors: floors must be a whole number"),
        (SECTION + "outlines = ['cat']", "section 1, outlines: unknown outline"),
        (SECTION + "outlines = ['heart', 'star']", "section 1, count: 1 mazes would leave out"),
        (SECTION + "texts = [3]", "section 1, texts: "),
        (SECTION + "masks = ['no.png']", "section 1, masks: no.png: No such file"),
        (SECTION + "reveals = ['no.png']", "section 1, reveals: no.png: No such file"),
        (SECTION + "invert_mask = 'no'", "section 1, invert_mask: expected true or false"),
        (SECTION + "goal_picture = 'cat'", "section 1, goal_picture: unknown picture 'cat'"),
        (SECTION + "intro = 'Hello'", "section 1, intro: this stands under the section's title"),
        (SECTION + "mazes = ['a.txt']", "section 1, count: this has no use for mazes from files"),
        ("[[section]]\nmazes = ['no.txt']", "section 1, mazes: no.txt: No such file"),
        ("[[section]]\ncount = 600\n" * 2, "section 2, count: a book holds at most 1000 mazes"),
    ],
    ids=lambda text: text.strip()[-40:],
)
def test_a_mistake_names_its_key(plan, message):
    Path("book.toml").write_text(plan, "utf-8")
    with pytest.raises(mw.MazeError, match=re.escape(f"book.toml: {message}")):
        mw.book("book.pdf", plan="book.toml")
    assert list(Path().iterdir()) == [Path("book.toml")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"seed = 1\npaper = 6x9\n", "not valid TOML: .*line 2.*: paper = 6x9"),
        ('title = "café"'.encode("latin-1"), "line 1: this is not UTF-8"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b"a" + b'."a" . a' * 20_000 + b" = 1", "line 1: keys are nested too deeply"),
        (b"#" * 200_001, "limit of 200 kB"),
    ],
    ids=["syntax", "encoding", "brackets", "dots", "length"],
)
def test_a_file_that_is_no_plan_is_refused(content, message):
    Path("book.toml").write_bytes(content)
    with pytest.raises(mw.MazeError, match=message):
        mw.book("book.pdf", plan="book.toml")


def test_a_damaged_plan_is_refused_or_understood():
    sound = b'seed = 3\nbleed = "3mm"\n[[section]]\ncount = 2\nsizes = [4, "5x6"]\nweave = 0.5\n'
    understood = 0
    for data in damaged_bytes(sound, 200):
        Path("book.toml").write_bytes(data)
        with suppress(mw.MazeError):
            understood += bool(make_plan({"plan": "book.toml"}).parts)
    assert 5 <= understood < 100


@pytest.mark.parametrize("key", dict.fromkeys([*BOOK_KEYS, *SECTION_KEYS]))
def test_no_key_takes_nonsense(key):
    section = {} if key == "mazes" else {"title": "A", "count": 1, "sizes": 4}
    plan = {"section": [section]}
    for value in {"x": 0}, [[{}]], date(2020, 1, 1):
        (section if key in SECTION_KEYS else plan)[key] = value
        with pytest.raises(mw.MazeError, match=f"^the plan: (section 1, )?{key}[:.]"):
            make_plan({"plan": plan})


def test_a_section_takes_the_pictures_that_the_book_has_read():
    Image.new("RGB", (2000, 1000)).save("wide.png")
    plan = make_plan({"plan": {"start_picture": "wide.png", "section": [{"level": 1}]}})
    ((section, _),) = plan.parts
    assert section.look.start_picture is plan.design.look.start_picture
    assert section.look.start_picture.size == (600, 300)


def test_a_damaged_picture_is_refused_or_read():
    Image.linear_gradient("L").resize((9, 7)).save("sound.jpg")
    read = 0
    for data in damaged_bytes(Path("sound.jpg").read_bytes(), 200):
        Path("a.jpg").write_bytes(data)
        with suppress(mw.MazeError):
            read += read_picture("a.jpg", Path(), 600, grey=True).mode == "L"
    assert 10 <= read < 190


def test_a_picture_with_a_note_that_unpacks_to_much_is_refused():
    notes = PngInfo()
    notes.add_text("note", "a" * 10**7, zip=True)
    Image.new("L", (4, 4)).save("a.png", pnginfo=notes)
    with pytest.raises(mw.MazeError, match="not a whole PNG"):
        mw.book("book.pdf", title_picture="a.png")
