"""The pages of a bound book that hold no puzzle: title, copyright, contents and openers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from mazewalk.api.generating import generate
from mazewalk.books.choosing import RatedMaze
from mazewalk.books.contents import Look, Section
from mazewalk.books.diagrams import Diagram
from mazewalk.books.pictures import draw_picture
from mazewalk.books.sheet import SOFT, Sheet
from mazewalk.books.sizes import usual_size
from mazewalk.books.typesetting import Text, stock_text
from mazewalk.kernels.core.rng import mix
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Box

_TITLE_MAZE: dict[str, Any] = {"shape": "polar", "level": 2, "start": (5, 0), "goals": [(0, 0)]}
# Small mazes whose route takes the only tunnel, and the only stairs.
_RULES: dict[str, dict[str, Any]] = {
    "bridges": {"size": (3, 5), "weave": 1, "seed": 14},
    "stairs": {"size": 3, "floors": 2, "seed": 12},
}


class Entry(NamedTuple):
    """A line of the contents."""

    title: Text
    level: int | None
    page: int


def title_page(sheet: Sheet, subtitle: Text) -> None:
    design, unit = sheet.design, sheet.unit

    def at(share: float) -> float:
        return sheet.top + share * sheet.area.height

    heading = sheet.between(at(0.03), at(0.25), 0.03)
    y = sheet.block(design.title, heading, sheet.type(40, bold=True, align=0.5), drop=1)
    sheet.rule(y + 12 * unit, (sheet.middle - 28 * unit, sheet.middle + 28 * unit), 2.5)
    below = sheet.between(y + 24 * unit, at(0.38), 0.06)
    sheet.block(subtitle, below, sheet.type(13, SOFT, align=0.5))
    art = sheet.between(at(0.39), at(0.86), 0.08)
    if design.title_picture is not None:
        draw_picture(sheet.document, design.title_picture, art)
    else:
        rings = generate(6, "puzzle", seed=mix(design.seed, 0), **_TITLE_MAZE)
        _ornament(sheet, rings, design.look, art)
    name = sheet.between(at(0.89), at(0.98), 0.06)
    sheet.block(design.author, name, sheet.type(13, bold=True, align=0.5), drop=0.5)


def _ornament(sheet: Sheet, maze: Maze, look: Look, box: Box, pictures: bool = False) -> None:
    signs = sheet.signs(look) if pictures else ()
    diagram = Diagram(RatedMaze(maze), replace(look.style, corridors=True), box, signs, sheet.unit)
    sheet.draw(diagram, solved=True)


def copyright_page(sheet: Sheet) -> None:
    box = sheet.between(sheet.top, sheet.bottom - 10, 0.04)
    sheet.block(sheet.design.copyright, box, sheet.type(8, 0.85), drop=1)


def contents_page(sheet: Sheet, entries: Sequence[Entry]) -> None:
    unit = sheet.unit
    top = sheet.header(sheet.design.labels["contents"]) + 14 * unit
    step = min(38 * unit, (sheet.footer() - top) / len(entries))
    size = min(12.5, 0.6 * step / unit)
    for place, entry in enumerate(entries):
        y = top + (place + 0.6) * step
        sheet.line(entry.title, sheet.left, y, sheet.type(size), 0.62 * sheet.area.width)
        if entry.level:
            sheet.stars(entry.level, sheet.right - 42 * unit, y - 0.33 * size * unit, 5 * unit, 1)
        page = stock_text().followed_by(entry.page)
        sheet.line(page, sheet.right, y, sheet.type(size, bold=True, align=1))
        ends = [[(sheet.left + 1, y + 0.38 * step)], [(sheet.right - 1, y + 0.38 * step)]]
        sheet.document.shape([ends], None, sheet.ink(0.2), 0.75)


def instructions_page(sheet: Sheet, sections: Sequence[Section]) -> None:
    """Show a solved maze under the instructions, and one more for each special rule in the book."""
    design, unit = sheet.design, sheet.unit
    mazes = [puzzle.maze for section in sections for puzzle in section.puzzles]
    rules = []
    if any(maze.crossings for maze in mazes):
        rules.append("bridges")
    if any(layout_of(maze).grid.floors > 1 for maze in mazes):
        rules.append("stairs")

    top, bottom = sheet.header(design.labels["instructions"]) + 6 * unit, sheet.footer()
    height = bottom - top
    words = sheet.between(top, top + (0.6 - 0.14 * len(rules)) * height)
    top = sheet.block(design.instructions, words, sheet.type(10.5)) + 12 * unit
    row = 0.2 * height
    example = sheet.between(top, min(bottom - row * len(rules) - 8, top + 0.45 * height))
    maze = generate((5, 8), "kruskal", seed=3, start=(1, 0), goals=[(3, 7)])
    look = sections[0].look
    diagram = Diagram(RatedMaze(maze), look.style, example, sheet.signs(look), 0.85 * unit)
    sheet.draw(diagram, solved=True)
    for place, label in enumerate(rules):
        band = sheet.between(bottom - row * (len(rules) - place) + 10, 0)._replace(height=row - 16)
        picture = band._replace(width=0.45 * band.width)
        style = replace(look.style, corridors=label == "bridges")
        sheet.draw(Diagram(RatedMaze(generate(**_RULES[label])), style, picture), solved=True)
        beside = band._replace(left=sheet.middle, width=band.width / 2)
        sheet.block(design.labels[label], beside, sheet.type(10), drop=0.5)


def opening_page(sheet: Sheet, section: Section, number: int) -> None:
    """Announce a section, over a small maze in the shape of its first one."""
    unit, top, height = sheet.unit, sheet.top, sheet.area.height
    heading = sheet.between(top + 0.1 * height, top + 0.34 * height, 0.03)
    y = sheet.block(section.title, heading, sheet.type(32, bold=True, align=0.5), drop=1)
    if section.level:
        sheet.stars(section.level, sheet.middle, y + 26 * unit, 11 * unit, 0.5)
        y += 38 * unit
    words = sheet.between(y + 16 * unit, top + 0.66 * height, 0.1)
    y = sheet.block(section.intro, words, sheet.type(11.5, 0.85, align=0.5))
    look = section.look
    pictures = look.start_picture is not None and look.goal_picture is not None
    shape, seed = section.puzzles[0].maze.shape, mix(sheet.design.seed, number)
    size = usual_size(7, shape, height=45) if pictures else usual_size(11, shape, height=30)
    if isinstance(size, int):  # Rings cannot be a strip, so they get more of the page's height.
        maze = generate(4, "wilson", shape=shape, seed=seed, start=(3, 0), goals=[(0, 0)])
        share = 0.36
    else:
        rows, cols = size
        goal = rows - 2, cols - 1
        maze = generate(size, "wilson", shape=shape, seed=seed, start=(1, 0), goals=[goal])
        share = 0.22
    bottom = min(y + 24 * unit + share * height, sheet.bottom)
    box = sheet.between(y + 24 * unit, bottom, 0 if pictures else 0.06)
    _ornament(sheet, maze, look, box, pictures)
