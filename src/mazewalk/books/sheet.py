"""One page while it is drawn, with the type and ornaments that all pages share."""

import math
from collections.abc import Sequence

from mazewalk.books.contents import Design, Look
from mazewalk.books.diagrams import Diagram, Sign
from mazewalk.books.sizes import LEVEL_WIDTHS
from mazewalk.books.typesetting import Block, Text, Type, stock_text, write_line
from mazewalk.drawing.backends.pdf import Document
from mazewalk.drawing.style import blend, palette_of
from mazewalk.shapes.shape import Box

SOFT = 0.68  # The strength of ink for what matters less.

_USUAL_WIDTH = 350  # Of the text on a 6x9 page, for which the sizes of type are chosen.


class Sheet:
    """`area` is what the margins leave. `unit` grows type and spaces with the page."""

    def __init__(self, document: Document, design: Design, area: Box, number: int) -> None:
        self.document, self.design, self.area, self.number = document, design, area, number
        self.unit = math.sqrt(min(area.width, 0.75 * area.height) / _USUAL_WIDTH)
        self.left, self.top = area.left, area.top
        self.right, self.bottom = area.left + area.width, area.top + area.height
        self.middle = area.left + area.width / 2

    def ink(self, strength: float = 1) -> str:
        palette = palette_of(self.design.look.style)
        return blend(palette.background, palette.wall, strength)

    def type(self, size: float, strength: float = 1, bold: bool = False, align: float = 0) -> Type:
        leading = 1.2 if bold else 1.5
        return Type(size * self.unit, self.ink(strength), bold, align, leading)

    def between(self, top: float, bottom: float, inset: float = 0) -> Box:
        """Return the area's full width between two heights, less a share on either side."""
        width = self.area.width
        return Box(self.left + inset * width, top, (1 - 2 * inset) * width, bottom - top)

    def line(self, text: Text, x: float, y: float, type: Type, room: float | None = None) -> None:
        write_line(self.document, text, (x, y), type, room or self.area.width)

    def block(self, text: Text, box: Box, type: Type, drop: float = 0) -> float:
        """Write text in a box, with the share `drop` of the spare room above. Return its end."""
        block = Block.fitted(text, type, box.width, box.height)
        return block.write(self.document, box, box.top + drop * (box.height - block.height))

    def rule(self, y: float, ends: Sequence[float] = (), width: float = 0.8) -> None:
        left, right = ends or (self.left + width, self.right - width)
        self.document.shape([[[(left, y)], [(right, y)]]], None, self.ink(), width)

    def stars(self, level: int, x: float, y: float, radius: float, align: float) -> float:
        """Draw a star for each level, filled up to this one. Return the width of the row."""
        step = 2.3 * radius
        width = step * (len(LEVEL_WIDTHS) - 1) + 2 * radius
        for place in range(len(LEVEL_WIDTHS)):
            centre = x - align * width + radius + place * step
            corners = []
            for corner in range(11):
                reach, angle = radius * (0.48 if corner % 2 else 1), corner * math.pi / 5
                corners.append([(centre + reach * math.sin(angle), y - reach * math.cos(angle))])
            fill = self.ink() if place < level else None
            self.document.shape([corners], fill, self.ink(), max(0.75, radius / 9))
        return width

    def signs(self, look: Look) -> tuple[Sign, Sign]:
        labels = self.design.labels
        return Sign(labels["start"], look.start_picture), Sign(labels["goal"], look.goal_picture)

    def draw(self, diagram: Diagram, solved: bool = False) -> None:
        diagram.draw(self.document, self.design.labels["floor"], solved=solved)

    def header(self, text: Text, room: float | None = None) -> float:
        """Write a heading over a rule, and return where the room below begins."""
        baseline = self.top + 18 * self.unit
        self.line(text, self.left, baseline, self.type(18, bold=True), room)
        self.rule(baseline + 9 * self.unit, width=1.2)
        return baseline + 19 * self.unit

    def footer(self) -> float:
        """Write the page's number on its outer side, and return where the room above ends."""
        outer, y = self.number % 2, self.bottom - 3 * self.unit
        x = self.right if outer else self.left
        number = stock_text().followed_by(self.number)
        self.line(number, x, y, self.type(9, bold=True, align=outer))
        x += (-26 if outer else 26) * self.unit
        self.line(self.design.title, x, y, self.type(7.5, SOFT, align=outer), 0.8 * self.area.width)
        return y - 20 * self.unit
