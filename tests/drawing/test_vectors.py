"""SVG and PDF, as other programs read them."""

import itertools
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageFilter
from pypdf import PdfReader

import mazewalk as mw
from mazewalk.drawing.backends import pdf
from mazewalk.drawing.notebook import notebook_svg
from tests.drawing.sampling import sampled
from tests.mazes import SHAPES

SVG = "{http://www.w3.org/2000/svg}"
CASES = [
    *((mw.generate(7, shape=shape, seed=2), {}) for shape in SHAPES),
    (mw.generate(6, shape="polar", seed=2), {"heatmap": True, "style": "dark"}),
    (mw.generate(6, "directed", p=0.45, seed=2), {"reachable": True}),
    (mw.generate(6, wrap=True, seed=2), {"style": "paper"}),
    (mw.generate(9, "tiles-b", seed=2), {}),
]


def wall_figures(file):
    paths = ElementTree.parse(file).iterfind(f"{SVG}g[@class='walls']/{SVG}path")
    return "".join(path.get("d") for path in paths).split("M")[1:]


def assert_alike(file, other):
    """Edges may differ by a pixel, but no patch may."""
    with Image.open(file) as one, Image.open(other) as two:
        difference = ImageChops.difference(one.convert("RGB"), two.convert("RGB"))
    assert np.asarray(difference.filter(ImageFilter.MinFilter(3))).max() < 60


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's pdftoppm")
@pytest.mark.parametrize("case", sampled(range(len(CASES)), 0, 6, 7))
def test_the_pdf_looks_like_the_png(tmp_path, case):
    maze, options = CASES[case]
    for name in ("maze.png", "maze.pdf"):
        mw.draw(maze, tmp_path / name, route=mw.solve(maze), **options)
    command = ["pdftoppm", "-r", "96", "-singlefile", "maze.pdf", "page"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert_alike(tmp_path / "maze.png", tmp_path / "page.ppm")
    assert not PdfReader(tmp_path / "maze.pdf").pages[0].images


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_svg_looks_like_the_png(tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for maze, options in CASES:
            for name in ("maze.png", "maze.svg"):
                mw.draw(maze, tmp_path / name, route=mw.solve(maze), **options)
            page.goto((tmp_path / "maze.svg").as_uri())
            page.locator("svg").screenshot(path=tmp_path / "seen.png")
            assert_alike(tmp_path / "maze.png", tmp_path / "seen.png")


def test_each_straight_run_of_wall_is_one_line(tmp_path):
    maze = mw.generate((150, 170), start=(5, 5), goals=(9, 9), seed=1)
    mw.draw(maze, tmp_path / "maze.svg")
    tiles = maze.to_numpy("tiles")
    lines = [*tiles[::2, 1::2], *tiles.T[::2, 1::2]]
    runs = sum(wall for line in lines for wall, _ in itertools.groupby(line.tolist()))
    figures = wall_figures(tmp_path / "maze.svg")
    assert len(figures) == runs
    assert all(re.fullmatch(r"\d+ \d+[HV]\d+", figure) for figure in figures)


def test_slanted_walls_and_arcs_are_merged_too(tmp_path):
    file = tmp_path / "maze.svg"
    mw.draw(mw.generate((4, 7), "bond", p=0, shape="triangle", start=(1, 3), goals=(2, 3)), file)
    assert len(wall_figures(file)) == 5 + 6 + 6
    mw.draw(mw.generate(5, "bond", p=0, shape="polar", goals=(1, 1)), file)
    assert [figure.count("A") for figure in wall_figures(file) if "A" in figure] == [4] * 5


@pytest.mark.parametrize("title", ["<b>x</b> & y", "(a) \\ 100% #1", "Łódź, Αθήνα, Москва"])
def test_a_title_stays_text(tmp_path, title):
    for name in ("maze.svg", "maze.pdf"):
        mw.draw(mw.generate(5), tmp_path / name, title=title)
    text = ElementTree.parse(tmp_path / "maze.svg").find(f"{SVG}text")
    assert (text.text, list(text)) == (title, [])
    assert PdfReader(tmp_path / "maze.pdf").pages[0].extract_text().strip() == title


def test_a_long_pdf_page_stays_within_the_format(tmp_path):
    mw.draw(mw.generate((1, 5000)), tmp_path / "maze.pdf")
    assert PdfReader(tmp_path / "maze.pdf").pages[0].mediabox.width == pytest.approx(14_400)


@pytest.mark.parametrize("change", [lambda canvas: None, lambda canvas: canvas.gone])
def test_a_reportlab_that_ignores_or_refuses_our_filter_uses_its_own(change, tmp_path, monkeypatch):
    maze = mw.generate(5, seed=1)
    mw.draw(maze, tmp_path / "ours.pdf")
    monkeypatch.setattr(pdf, "_use_own_filter", change)
    monkeypatch.setattr(pdf, "_own_filter_works", pdf._own_filter_works.__wrapped__)
    mw.draw(maze, tmp_path / "theirs.pdf")
    ours, theirs = (PdfReader(tmp_path / name).pages[0] for name in ("ours.pdf", "theirs.pdf"))
    assert all("/FlateDecode" in page["/Contents"]["/Filter"] for page in (ours, theirs))
    assert ours.get_contents().get_data() == theirs.get_contents().get_data()


def test_a_notebook_gets_svg_unless_the_maze_is_large():
    assert ElementTree.fromstring(notebook_svg(mw.generate(20))).tag == f"{SVG}svg"
    assert notebook_svg(mw.generate(300)) is None
    assert notebook_svg(mw.generate((1, 2000))) is None
