"""Telling the formats of text apart, by the first and the last lines."""

import re

from mazewalk.formats.art.strokes import DOWN, UP
from mazewalk.formats.source import Source
from mazewalk.formats.text.lines import values_on

_WIDTH = 400
_FIRST_LINES, _LAST_LINES = 200, 20
_WEST_WALLED = "89ABCDEF"


def text_format(source: Source) -> str:
    if re.match(r'\s*\{\s*"format":\s*"mazewalk"', source.text):
        return "json"
    lines = [line for line in source.lines if line and not line.isspace()]
    del lines[_FIRST_LINES:-_LAST_LINES]
    lines = [line.strip()[:_WIDTH] for line in lines]
    head = "\n".join(lines)
    lower = head.lower()
    keys = (rf"""(?m)(^|[{{,])\s*["']?{key}["']?\s*:""" for key in ("image", "resolution"))
    if "resolution" in head and all(re.search(key, head) for key in keys):
        return "ros"
    if head.startswith("{") and '"layers"' in source.text and '"tilewidth"' in source.text:
        return "tiled-json"
    if "height" in lower and re.search(r"(?m)^(height|width)\s+\d+\n(.*\n)?map$", lower):
        return "movingai"
    if lower.startswith("version") and ".map" in lower:
        raise source.error("this is a MovingAI scenario; solve its .map, with --start and --goal")
    if "cell" in lower and any({"cell", *"ns"} <= set(values_on(line.lower())) for line in lines):
        return "pyamaze"
    if any(opener in head for opener in ("[", "{", "(", '"""')) and _is_list(head):
        return "list"
    if is_art(lines):
        return "art"
    rows = list(map(values_on, lines))
    if _is_num(rows):
        return "num"
    return "hex" if _is_hex(rows) else "grid"


def _is_list(head: str) -> bool:
    nested = r"""[\[{]\s*((//|#).*\n)?[\[{("']|\(\s*[(\[]|=\s*\"\"\""""
    return bool(re.search(nested, head)) or len(re.findall(r"""(?m)^[\[{]\s*[\d'"]""", head)) > 1


def is_art(lines: list[str]) -> bool:
    sided = sum("|" in line for line in lines)
    level = sum("-" in line or "_" in line or "─" in line for line in lines)
    boxed = sum(any(glyph in line for glyph in UP + DOWN) for line in lines if not line.isascii())
    drawn = sum(line[-1:] in "|+" or line.startswith(("|", "+", "o-", "o ")) for line in lines)
    return boxed > 1 or (sided > 0 and level > 1 and (drawn > 1 or len(lines) < 5))


def _is_num(rows: list[list[str]]) -> bool:
    """Tell lines of `x y N E S W` from a grid that is six tiles wide."""
    cells = [row for row in rows if len(row) == 6 and row[0].isdigit() and row[1].isdigit()]
    places = {(row[0], row[1]): row[2:] for row in cells}
    if ("0", "0") not in places or 10 * len(places) < 9 * len(cells):
        return False
    if len(places) > 8:
        return True
    # So few lines count only if they fill a rectangle and close its rim.
    xs, ys = ({place[axis] for place in places} for axis in (0, 1))
    rims = [(0, 1, max(ys)), (1, 0, max(xs)), (2, 1, "0"), (3, 0, "0")]
    unsized = not any(len(row) in (1, 2) and row[0].isdigit() for row in rows)
    return (
        unsized
        and len(places) == len(xs) * len(ys)
        and all(
            walls[side] == "1"
            for place, walls in places.items()
            for side, axis, edge in rims
            if place[axis] == edge
        )
    )


def _is_hex(rows: list[list[str]]) -> bool:
    """Look for rows of hex digits that have a west wall first, and a north wall on top."""
    joined = ["".join(row).upper() for row in rows]
    digits = [row for row in joined if row and not row.strip("0123456789ABCDEF")]
    if not digits or digits[0][0] not in _WEST_WALLED:
        return False
    if digits[0].isdigit() and not any(row.strip("0123456789") for row in digits):
        return False  # A size such as `8 16`. The bottom left cell would be C, D, E or F.
    alike = [row for row in digits if len(row) == len(digits[0])]
    walled = sum(row[0] in _WEST_WALLED for row in alike)
    open_top = sum(digit in "02468ACE" for digit in digits[0])
    ends = sum(len(row) == 2 and "".join(row).isdigit() for row in rows)
    if len(digits[0]) < 3:  # As short as a size line.
        return ends >= 2 and not open_top and digits[0][-1] in "BF37" and walled >= len(alike) - 2
    one_row = ends and not digits[0].isdigit()
    return open_top <= 2 and walled >= max(len(alike) - 2, 1 if one_row else 2)
