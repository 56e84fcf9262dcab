"""Setting a book's text: fonts, and breaking into lines. Lengths are in points."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mazewalk.drawing.backends.pdf import Document, ems
from mazewalk.drawing.fonts import fonts_for
from mazewalk.shapes.shape import Box
from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike

LEAST_TYPE = 7.0

_SHRINK = 0.94  # From one size of type to the next that is tried.
_DIGITS = "0123456789 –/:.…"  # A page adds these to the user's words.
# A word with the space before it. Chinese and Japanese have no spaces, and break anywhere.
_WORD = re.compile(r" *(?:[\u2e80-\u9fff]|[^ \u2e80-\u9fff]+)")


class Text(NamedTuple):
    """Words with a font for each character. `key` begins a message about them."""

    words: str
    regular: Mapping[str, Path]
    bold: Mapping[str, Path]
    key: str = ""

    @classmethod
    def of(cls, words: str, font: PathLike | None = None, key: str = "") -> "Text":
        letters = words.replace("\n", " ")
        regular, bold = (
            _fonts_for_digits(font, weight) | fonts_for(letters, font, bold=weight)
            for weight in (False, True)
        )
        return cls(words, regular, bold, key)

    def __bool__(self) -> bool:
        return bool(self.words)

    def followed_by(self, figures: object) -> "Text":
        return self._replace(words=f"{self.words} {figures}".strip())


@cache
def stock_text(words: str = "") -> Text:
    """Return words of our own that page after page repeats. Finding their font is slow."""
    return Text.of(words)


def _fonts_for_digits(font: PathLike | None, bold: bool) -> dict[str, Path]:
    """Prefer the user's font, so that a number matches its word. It need not have them."""
    try:
        return fonts_for(_DIGITS, font, bold=bold)
    except MazeError:
        return fonts_for(_DIGITS, bold=bold)


class Type(NamedTuple):
    size: float
    color: str
    bold: bool = False
    align: float = 0.0  # The share of a line that lies left of its anchor.
    leading: float = 1.45

    def fonts(self, text: Text) -> Mapping[str, Path]:
        return text.bold if self.bold else text.regular

    def width(self, text: Text) -> float:
        return self.size * ems(text.words, self.fonts(text))


def write_line(
    document: Document, text: Text, place: tuple[float, float], type: Type, room: float
) -> None:
    """Write on one baseline. A long text is made smaller, and at the least size cut short."""
    type = type._replace(size=max(type.size, LEAST_TYPE))
    if (width := type.width(text)) > room:
        type = type._replace(size=max(type.size * room / (width or 1), LEAST_TYPE))
        while type.width(text) > room + 1e-6 and len(text.words) > 1:
            text = text._replace(words=text.words[:-2] + "…")
    document.text(text.words, place, type.size, type.color, type.fonts(text), align=type.align)


class Block(NamedTuple):
    """Text broken into lines."""

    lines: list[Text]
    type: Type

    @classmethod
    def fitted(cls, text: Text, type: Type, width: float, height: float) -> "Block":
        """Break the text at the largest size, up to the type's own, at which it fits."""
        size = max(type.size, LEAST_TYPE)
        while True:
            sized = type._replace(size=size)
            block = cls(list(_lines(text, sized, width)), sized)
            whole_words = all(
                sized.width(text._replace(words=word)) <= width
                for word in _WORD.findall(text.words.replace("\n", " "))
            )
            # A heading is made smaller before one of its words is broken.
            if block.height <= height and (whole_words or size <= max(type.size / 2, LEAST_TYPE)):
                return block
            if size == LEAST_TYPE:
                advice = "give a shorter one, or use larger paper"
                raise MazeError(f"{text.key}this text is too long for its place; {advice}")
            size = max(_SHRINK * size, LEAST_TYPE)

    @property
    def height(self) -> float:
        return len(self.lines) * self.type.size * self.type.leading

    def write(self, document: Document, column: Box, top: float) -> float:
        """Write the lines from `top` down, and return where they end."""
        type = self.type
        x, step = column.left + type.align * column.width, type.size * type.leading
        for number, line in enumerate(self.lines):
            if line:
                baseline = top + (number + 0.5) * step + 0.35 * type.size
                write_line(document, line, (x, baseline), type, column.width)
        return top + self.height


def _lines(text: Text, type: Type, width: float) -> Iterator[Text]:
    def fits(words: str) -> bool:
        return type.width(text._replace(words=words)) <= width

    for paragraph in text.words.splitlines():
        line = ""
        for word in _WORD.findall(paragraph):
            for piece in [word] if fits(word.lstrip()) else word:
                if line and not fits(line + piece):
                    yield text._replace(words=line)
                    line = ""
                line = (line + piece).lstrip()
        yield text._replace(words=line)
