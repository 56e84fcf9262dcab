"""Sharing a page among mazes, and whether they fit. Lengths are in points."""

import math
from collections.abc import Collection
from functools import lru_cache

from mazewalk.books.contents import Design
from mazewalk.books.papers import MILLIMETRE, margins_for
from mazewalk.model.grid import Grid
from mazewalk.shapes.shape import Box
from mazewalk.support.errors import MazeError

CAPTION = 22
FOOTER = 14
GAP = 22
MOST_A_PAGE = 12

_HEADER_AND_SIGNS = 70
_UPRIGHT = 1.2  # A page that is this much taller than wide.
_ANSWERS_A_PAGE = (6, 4, 3, 2)
_LEGIBLE_ANSWER_CELL = 1.55 * MILLIMETRE
# In per cent, by the mazes on an upright page. Other numbers give slots of about the page's shape.
_WIDE_SLOT_HEIGHTS = {2: 45, 3: 25, 5: 50, 6: 50}


def text_area(design: Design, page: int, page_count: int) -> Box:
    """Return what the margins leave of a page. Odd pages have the spine on their left."""
    paper, margins = design.paper, margins_for(page_count, design.print_ready)
    left = margins.inner if page % 2 else paper.bleed + margins.outer
    width = paper.width - margins.inner - margins.outer
    return Box(left, paper.bleed + margins.outer, width, paper.height - 2 * margins.outer)


def slots(area: Box, count: int, grids: Collection[Grid]) -> list[Box]:
    """Divide an area so that cells are largest. An upright one gets no more columns than rows."""

    def divided(columns: int) -> list[Box]:
        across = (area.width + GAP) / columns
        down = (area.height + GAP) / math.ceil(count / columns)
        return [
            Box(area.left + column * across, area.top + row * down, across - GAP, down - GAP)
            for row, column in (divmod(place, columns) for place in range(count))
        ]

    most = count if area.width > area.height else math.isqrt(count + 1)
    choices = map(divided, range(1, most + 1))
    return max(choices, key=lambda boxes: min(_cell_size(grid, boxes[0]) for grid in grids))


def slot_height(design: Design, per_page: int) -> int:
    """Return how tall a maze should be for its width, as a percentage of one that fills a page."""
    upright = design.paper.height > _UPRIGHT * design.paper.width
    return _WIDE_SLOT_HEIGHTS.get(per_page, 100) if upright else 100


def check_fit(design: Design, per_page: int, grid: Grid) -> None:
    """Refuse a maze whose cells would be too small to print."""
    # Lines of a printer's least width would fill smaller cells.
    least = 2 if design.print_ready else 1
    fitting = (
        count
        for count in range(per_page, 0, -1)
        if _cell_on_page(design, count, grid) >= least * MILLIMETRE
    )
    most = next(fitting, 0)
    if most < per_page:
        advice = f"--per-page {most} would fit" if most else "make --size smaller"
        size = grid.tiling.size_text
        raise MazeError(f"a maze of {size} would have cells under {least} mm on the page; {advice}")


def answers_a_page(design: Design, per_page: int, grids: Collection[Grid]) -> int:
    """Return as many answers as stay legible on one page, and no fewer than of the mazes."""
    least = _LEGIBLE_ANSWER_CELL if design.bound else MILLIMETRE
    wished = design.answers_per_page
    choices = range(wished, 0, -1) if wished else [n for n in _ANSWERS_A_PAGE if n > per_page]
    for count in choices:
        if all(_cell_on_page(design, count, grid) >= least for grid in grids):
            return count
    return 1 if wished else per_page


def _cell_on_page(design: Design, count: int, grid: Grid) -> float:
    area = text_area(design, 1, 1)
    taken = FOOTER + _HEADER_AND_SIGNS * design.bound
    return _cell_in(area._replace(height=area.height - taken), count, grid)


@lru_cache(maxsize=64)  # Each page of answers asks about the same few grids many times.
def _cell_in(area: Box, count: int, grid: Grid) -> float:
    return _cell_size(grid, slots(area, count, [grid])[0])


def _cell_size(grid: Grid, slot: Box) -> float:
    box = grid.tiling.box
    return min(slot.width / box.width, (slot.height - CAPTION) / box.height)
