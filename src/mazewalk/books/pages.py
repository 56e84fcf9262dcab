"""The order of a book's pages, and those that hold mazes. Lengths are in points."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from mazewalk.books import matter
from mazewalk.books.choosing import RatedMaze
from mazewalk.books.contents import Design, Section
from mazewalk.books.diagrams import LARGEST_CELL, Diagram
from mazewalk.books.sheet import SOFT, Sheet
from mazewalk.books.slots import CAPTION, FOOTER, GAP, MOST_A_PAGE, answers_a_page, slots, text_area
from mazewalk.books.typesetting import LEAST_TYPE, Text, Type, stock_text
from mazewalk.drawing.backends.pdf import Document
from mazewalk.drawing.style import palette_of
from mazewalk.model.maze import layout_of
from mazewalk.shapes.shape import Box

_LEAST_PRINTED_LINE = 0.75
_ANSWER_WALLS = "#7a7a7a"


class _Page(NamedTuple):
    """`entry` names what begins on this page, for the contents and the bookmarks."""

    draw: Callable[[Sheet], object]
    entry: Text | None = None
    level: int | None = None


@dataclass
class _Placed:
    """`cell` is the size at which a bound book drew the puzzle. Its answer is no larger."""

    number: int
    puzzle: RatedMaze
    section: Section
    cell: float = LARGEST_CELL


_BLANK = _Page(lambda sheet: None)


def book_pdfs(design: Design, sections: Sequence[Section], answers: object) -> Iterator[bytes]:
    """Print the book, and then its answers if they have a file of their own."""
    numbers = iter(range(1, 1 + sum(len(section.puzzles) for section in sections)))
    placed = [[_Placed(next(numbers), each, part) for each in part.puzzles] for part in sections]
    yield _pdf(design, placed, mazes=True, answers=answers is True)
    if not isinstance(answers, bool):
        yield _pdf(design, placed, mazes=False, answers=True)


def _pdf(design: Design, placed: list[list[_Placed]], *, mazes: bool, answers: bool) -> bytes:
    pages = [*_maze_pages(design, placed)] if mazes else []
    if answers:
        pages += _answer_pages(design, placed, alone=not mazes)
    if design.bound:
        pages = _with_front_matter(design, [run[0].section for run in placed], pages, mazes)
    if design.print_ready:
        pages += [_BLANK] * (len(pages) % 2)
    return _printed(design, pages)


def _printed(design: Design, pages: Sequence[_Page]) -> bytes:
    paper, strict = design.paper, design.print_ready
    # There is no bleed on the side of the spine.
    size = paper.width + paper.bleed, paper.height + 2 * paper.bleed
    document = Document(
        size,
        design.title.words,
        author=design.author.words,
        grey=strict,
        least_line=_LEAST_PRINTED_LINE * strict,
        least_type=LEAST_TYPE * strict,
    )
    for number, page in enumerate(pages, 1):
        if paper.bleed:
            left = 0 if number % 2 else paper.bleed
            trim = left, paper.bleed, left + paper.width, paper.bleed + paper.height
            document.canvas.setTrimBox(trim)
            document.canvas.setBleedBox((0, 0, *size))
        if not strict:
            document.fill_page(palette_of(design.look.style).background)
            if page.entry:
                document.bookmark(page.entry.words)
        page.draw(Sheet(document, design, text_area(design, number, len(pages)), number))
        document.canvas.showPage()
    return document.finish()


def _with_front_matter(
    design: Design, sections: Sequence[Section], body: list[_Page], mazes: bool
) -> list[_Page]:
    """Put the front matter first, in an even number of pages so the body opens on the right."""
    subtitle = design.subtitle if mazes else design.labels["answers"]
    front = [_Page(partial(matter.title_page, subtitle=subtitle))]
    entries: list[matter.Entry] = []
    if design.copyright:
        front.append(_Page(matter.copyright_page))
    if mazes and sum(bool(section.title) for section in sections) > 1:
        front.append(_Page(partial(matter.contents_page, entries=entries)))
    if mazes and design.instructions:
        draw = partial(matter.instructions_page, sections=sections)
        front.append(_Page(draw, design.labels["instructions"]))
    if len(front) % 2:
        front.insert(len(front) if design.copyright else 1, _BLANK)
    pages = front + body
    entries += [
        matter.Entry(page.entry, page.level, number)
        for number, page in enumerate(pages, 1)
        if page.entry
    ]
    return pages


def _maze_pages(design: Design, placed: list[list[_Placed]]) -> Iterator[_Page]:
    for order, run in enumerate(placed, 1):
        section = run[0].section
        if section.title:
            draw = partial(matter.opening_page, section=section, number=order)
            yield _Page(draw, section.title, section.level)
        count = section.look.per_page
        for first in range(0, len(run), count):
            on_page = run[first : first + count]
            if design.bound:
                yield _Page(partial(_bound_mazes, mazes=on_page, count=count))
            else:
                heading = design.title, stock_text("Find a way from the dot to the star.")
                yield _handout_page(on_page, count, heading if first == 0 else None, solved=False)


def _answer_pages(design: Design, placed: list[list[_Placed]], alone: bool) -> Iterator[_Page]:
    """Fill each page with as many answers as the largest of them allows."""
    waiting, name = [each for run in placed for each in run], design.labels["answers"]
    total = len(waiting)
    while waiting:
        per_page = waiting[0].section.look.per_page
        for count in range(min(MOST_A_PAGE, total), 0, -1):
            grids = {layout_of(each.puzzle.maze).grid for each in waiting[:count]}
            if count <= answers_a_page(design, per_page, grids):
                break
        on_page, first = waiting[:count], len(waiting) == total
        if design.bound:
            yield _Page(
                partial(_bound_answers, mazes=on_page, count=count), name if first else None
            )
        else:
            heading = (design.title, name) if alone else (name, stock_text())
            yield _handout_page(on_page, count, heading if first else None, solved=True)
        waiting = waiting[count:]


def _bound_mazes(sheet: Sheet, mazes: Sequence[_Placed], count: int) -> None:
    unit, section, labels = sheet.unit, mazes[0].section, sheet.design.labels
    name = labels["maze"].followed_by(mazes[0].number)
    top = sheet.header(
        name if count == 1 else section.title or sheet.design.title,
        (0.42 if count == 1 else 0.72) * sheet.area.width,
    )
    right, y = sheet.right - 1, sheet.top + 17 * unit
    if section.level:
        right -= sheet.stars(section.level, right, y - 3.4 * unit, 5 * unit, 1) + 8 * unit
    if count == 1 and section.title:
        room = right - sheet.left - 0.44 * sheet.area.width
        sheet.line(section.title, right, y, sheet.type(9.5, SOFT, align=1), room)
    if prompt := section.look.prompt:
        box = sheet.between(top, top + 48 * unit)
        top = sheet.block(prompt, box, sheet.type(11.5, align=0.5)) + 4 * unit
    area = sheet.between(top, sheet.footer())
    if count == 1:
        diagram = Diagram(
            mazes[0].puzzle, section.look.style, area, sheet.signs(section.look), unit
        )
        sheet.draw(diagram)
        mazes[0].cell = diagram.cell
    else:
        _captioned(sheet, mazes, count, area, solved=False)


def _bound_answers(sheet: Sheet, mazes: Sequence[_Placed], count: int) -> None:
    top = sheet.header(sheet.design.labels["answers"])
    _captioned(sheet, mazes, count, sheet.between(top, sheet.footer()), solved=True)


def _handout_page(
    mazes: Sequence[_Placed], count: int, heading: tuple[Text, Text] | None, solved: bool
) -> _Page:
    """A loose page. The first has a heading, and each shows the seed that makes it again."""

    def draw(sheet: Sheet) -> None:
        top, ink = sheet.top, sheet.ink
        if heading:
            box = sheet.between(top - 6, top + 0.13 * sheet.area.height)
            top = sheet.block(heading[0], box, Type(26, ink(), align=0.5, leading=1.25))
            if heading[1]:
                top += 16
                sheet.line(heading[1], sheet.middle, top, Type(10.5, ink(SOFT), align=0.5))
            top += GAP
        _captioned(sheet, mazes, count, sheet.between(top, sheet.bottom - FOOTER), solved)
        y, faint = sheet.bottom + FOOTER / 2, ink(0.55)
        number = stock_text().followed_by(sheet.number)
        sheet.line(number, sheet.middle, y, Type(9, faint, align=0.5))
        if mazes[0].puzzle.difficulty is not None:  # The user's own mazes have no seed.
            seed = stock_text("seed").followed_by(sheet.design.seed)
            sheet.line(seed, sheet.right, y, Type(7, faint, align=1))

    return _Page(draw, stock_text("Answers" if solved else "Mazes") if heading else None)


def _captioned(sheet: Sheet, mazes: Sequence[_Placed], count: int, area: Box, solved: bool) -> None:
    """Draw mazes in rows and columns, each under its number."""
    design = sheet.design
    grids = {layout_of(each.puzzle.maze).grid for each in mazes}
    for placed, slot in zip(mazes, slots(area, count, grids), strict=False):
        number, puzzle, section = placed.number, placed.puzzle, placed.section
        below = slot._replace(top=slot.top + CAPTION, height=slot.height - CAPTION)
        signs = sheet.signs(section.look) if design.bound and not solved else ()
        style = section.look.style
        if solved and design.print_ready:  # Without colour, a small route must be what is darkest.
            style = replace(style, wall_color=_ANSWER_WALLS, route_color="black")
        diagram = Diagram(puzzle, style, below, signs, 0.75 * sheet.unit, placed.cell)
        sheet.draw(diagram, solved=solved)
        name, size = design.labels["maze"].followed_by(number), min(15, 7 + slot.width / 50)
        middle, y = slot.left + slot.width / 2, diagram.top - 0.7 * size
        if design.bound:
            placed.cell = diagram.cell
            sheet.line(name, middle, y, Type(0.9 * size, sheet.ink(), True, 0.5), slot.width)
            continue
        reach = max(diagram.box.width, min(slot.width, 130)) / 2
        sheet.line(name, middle - reach, y, Type(size, sheet.ink()))
        if not solved and puzzle.difficulty is not None:
            rating = stock_text("difficulty").followed_by(f"{puzzle.difficulty:.1f}")
            sheet.line(rating, middle + reach, y, Type(0.65 * size, sheet.ink(SOFT), align=1))
