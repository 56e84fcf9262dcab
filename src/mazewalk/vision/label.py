"""The line of text in which our own PNG files say what they show.

Pixels cannot show the size of an empty room, or tell random tiles from noise. The label settles
such cases; the walls always come from the pixels.
"""

import re
from typing import NamedTuple

from PIL import Image

from mazewalk.model.maze import Maze, describe_ends
from mazewalk.shapes.shape import Cell

KEY = "Maze"

_PAIR = r"\d{1,9},\d{1,9}"
_READABLE = re.compile(
    rf"([1-9]\d{{0,8}})x([1-9]\d{{0,8}}) (cells|tiles|pixels)(?: from ({_PAIR}) to((?: {_PAIR})+))?"
)
_OTHER_KIND = re.compile(r"\d[\w ,-]{0,80}\b(rings?|cells|tiles)\b[\w ,-]{0,80}")
_HIDDEN_PASSAGES = re.compile(r"one-way|woven|wrap|floors|\d+x\d+x\d+")


class Label(NamedTuple):
    """`kind` is cells, tiles or pixels; or else the description of another kind of maze."""

    kind: str
    size: tuple[int, int] | None = None
    ends: tuple[Cell, ...] = ()

    @property
    def traceable(self) -> bool:
        """Whether every passage is a gap between walls on the page, and may be used both ways."""
        return not _HIDDEN_PASSAGES.search(self.kind)


def label_of(image: Image.Image) -> Label | None:
    text = str(image.info.get(KEY, ""))
    if not (match := _READABLE.fullmatch(text)):
        return Label(text) if _OTHER_KIND.fullmatch(text) else None
    size = int(match[1]), int(match[2])
    pairs = (pair.split(",") for pair in f"{match[4] or ''}{match[5] or ''}".split())
    ends = tuple((int(row), int(col)) for row, col in pairs)
    if match[3] == "pixels" and size != (image.height, image.width):
        return None  # The picture was scaled or cropped since.
    inside = all(row < size[0] and col < size[1] for row, col in ends)
    return Label(match[3], size, ends if inside else ())


def label_text(maze: Maze, kind: str) -> str:
    return f"{maze.rows}x{maze.cols} {kind} {describe_ends(maze)}"
