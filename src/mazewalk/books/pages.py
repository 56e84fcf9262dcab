"""The pages of a puzzle book. Lengths are in points."""

import math
import textwrap
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from mazewalk.books.papers import PAPERS
from mazewalk.drawing.backends.pdf import POINTS_A_PIXEL, Document
from mazewalk.drawing.scene import build_scene
from mazewalk.drawing.style import Style, blend, palette_of
from mazewalk.model.grid import Grid
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Box
from mazewalk.solvers.solving import solve
from mazewalk.support.errors import MazeError

_MARGIN = 45
_GUTTER = 22
_CAPTION = 22
_FOOTER = 14
_ANSWERS_A_PAGE = 6
_SMALLEST_CELL = 72 / 25.4  # A millimetre.
_LARGEST_CELL = 64
_FINENESS = 20  # Scenes are measured in whole pixels, so a point gets many.


class Puzzle(NamedTuple):
    maze: Maze
    difficulty: float


@dataclass(frozen=True)
class Pages:
    """A book's checked settings."""

    paper: str
    per_page: int
    style: Style
    title: str
    fonts: Mapping[str, Path]
    seed: int

    def check_fit(self, grid: Grid) -> None:
        """Refuse a maze whose cells would be too small to print."""
        if self._fits(grid, self.per_page):
            return
        fitting = [count for count in range(1, self.per_page) if self._fits(grid, count)]
        advice = f"--per-page {fitting[-1]} would fit" if fitting else "use a smaller --size"
        size = grid.tiling.size_text
        raise MazeError(f"a maze of {size} would have cells under 1 mm on the page; {advice}")

    def pdf(self, puzzles: Sequence[Puzzle], *, mazes: bool, answers: bool) -> bytes:
        document = Document(PAPERS[self.paper], self.title, self.fonts)
        if mazes:
            subtitle = "Find a way from the dot to the star."
            self._part(document, puzzles, self.title, subtitle, solved=False)
        if answers and mazes:
            self._part(document, puzzles, "Answers", "", solved=True)
        elif answers:
            self._part(document, puzzles, self.title, "Answers", solved=True)
        return document.finish()

    def _part(
        self, document: Document, puzzles: Sequence[Puzzle], title: str, subtitle: str, solved: bool
    ) -> None:
        grids = {layout_of(puzzle.maze).grid for puzzle in puzzles}
        count = self.per_page
        if solved and all(self._fits(grid, _ANSWERS_A_PAGE) for grid in grids):
            count = max(count, min(_ANSWERS_A_PAGE, len(puzzles)))
        name = "Answers" if solved else "Mazes"
        for first in range(0, len(puzzles), count):
            document.fill_page(palette_of(self.style).background)
            top: float = _MARGIN
            if first == 0:
                document.bookmark(name)
                top = self._heading(document, title, subtitle)
            slots = self._slots(grids, count, top)
            for number, slot in zip(range(first, len(puzzles)), slots, strict=False):
                self._puzzle(document, number + 1, puzzles[number], slot, solved)
            self._footer(document)
            document.canvas.showPage()

    def _heading(self, document: Document, title: str, subtitle: str) -> float:
        """Write a heading, and return where the room below it begins."""
        titled = title == self.title
        room, middle = document.width - 2 * _MARGIN, document.width / 2
        ems = document.ems(title, titled)
        size = 26 if 26 * ems <= 2 * room else 16
        lines = max(1, math.ceil(size * ems / room))
        y: float = _MARGIN - size / 4
        # Chinese and Japanese have no spaces, and break anywhere.
        unspaced = any(unicodedata.east_asian_width(character) == "W" for character in title)
        for line in textwrap.wrap(title, len(title) // lines + 8, break_long_words=unspaced):
            y += 1.25 * size
            document.text(line, (middle, y), size, self._ink(), titled=titled, room=room)
        if subtitle:
            y += 22
            document.text(subtitle, (middle, y), 10.5, self._ink(0.65))
        return y + _GUTTER

    def _footer(self, document: Document) -> None:
        y, ink = document.height - _MARGIN + _FOOTER / 2, self._ink(0.55)
        document.text(str(document.canvas.getPageNumber()), (document.width / 2, y), 9, ink)
        document.text(f"seed {self.seed}", (document.width - _MARGIN, y), 7, ink, align=1)

    def _puzzle(
        self, document: Document, number: int, puzzle: Puzzle, slot: Box, solved: bool
    ) -> None:
        cell = _cell_size(layout_of(puzzle.maze).grid, slot)
        chosen = self.style.wall_width
        wall = min(chosen * POINTS_A_PIXEL, cell / 3) if chosen else min(max(cell / 10, 0.45), 2.6)
        cell_size, wall_width = round(cell * _FINENESS), round(wall * _FINENESS)
        style = replace(self.style, cell_size=cell_size, wall_width=wall_width, margin=0)
        scene = build_scene(puzzle.maze, style, route=solve(puzzle.maze) if solved else None)
        view = scene.frame.box
        scale = min(cell, slot.width / view.width, (slot.height - _CAPTION) / view.height)
        width, height = view.width * scale, view.height * scale
        left = slot.left + (slot.width - width) / 2
        top = slot.top + _CAPTION + (slot.height - _CAPTION - height) / 2
        document.scene(scene, Box(left, top, width, height))

        size = min(15, 7 + slot.width / 50)
        middle, reach, y = left + width / 2, max(width, min(slot.width, 130)) / 2, top - 0.7 * size
        document.text(f"Maze {number}", (middle - reach, y), size, self._ink(), align=0)
        if not solved:
            rating = f"difficulty {puzzle.difficulty:.1f}"
            document.text(rating, (middle + reach, y), 0.65 * size, self._ink(0.65), align=1)

    def _slots(self, grids: set[Grid], count: int, top: float) -> list[Box]:
        """Divide a page into columns, and at least as many rows, so that cells are largest."""
        page_width, page_height = PAPERS[self.paper]

        def divided(columns: int) -> list[Box]:
            rows = math.ceil(count / columns)
            across = (page_width - 2 * _MARGIN + _GUTTER) / columns
            down = (page_height - _MARGIN - _FOOTER - top + _GUTTER) / rows
            return [
                Box(_MARGIN + column * across, top + row * down, across - _GUTTER, down - _GUTTER)
                for row, column in (divmod(place, columns) for place in range(count))
            ]

        choices = map(divided, range(1, math.isqrt(count + 1) + 1))
        return max(choices, key=lambda slots: min(_cell_size(grid, slots[0]) for grid in grids))

    def _fits(self, grid: Grid, count: int) -> bool:
        return _cell_size(grid, self._slots({grid}, count, _MARGIN)[0]) >= _SMALLEST_CELL

    def _ink(self, strength: float = 1) -> str:
        palette = palette_of(self.style)
        return blend(palette.background, palette.wall, strength)


def _cell_size(grid: Grid, slot: Box) -> float:
    box = grid.tiling.box
    return min(slot.width / box.width, (slot.height - _CAPTION) / box.height, _LARGEST_CELL)
