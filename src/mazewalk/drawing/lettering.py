"""Words as a figure, with strokes that are thick enough to hold a maze."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, features

from mazewalk.drawing.fonts import font_file, fonts_at_hand, fonts_for, needs_shaping
from mazewalk.drawing.titles import printable
from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike

MAX_LETTERS = 200
EM = 256  # The font's size, in pixels.

_MOST_PIXELS = 40_000_000
_LINE_SPACING = 0.95  # In ems. Capitals then leave a short gap to bridge.
_TRACKING = 0.03  # In ems, between letters, so that they stay apart on a coarse grid.
_THICKEST = 0.17  # In ems. A stroke thickened further would close the holes in e and a.
_NO_CHARACTER = "\U0010ffff"
_LAST_SIMPLE_LETTER = "\u052f"  # Latin, Greek and Cyrillic letters need no shaping.


class Lettering:
    """A user's text in one font: theirs, or a bold one that has every letter."""

    def __init__(self, text: object, font: PathLike | None) -> None:
        if not isinstance(text, str) or not text.strip():
            raise MazeError(f"text must be a word or a few, not {text!r}")
        if len(text) > MAX_LETTERS:
            raise MazeError(f"text has {len(text)} characters; the limit is {MAX_LETTERS}")
        self.lines = [printable(line, "text") for line in text.strip().splitlines()]
        self.font = _chosen_font("".join(self.lines), font)

    def figure(self, least_stroke: float = 0) -> NDArray[np.bool_]:
        """Draw the text, with thin strokes thickened to about so many pixels."""
        plain = self._drawn(0)
        extra = round((min(least_stroke, _THICKEST * EM) - _stroke_width(plain)) / 2)
        return self._drawn(extra) if extra > 0 else plain

    def _drawn(self, extra: int) -> NDArray[np.bool_]:
        pitch = round(_LINE_SPACING * EM) + 2 * extra
        tracking = round(_TRACKING * EM) + 2 * extra
        lines = [self._runs(line, tracking) for line in self.lines]
        width = max(length for _, length in lines) + 2 * EM
        height = len(lines) * pitch + 2 * EM
        if width * height > _MOST_PIXELS:
            raise MazeError("text has too many lines for their length; use fewer or shorter ones")
        page = Image.new("L", (width, height))
        for number, (runs, length) in enumerate(lines):
            for offset, run in runs:
                place = (width - length) // 2 + offset, 3 * EM // 2 + number * pitch
                ImageDraw.Draw(page).text(place, run, 255, self.font, "ls", stroke_width=extra)
        ink = page.getbbox()
        if ink is None:
            raise MazeError("text has no letter that can be seen")
        return np.asarray(page.crop(ink)) > 127

    def _runs(self, line: str, tracking: int) -> tuple[list[tuple[int, str]], int]:
        """Return where each letter begins, and the line's length. Joined letters are one run."""
        apart = not any(needs_shaping(letter) or unicodedata.combining(letter) for letter in line)
        runs, offset = [], 0
        for run in line if apart else [line]:
            runs.append((offset, run))
            offset += round(self.font.getlength(run)) + tracking
        return runs, offset


def _stroke_width(figure: NDArray[np.bool_]) -> float:
    """Estimate it as twice the area over the perimeter, which is exact for a long straight bar."""
    padded = np.pad(figure, 1)
    perimeter = sum(np.count_nonzero(np.diff(padded, axis=axis)) for axis in (0, 1))
    return float(2 * np.count_nonzero(figure) / max(perimeter, 1))


def _chosen_font(text: str, path: PathLike | None) -> ImageFont.FreeTypeFont:
    layout = _layout_for(text)
    if path is not None:
        if not isinstance(path, str | os.PathLike):
            raise MazeError(f"font must be the path of a font file, not {path!r}")
        if Path(path).exists():
            font_file(path)
        try:
            font = ImageFont.truetype(os.fspath(path), EM, layout_engine=layout)
            missing = _missing_letter(text, font)
        except (OSError, ValueError):
            fault = "is not a font with outlines" if Path(path).exists() else "was not found"
            raise MazeError(f"{path} {fault}; font takes a .ttf, .otf or .ttc file") from None
        if missing:
            raise MazeError(f"{path} has no {missing!r} (U+{ord(missing):04X}); use another font")
        return font
    for candidate in _fonts_to_try(text):
        try:
            font = ImageFont.truetype(candidate, EM, layout_engine=layout)
            if not _missing_letter(text, font):
                return font
        except OSError:
            continue
    raise MazeError(f"no font here has every letter of {text!r}; name a file that does with --font")


def _fonts_to_try(text: str) -> Iterator[Path]:
    with suppress(MazeError):  # It refuses the scripts that only Raqm can set.
        yield from sorted(set(fonts_for(text, bold=True).values()))
    yield from fonts_at_hand()


def _layout_for(text: str) -> ImageFont.Layout:
    """Prefer the layout that every Pillow has, so that a text is spaced alike everywhere."""
    if max(text) > _LAST_SIMPLE_LETTER and features.check("raqm"):
        return ImageFont.Layout.RAQM
    for letter in text:
        if needs_shaping(letter):
            raise MazeError(
                f"{letter!r} is of a script whose letters join or run from right to left,"
                " which needs a Pillow with Raqm (install the FriBiDi library)"
            )
    return ImageFont.Layout.BASIC


def _missing_letter(text: str, font: ImageFont.FreeTypeFont) -> str | None:
    """Return the first letter that the font draws as it does a character that it lacks."""
    small = font.font_variant(size=32, layout_engine=ImageFont.Layout.BASIC)

    def glyph(letter: str) -> tuple[tuple[float, ...], bytes]:
        return small.getbbox(letter), bytes(small.getmask(letter))

    lacking = glyph(_NO_CHARACTER)
    visible = (letter for letter in text if unicodedata.category(letter) not in ("Zs", "Cf"))
    return next((letter for letter in visible if glyph(letter) == lacking), None)
