"""Make gallery.md and its pictures, and the README's: `python docs/make_gallery.py [FOLDER]`."""

import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import mazewalk as mw
from mazewalk.drawing.style import THEMES
from mazewalk.generators.table import ALGORITHMS

SEED = 4
WIDTH = 440  # Twice the width shown, for fine screens.
COLUMNS = 3
SHAPES = {
    "square": 14,
    "hex": (16, 14),
    "triangle": (11, 18),
    "polar": 8,
    "cairo": 13,
    "organic": 14,
}
PHOTO = Path(__file__).parent.parent / "examples/photo.jpg"
PHOTO_CROP = (175, 138, 735, 698)  # A square round its maze.
CHANCES = {"directed": 0.62, "bond": 0.56, "site": 0.68}


def picture(maze, width=WIDTH, theme="light", solved=True, corridors=False, **options):
    """Draw a maze with the largest cells that keep it within a width."""
    route = mw.solve(maze) if solved else None
    cell_size = 10
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "maze.png")
        for _ in range(2):  # The first drawing is only measured.
            style = mw.Style(theme, cell_size=cell_size, margin=cell_size // 2, corridors=corridors)
            mw.draw(maze, file, route=route, style=style, **options)
            with Image.open(file) as opened:
                image = opened.convert("RGB")
            cell_size = cell_size * width // image.width
    return image


def shapes():
    for shape, size in SHAPES.items():
        yield shape, f"`--shape {shape}`", picture(mw.generate(size, shape=shape, seed=SEED))
    y, x = np.mgrid[1.2:-1:23j, -1.15:1.15:25j]
    heart = (x**2 + y**2 - 1) ** 3 < x**2 * y**3
    yield "mask", "`--mask FILE`", picture(mw.generate(None, mask=heart, seed=SEED))
    yield "wrap", "`--wrap`", picture(mw.generate(14, wrap=True, goals=(7, 7), seed=SEED))
    yield "weave", "`--weave 0.7`", picture(mw.generate(12, weave=0.7, seed=SEED))


def puzzles():
    def entry(name, flags, size, algorithm="puzzle", drawn=None, **making):
        maze = mw.generate(size, algorithm, seed=SEED, **making)
        return name, f"`{flags}`", picture(maze, **drawn or {})

    unsolved = {"solved": False}
    yield entry("level-1", "6 -a puzzle --level 1", 6, level=1, drawn={"corridors": True})
    yield entry("level-5", "30 -a puzzle --level 5", 30, level=5)
    yield entry("floors", "7 -a puzzle --floors 4", 7, floors=4)
    yield entry("heart", "26 -a puzzle --outline heart", 26, outline="heart")
    yield entry("star", "30 -a puzzle --shape hex --outline star", 30, shape="hex", outline="star")
    yield entry("text", "22 -a puzzle --text HI", 22, text="HI")
    yield entry("hidden", "40 --reveal star", 40, "backtracker", unsolved, reveal="star")
    yield entry("revealed", "the same, solved", 40, "backtracker", reveal="star")
    rooms = {"closed": True, "corridor_width": 2, "room": 12}
    yield entry(
        "rooms", "45 -a dungeon --closed --corridor-width 2 --room 12", 45, "dungeon", **rooms
    )


def algorithms():
    for name, entry in ALGORITHMS.items():
        size = 10 if name == "directed" else 25 if name.startswith("tiles") else 24
        size = 45 if name in ("cave", "dungeon") else size
        options = {"p": CHANCES[name]} if name in CHANCES else {}
        flags = f"-a {name}" + "".join(f" -p {p}" for p in options.values())
        mazes = (mw.generate(size, name, seed=seed, **options) for seed in itertools.count(SEED))
        maze = next(filter(mw.solve, mazes))
        yield name, f"`{flags}`<br>{entry.summary}", picture(maze, solved=False, heatmap=True)


def looks():
    maze = mw.generate(14, seed=SEED)
    for theme in THEMES:
        if theme != "light":
            yield theme, f"`--theme {theme}`", picture(maze, theme=theme)
    rings = mw.generate(12, "wilson", shape="polar", seed=SEED)
    yield "heatmap", "`--heatmap --theme dark`", picture(rings, theme="dark", heatmap=True)
    stuck = mw.generate(10, "directed", p=0.5, seed=SEED)
    yield "no-path", "`--solution` with no path", picture(stuck, reachable=True)
    woven = mw.generate(9, weave=1, seed=SEED)
    yield "corridors", "`--corridors`", picture(woven, theme="paper", corridors=True)
    y, x = np.mgrid[:32, :32]
    hills = mw.Maze.from_costs(np.round(5 + 4 * np.sin(x / 3.2) * np.cos(y / 4.1 - 2)))
    yield "costs", "A maze with costs", picture(hills)
    yield "braid", "`generate --braid 1`", picture(mw.generate(14, braid=1, seed=SEED))


SECTIONS = {
    "Shapes": ("Options of `mazewalk generate`; the pictures show the solution.", shapes),
    "Puzzles": ("Arguments of `mazewalk generate`; see [puzzles](puzzles.md).", puzzles),
    "Algorithms": (
        "Colour is the distance from the start (`mazewalk draw --heatmap`), which shows each"
        " algorithm's grain.\nWhite cells cannot be reached. See [algorithms](algorithms.md).",
        algorithms,
    ),
    "Looks": ("Options of `mazewalk draw`; see [drawing](drawing.md).", looks),
}


def solved_photo(side):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "solved.png")
        command = [sys.executable, "-m", "mazewalk", "solve", PHOTO, "-o", file]
        subprocess.run(command, check=True, capture_output=True)
        with Image.open(file) as image:
            return image.resize((side, side), Image.Resampling.LANCZOS, PHOTO_CROP)


def hero():
    def made(size, **options):
        return mw.generate(size, "puzzle", seed=7, **options)

    organic = mw.generate(14, "growing-tree", newest=0.93, shape="organic", seed=7)
    parts = [
        solved_photo(440),
        picture(made(22, outline="heart"), 450),
        picture(made(11, weave=0.8), 450, corridors=True),
        picture(organic, 450, heatmap=True),
        picture(made(7, floors=4), 420),
        picture(mw.generate(32, reveal="star", seed=7), 450),
    ]
    image = Image.new("RGB", (460 * len(parts), 480), "white")
    for place, part in enumerate(parts):
        image.paste(part, (460 * place + (460 - part.width) // 2, (480 - part.height) // 2))
    return image


def save(image, file):
    file.parent.mkdir(parents=True, exist_ok=True)
    image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(file, optimize=True)


def main(folder):
    lines = ["# Gallery", "", "`python docs/make_gallery.py` makes this page and its pictures."]
    for heading, (about, entries) in SECTIONS.items():
        cells = []
        for name, caption, image in entries():
            file = f"images/gallery/{name}.png"
            save(image, folder / file)
            cells.append(f'<img src="{file}" width="{WIDTH // 2}" alt="{name}"><br>{caption}')
        lines += ["", f"## {heading}", "", about, "", "| " * COLUMNS + "|", "|:-:" * COLUMNS + "|"]
        for first in range(0, len(cells), COLUMNS):
            lines.append(f"| {' | '.join(cells[first : first + COLUMNS])} |")
    (folder / "gallery.md").write_text("\n".join(lines) + "\n", "utf-8")
    save(hero(), folder / "images/hero.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
