"""How many mazes a book may hold, and how large."""

from dataclasses import dataclass, field

from mazewalk.books.contents import Design, Look
from mazewalk.books.slots import check_fit
from mazewalk.drawing.framing import check_corridors
from mazewalk.model.grid import Grid
from mazewalk.support.errors import MazeError

MOST_MAZES = 1000
MOST_CELLS = 60_000_000  # A thousand A4 pages of the smallest cells fit.


@dataclass
class Quota:
    """One section's part of the book's limits. Each of its mazes counts as its largest."""

    design: Design
    look: Look
    book: list["Quota"] = field(repr=False)  # Those of all sections so far.
    count: int = 0
    largest: int = 0

    def reserve(self, count: int) -> None:
        """Add the section to the book."""
        self.count = count
        self.book.append(self)
        if sum(quota.count for quota in self.book) > MOST_MAZES:
            raise MazeError(f"a book holds at most {MOST_MAZES} mazes")

    def check(self, grid: Grid) -> None:
        """Refuse a maze that is too large for its page, its style or the book."""
        check_fit(self.design, self.look.per_page, grid)
        if self.look.style.corridors:
            check_corridors(grid)
        self.largest = max(self.largest, grid.count)
        if sum(quota.count * quota.largest for quota in self.book) > MOST_CELLS:
            raise MazeError(
                f"{self.count} mazes of {grid.tiling.size_text} would take the book over its limit"
                f" of {MOST_CELLS // 10**6} million cells; make --size or --count smaller"
            )
