"""Trim sizes, bleed and margins, in points. No ReportLab here, so that `--help` starts quickly."""

import re
from typing import NamedTuple

from mazewalk.support.errors import MazeError

INCH = 72.0
MILLIMETRE = INCH / 25.4
PAPERS = {
    "a4": (595.28, 841.89),
    "letter": (612.0, 792.0),
    "a3": (841.89, 1190.55),
    "a5": (419.53, 595.28),
    "b5": (498.90, 708.66),
    "legal": (612.0, 1008.0),
}

_UNITS = {"in": INCH, '"': INCH, "mm": MILLIMETRE, "cm": 10 * MILLIMETRE}
_LENGTH = r'(\d{1,5}(?:\.\d{1,6})?|\.\d{1,6})\s*(in|mm|cm|")?'
_SHORTEST_SIDE, _LONGEST_SIDE = 100 * MILLIMETRE, 1200 * MILLIMETRE
_MOST_BARE_INCHES = 17  # Above this, and below the shortest side in mm, centimetres may be meant.
_USUAL_BLEED, _MOST_BLEED = 0.125 * INCH, 0.5 * INCH

# Print-on-demand services ask for these inner margins, in inches, up to each number of pages.
_INNER_MARGINS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75))
_THICKEST_INNER_MARGIN = 0.875
_ROOM_FOR_A_PENCIL = 0.25
_OUTER_MARGIN = 0.5 * INCH
_LOOSE_MARGIN = 45.0


class Paper(NamedTuple):
    """A page as it is after trimming, and how much more is printed round it."""

    width: float
    height: float
    bleed: float = 0.0


class Margins(NamedTuple):
    """`inner` is on the side of the spine, and `outer` on the other three."""

    inner: float
    outer: float


def margins_for(page_count: int, print_ready: bool) -> Margins:
    """A thicker book opens less flat, so more of each page is lost in its spine."""
    if not print_ready:
        return Margins(_LOOSE_MARGIN, _LOOSE_MARGIN)
    fitting = (inches for most, inches in _INNER_MARGINS if page_count <= most)
    least = next(fitting, _THICKEST_INNER_MARGIN)
    return Margins((least + _ROOM_FOR_A_PENCIL) * INCH, _OUTER_MARGIN)


def trim_size(paper: object) -> tuple[float, float]:
    """Read a paper's name, or its width and height.

    >>> trim_size("6x9"), round(trim_size("127 x 203 mm")[0])
    ((432.0, 648.0), 360)
    """
    text = paper.strip().lower() if isinstance(paper, str) else ""
    if text in PAPERS:
        return PAPERS[text]
    found = re.fullmatch(rf"{_LENGTH}\s*[x×]\s*{_LENGTH}", text)
    if not found:
        sizes = "or give width x height, as 6x9 (inches) or 148x210mm"
        raise MazeError(f"unknown paper {paper!r}; choose from {', '.join(PAPERS)}, {sizes}")
    width, height = float(found[1]), float(found[3])
    unit = found[4] or found[2] or ("in" if max(width, height) <= _MOST_BARE_INCHES else "mm")
    size = width * _UNITS[found[2] or unit], height * _UNITS[unit]
    if not all(_SHORTEST_SIDE - 1e-6 <= side <= _LONGEST_SIDE for side in size):
        advice = "" if found[2] or found[4] else "; add the unit: in, cm or mm"
        raise MazeError(f"each side of the paper must be 100 to 1200 mm, not {paper!r}{advice}")
    return size


def bleed_width(bleed: object) -> float:
    """Read True for the usual eighth of an inch, False for none, or a length such as `3mm`."""
    if isinstance(bleed, bool):
        return _USUAL_BLEED * bleed
    found = re.fullmatch(_LENGTH, str(bleed).strip().lower())
    if found:
        # No bleed is as wide as an inch, or as narrow as half a millimetre.
        width = float(found[1]) * _UNITS[found[2] or ("in" if float(found[1]) < 1 else "mm")]
        if width <= _MOST_BLEED:
            return width
    raise MazeError(f"the bleed must be a length up to 0.5in, as 0.125in or 3mm, not {bleed!r}")
