"""`draw` and `mazewalk draw`: options, refusals and files."""

import os
import re
import sys
from pathlib import Path

import matplotlib
import numpy as np
import pytest
import reportlab
from PIL import Image
from pypdf import PdfReader

import mazewalk as mw
from docs import make_gallery
from mazewalk.drawing.fonts import fonts_for

MAZE = mw.generate((4, 6), seed=1)
VERA = Path(reportlab.__file__).parent / "fonts/Vera.ttf"
SERIF = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSerif.ttf")


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.jpg", {}, "must end in one of .svg, .png, .pdf"),
        ("a.svg", {"route": True}, "route must be what solve returns"),
        ("a.svg", {"route": [(0, 0), (1,)]}, "route must be what solve returns"),
        ("a.svg", {"route": [(0, 0), (0, 6)]}, r"cell \(0, 6\) is outside the 4x6 grid"),
        ("a.svg", {"route": [(-1, 0)]}, "outside"),
        ("a.svg", {"style": "neon"}, "unknown theme 'neon'; choose from light"),
        ("a.svg", {"style": mw.Style(cell_size=3, wall_width=3)}, "--cell-size.* at least 4"),
        ("a.svg", {"title": 5}, "must be text"),
        ("a.svg", {"title": "a\0b"}, r"U\+0000"),
        ("a.svg", {"title": "a" * 201}, "limit is 200"),
        pytest.param(
            "a.pdf", {"title": "a\U000e0fff"}, r"U\+E0FFF.*--font", marks=pytest.mark.slow
        ),
        ("a.png", {"title": "Ж", "font": VERA}, "has no 'Ж'.*--font"),
        ("a.pdf", {"title": "a", "font": __file__}, "not a font.*--font"),
        ("a.pdf", {"title": "מבוך"}, "right to left"),
        ("a.pdf", {"title": "a", "font": 3}, "path of a file"),
        ("a.png", {"title": "a", "font": "."}, "folder"),
        ("a.png", {"heatmap": np.ones(2)}, "heatmap must be True or False"),
        ("a.gif", {"diagonal": np.ones(2)}, "diagonal must be True or False"),
        ("a.png", {"method": "guess"}, "unknown method"),
        ("a.gif", {"heatmap": True}, "heat map"),
    ],
)
def test_bad_options_are_refused_and_the_old_file_stays(name, options, message):
    Path(name).write_text("old")
    with pytest.raises(mw.MazeError, match=message):
        mw.draw(MAZE, name, **options)
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [(name, "old")]


@pytest.mark.parametrize(
    "fields",
    [
        {"cell_size": 0},
        {"cell_size": 2.5},
        {"margin": -1},
        {"wall_width": 10**9},
        {"background": '"/><script>'},
        {"wall_color": "#00000080"},
        {"route_color": "rgb(300, 0, 0)"},
        {"goal_color": 7},
    ],
)
def test_a_style_checks_its_fields(fields):
    with pytest.raises(mw.MazeError, match=next(iter(fields)).replace("_", " ")):
        mw.Style(**fields)


def test_the_cell_size_that_a_refusal_offers_is_the_largest_that_fits(monkeypatch):
    monkeypatch.setattr("mazewalk.drawing.framing.MAX_PIXELS", 10**6)
    with pytest.raises(mw.MazeError, match="--cell-size") as refusal:
        mw.draw(MAZE, "a.png", style=mw.Style(cell_size=9000))
    offered = int(re.search(r"of (\d+) or less", str(refusal.value))[1])
    mw.draw(MAZE, "a.png", style=mw.Style(cell_size=offered))
    with pytest.raises(mw.MazeError):
        mw.draw(MAZE, "a.png", style=mw.Style(cell_size=offered + 1))


@pytest.mark.parametrize(
    ("side", "name", "advice"),
    [(2300, "a.svg", "as .png"), (2300, "a.pdf", "as .png"), (5001, "a.png", "--to pixels")],
)
def test_too_many_cells_are_refused(side, name, advice):
    with pytest.raises(mw.MazeError, match=advice):
        mw.draw(mw.Maze.from_tiles(np.zeros((side, side), bool)), name)


@pytest.mark.parametrize("suffix", [".svg", ".PNG", ".pdf"])
def test_a_route_may_be_any_list_of_cells(suffix):
    route = mw.solve(MAZE)
    drawn = []
    for given in (route, iter(route), np.asarray(route), [route[0]], [], None):
        mw.draw(MAZE, f"a{suffix}", route=given)
        drawn.append(Path(f"a{suffix}").read_bytes())
    assert drawn[0] == drawn[1] == drawn[2] != drawn[4] == drawn[5]


@pytest.mark.parametrize("title", ["Maze", "W" * 90])
def test_a_title_is_whole_and_in_the_chosen_font(title):
    bands = []
    for font in (None, SERIF):
        mw.draw(MAZE, "a.png", title=title, font=font, style=mw.Style(margin=10))
        with Image.open("a.png") as image:
            bands.append(np.asarray(image.convert("L"))[:28] < 128)
        assert bands[-1].any()
        assert not bands[-1][:, [0, 5, -5, -1]].any()
    assert not np.array_equal(*bands)


def test_a_title_may_need_several_fonts(monkeypatch):
    symbols = SERIF.with_name("STIXSizOneSymReg.ttf")
    monkeypatch.setattr("mazewalk.drawing.fonts.fonts_at_hand", lambda: [VERA, symbols])
    title = "a ⟦b⟧"
    assert fonts_for(title) == dict.fromkeys("a b", VERA) | dict.fromkeys("⟦⟧", symbols)
    mw.draw(MAZE, "a.pdf", title=title)
    assert PdfReader("a.pdf").pages[0].extract_text().strip() == title


def test_a_title_may_have_no_width():
    mw.draw(MAZE, "a.pdf", title="\u0301", font=SERIF)
    assert PdfReader("a.pdf").metadata.title == "\u0301"


def test_a_font_whose_glyphs_are_damaged_is_refused():
    data = bytearray(VERA.read_bytes())
    entry = data.index(b"glyf")
    data[entry + 8 : entry + 12] = len(data).to_bytes(4)  # The glyphs now begin at the file's end.
    Path("a.ttf").write_bytes(data)
    with pytest.raises(mw.MazeError, match="font is damaged"):
        mw.draw(MAZE, "a.pdf", title="Maze", font="a.ttf")


def test_a_title_does_not_dwarf_a_long_strip():
    mw.draw(mw.generate((1, 5000)), "a.png", title="Corridor")
    with Image.open("a.png") as image:
        assert image.height < 150


@pytest.mark.parametrize("found_by", ["folder", "fontconfig", None])
def test_without_matplotlib_a_system_font_sets_greek_and_cyrillic(found_by, monkeypatch, tmp_path):
    if found_by == "fontconfig" and os.name != "posix":
        pytest.skip("the stand-in for fc-list is a shell script")
    font = tmp_path / "fonts/serif/Serif.TTF"
    font.parent.mkdir(parents=True)
    font.write_bytes(SERIF.read_bytes())
    font.with_name("Arial.ttf").write_text("damaged")
    if found_by == "fontconfig":
        Path("fc-list").write_text(f"#!/bin/sh\necho '{font}'\n")
        Path("fc-list").chmod(0o755)
    folders = [tmp_path / "fonts"] * (found_by == "folder")
    monkeypatch.setattr("mazewalk.drawing.fonts._SYSTEM_FOLDERS", folders)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    title = "Λαβύρινθοι, Лабиринты"
    if found_by is None:
        with pytest.raises(mw.MazeError, match=r"'Λ'.*--font"):
            mw.book("book.pdf", 1, title=title)
    else:
        mw.book("book.pdf", 1, title=title)
        assert PdfReader("book.pdf").pages[0].extract_text().startswith(title)


@pytest.mark.parametrize(
    "options",
    [
        {"heatmap": True},
        {"style": mw.Style(cell_size=3)},
        {"style": mw.Style(start_color="black", goal_color="black")},
    ],
)
def test_end_points_read_back_where_pixels_cannot_show_them(options):
    maze = mw.generate((7, 9), start=(3, 3), goals=[(1, 6), (5, 2)], seed=1)
    mw.draw(maze, "a.png", **options)
    read = mw.load("a.png")
    assert (read.start, read.goals) == (maze.start, maze.goals)
    assert np.array_equal(read.to_numpy("passages"), maze.to_numpy("passages"))


@pytest.mark.parametrize("size", [(9, 1), (17, 1), (3, 1), (1, 3), (2, 2)])
@pytest.mark.parametrize("cell_size", [None, 10])
def test_a_title_wider_than_the_maze_is_not_read_as_walls(size, cell_size):
    maze = mw.generate(size, seed=1)
    mw.draw(maze, "a.png", title="My maze", style=mw.Style(cell_size=cell_size))
    assert np.array_equal(mw.load("a.png").to_numpy("passages"), maze.to_numpy("passages"))


def test_the_command_passes_every_option_on(cli):
    mw.save(MAZE, "maze.json")
    flags = "--solution --heatmap --title Hi --theme paper --cell-size 20 --wall-width 3 --margin 1"
    colors = "--background tan --wall-color navy --route-color red --start-color blue"
    result = cli("draw", "maze.json", "-o", "a.svg", *flags.split(), *colors.split())
    assert (result.exit_code, result.stdout) == (0, "")
    inks = {"background": "tan", "wall_color": "navy", "route_color": "red", "start_color": "blue"}
    style = mw.Style("paper", cell_size=20, wall_width=3, margin=1, **inks)
    mw.draw(MAZE, "b.svg", route=mw.solve(MAZE), style=style, title="Hi", heatmap=True)
    assert Path("a.svg").read_text() == Path("b.svg").read_text()


def test_without_a_path_the_command_shades_what_is_reached(cli):
    result = cli("draw", "-", "--solution", "-o", "a.svg", input="3\n0 0 0\n1 1 1\n0 0 0\n")
    assert result.exit_code == 1
    assert "No path" in result.stderr
    assert 'class="shade"' in Path("a.svg").read_text()


def test_without_a_file_the_command_draws_in_characters(cli):
    mw.save(MAZE, "maze.json")
    assert len(cli("draw", "maze.json").stdout.splitlines()) > MAZE.rows
    refused = cli("draw", "maze.json", "--heatmap")
    assert refused.exit_code == 2
    assert "needs -o FILE" in refused.stderr


def test_a_pipe_is_not_as_small_as_a_screen(cli):
    mw.save(mw.generate((50, 60), seed=1), "maze.json")
    lines = cli("draw", "maze.json").stdout.splitlines()
    assert (len(lines), len(lines[0])) == (101, 241)
    mw.save(mw.generate((1, 600), seed=1), "maze.json")
    refused = cli("draw", "maze.json")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "-o maze.png" in refused.stderr


@pytest.mark.slow
def test_the_gallery_is_up_to_date(tmp_path):
    docs = Path(make_gallery.__file__).parent
    make_gallery.main(tmp_path)
    assert (tmp_path / "gallery.md").read_text("utf-8") == (docs / "gallery.md").read_text("utf-8")
    for file in tmp_path.rglob("*.png"):
        with Image.open(file) as made, Image.open(docs / file.relative_to(tmp_path)) as kept:
            made_grey, kept_grey = (np.asarray(image.convert("L"), int) for image in (made, kept))
        assert np.abs(made_grey - kept_grey).mean() < 2, file.name
