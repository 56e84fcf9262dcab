"""Paints mazes as other programs do, with no code in common with the reader or our own drawing."""

import io
import random
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image, ImageDraw

import mazewalk as mw

SCHEMES = [
    ("white", "black"),
    ("white", "black"),
    ("black", "white"),
    ("#f4ecd8", "#402810"),
    ("white", "navy"),
    ("#101828", "#e8e8a0"),
    ("#d0d0d0", "#404040"),
    ("#ffffe0", "#206020"),
    ("white", "#808080"),
]


@dataclass
class Look:
    pitch: float = 16
    thickness: float = 2
    margins: tuple[float, float, float, float] = (10, 10, 10, 10)
    floor: str = "white"
    wall: str = "black"
    smooth: bool = False
    rim: float = 1  # Its thickness, in walls.
    stretch: float = 1


def random_look(rng: random.Random) -> Look:
    pitch = rng.uniform(7, 34)
    share = rng.choice([rng.uniform(0.04, 0.2), rng.uniform(0.1, 0.38), rng.uniform(0.62, 0.7)])
    margins = tuple(rng.uniform(1, 50) for _ in range(4)) if rng.random() < 0.75 else (0,) * 4
    return Look(pitch, max(1, share * pitch), margins, *rng.choice(SCHEMES), rng.random() < 0.5)


class Canvas:
    """Takes places in cells, from the middle of the top left corner post."""

    def __init__(self, rows, cols, look):
        self.look, self.scale = look, 4 if look.smooth else 1
        left, top, right, bottom = look.margins
        rim = look.thickness * look.rim
        self.left, self.top = left + rim / 2, top + rim / 2
        width, height = cols * look.pitch * look.stretch + rim, rows * look.pitch + rim
        size = round(left + width + right), round(top + height + bottom)
        self.image = Image.new("RGB", [side * self.scale for side in size], look.floor)
        self.pen = ImageDraw.Draw(self.image)

    def box(self, row, col, last_row, last_col, grow):
        look = self.look
        xs = [self.left + c * look.pitch * look.stretch for c in sorted((col, last_col))]
        ys = [self.top + r * look.pitch for r in sorted((row, last_row))]
        edges = (xs[0] - grow, ys[0] - grow, xs[1] + grow, ys[1] + grow)
        left, top, right, bottom = (int(edge * self.scale + 0.5) for edge in edges)
        return left, top, max(left, right - 1), max(top, bottom - 1)

    def line(self, one, other, width, colour):
        self.pen.rectangle(self.box(*one, *other, width / 2), colour)

    def route(self, cells, colour, share=0.25):
        width = max(1, share * (self.look.pitch - self.look.thickness))
        for (row, col), (next_row, next_col) in pairwise(cells):
            self.line((row + 0.5, col + 0.5), (next_row + 0.5, next_col + 0.5), width, colour)

    def mark(self, cell, colour, share=0.7):
        centre = cell[0] + 0.5, cell[1] + 0.5
        radius = share * (self.look.pitch - self.look.thickness) / 2
        self.pen.ellipse(self.box(*centre, *centre, radius), colour)

    def finished(self):
        return self.image.reduce(self.scale)


def paint_walls(maze, look, *, gaps=True):
    """Paint thin walls, with gaps above the start and below the goal if asked."""
    canvas = Canvas(maze.rows, maze.cols, look)
    openings = {(maze.start, (-1, 0)), (maze.goals[0], (1, 0))} if gaps else set()
    for row, col in maze.cells():
        sides = {
            (-1, 0): ((row, col), (row, col + 1)),
            (1, 0): ((row + 1, col), (row + 1, col + 1)),
            (0, -1): ((row, col), (row + 1, col)),
            (0, 1): ((row, col + 1), (row + 1, col + 1)),
        }
        for step, ends in sides.items():
            beyond = row + step[0], col + step[1]
            if beyond not in maze.neighbors((row, col)) and ((row, col), step) not in openings:
                inner = 0 <= beyond[0] < maze.rows and 0 <= beyond[1] < maze.cols
                canvas.line(*ends, look.thickness * (1 if inner else look.rim), look.wall)
    return canvas


def paint_tiles(maze, look):
    canvas = Canvas(maze.rows, maze.cols, look)
    for row, tiles in enumerate(maze.to_numpy("tiles")):
        for col in tiles.nonzero()[0]:
            canvas.line((row, col), (row + 1, col + 1), 0, look.wall)
    return canvas


def random_maze(rng, least=4, most=24):
    """Make a maze that runs from the top row to the bottom row."""
    rows, cols = rng.randint(least, most), rng.randint(least, most)
    return mw.generate(
        (rows, cols),
        rng.choice(["backtracker", "kruskal", "prim", "division", "binary-tree"]),
        seed=rng.randrange(1 << 30),
        start=(0, rng.randrange(cols)),
        goals=[(rows - 1, rng.randrange(cols))],
    )


def encoded(image, format="PNG", **options):
    image.save(stream := io.BytesIO(), format, **options)
    return stream.getvalue()
