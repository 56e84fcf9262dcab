"""Finding a piece of line art in a text, and the lattice that its lines lie on."""

import re
from functools import reduce
from itertools import pairwise
from math import gcd
from operator import or_
from typing import NamedTuple

from mazewalk.formats.art.strokes import DOUBLE, DOWN, HEAVY, LEFT, RIGHT, ROUND, UP
from mazewalk.formats.bytemaps import flags
from mazewalk.formats.source import Source
from mazewalk.formats.text.lines import check_padding, is_prose, without_double_spacing
from mazewalk.support.errors import MazeFormatError

_POST = re.compile(r"[+o.:*#·](?=-)|(?<=-)[+o.:*#·]")
_LINE_ENDS = "╴╶╸╺"


class Artwork(NamedTuple):
    """A drawing cut to its outer walls. A cell is `width` characters by `height` lines."""

    lines: list[str]
    numbers: list[int]  # Of each line in the file.
    width: int
    height: int
    across: str  # The characters that draw horizontal walls.
    upright: str
    posts: str


def find_artwork(source: Source) -> Artwork:
    if any(glyph in line for line in source.lines if not line.isascii() for glyph in UP + DOWN):
        across, upright = LEFT + RIGHT, UP + DOWN
    else:
        underscored = sum(line.count("_") - line.count("-") for line in source.lines) > 0
        across, upright = "_" if underscored else "-", "|"
    numbers = _drawing_lines(source, across, upright)
    lines = [source.lines[number - 1].expandtabs() for number in numbers]
    check_padding(source, len(lines), max(map(len, lines)))
    if upright != "|":
        lines = _without_route(source, lines)
    _check_one_drawing(source, lines, numbers, upright)
    posts = "".join(sorted(set(_POST.findall(lines[0] + " " + lines[-1])))) if across == "-" else ""
    if posts or across != "-":
        kept = [
            at for at, line in enumerate(lines) if line.strip() or _is_open_row(lines, at, upright)
        ]
        lines, numbers = [lines[at] for at in kept], [numbers[at] for at in kept]
    columns = _columns(lines, upright + _LINE_ENDS + "+" * ("+" in posts), posts)
    if len(columns) < 2 or len(lines) < 2:
        raise source.error("found no line art with an outer wall")
    left, right = columns[0], columns[-1]
    lines = [line[left : right + 1].ljust(right + 1 - left) for line in lines]
    levels = [
        at
        for at, line in enumerate(lines)
        if line[0] in posts or any(stroke in line for stroke in across + "+" * ("+" in posts))
    ]
    width, height = gcd(*(column - left for column in columns)), gcd(*levels)
    if levels[-1:] != [len(lines) - 1]:
        raise source.error("the drawing has no bottom wall, so it seems cut short", numbers[-1])
    if not posts:
        width = _usual_width([lines[at] for at in levels], across, width)
        height = 2 if height % 2 == 0 else height
    too_fine = (width == 1 and (upright == "|" or height > 1)) or (height == 1 and across == "-")
    # One wall out of line makes a finer lattice fit, on which most columns have no post.
    if too_fine or (posts and 3 * len(columns) * width < 2 * (right - left + width)):
        raise irregular(source, lines, across + upright + posts)
    return Artwork(lines, numbers, width, height, across, upright, posts)


def irregular(
    source: Source, lines: list[str], strokes: str, line: int | None = None
) -> MazeFormatError:
    used = "".join(
        stroke for stroke in dict.fromkeys(strokes) if any(stroke in row for row in lines)
    )
    advice = f"to read each character as a tile, give --wall={used!r}"
    return source.error(f"the lines do not form even cells; {advice}", line)


def _without_route(source: Source, lines: list[str]) -> list[str]:
    """Turn into dots the lines of a weight that the outer wall does not have: they are a route."""
    rim = set(lines[0] + lines[-1])
    for family in (HEAVY, DOUBLE, ROUND):
        glyphs = [glyph for glyph in family if glyph != " " and any(glyph in row for row in lines)]
        if set(glyphs) <= set("╹╺╻╸") or not set(glyphs).isdisjoint("┣┻┫┳╋╠╩╣╦╬"):
            continue  # Mere ends, and lines that branch, are walls.
        # Where a route passes through a gap, the outer wall has just that one glyph of it.
        if rim.isdisjoint(set(glyphs) - set("┃║")):
            if family == ROUND:
                raise source.error("cannot tell the walls from the route that is drawn among them")
            lines = [line.translate(dict.fromkeys(map(ord, glyphs), ".")) for line in lines]
    return lines


def _check_one_drawing(source: Source, lines: list[str], numbers: list[int], upright: str) -> None:
    """Refuse a bottom wall that another top wall follows."""
    drawn = [
        (number, line.strip()) for number, line in zip(numbers, lines, strict=True) if line.strip()
    ]
    for (_, above), (number, below) in pairwise(drawn):
        if upright == "|":
            ended = all(
                _POST.match(line) and 4 * line.count(" ") < len(line) for line in (above, below)
            )
        else:
            ended = (
                above[0] in UP and below[0] in DOWN and not any(glyph in above for glyph in DOWN)
            )
        if ended:
            raise source.error("a second maze starts here, or a line is missing", number)


def _usual_width(levels: list[str], across: str, room: int) -> int:
    """Without posts a wide room hides its cells, so take a usual width that leaves walls whole."""
    widths = [width for width in (4, 3, 2) if room % width == 0]
    strokes = [flags(line, across) for line in levels]
    for width in widths:
        if all(line[at::width] == line[1::width] for line in strokes for at in range(2, width)):
            return width
    return widths[0] if widths else room


def _drawing_lines(source: Source, across: str, upright: str) -> list[int]:
    """Return the numbers of the lines from the top wall to the last stroke."""
    lines = source.lines

    def strokes(line: str) -> int:
        return sum(map(line.count, set(across + upright + "+")))

    drawn = [
        number
        for number, line in enumerate(lines, 1)
        if (count := strokes(line))
        and not (is_prose(line) and 2 * count < sum(map(str.isalpha, line)) + 2)
    ]
    sided = [number for number in drawn if any(stroke in lines[number - 1] for stroke in upright)]
    if not sided:
        raise source.error("found no line art with an outer wall")
    # Beyond the side walls lie only the top and bottom wall; other rules belong to a title.
    first, last = sided[0], sided[-1]
    if upright == "|":
        first = _outer_line(lines, [number for number in drawn if number < first][::-1], first)
    if across == "-":
        last = _outer_line(lines, [number for number in drawn if number > last], last)
    numbers = without_double_spacing(range(first, last + 1), lines)
    for number in set(numbers).difference(drawn):
        if is_prose(lines[number - 1]) and not strokes(lines[number - 1]):
            raise source.error("expected one drawing, but text interrupts it", number)
    return numbers


def _outer_line(lines: list[str], outwards: list[int], edge: int) -> int:
    """Take the nearest line, and further lines of posts, as where a row has no sides."""
    for place, number in enumerate(outwards):
        if place and (abs(number - edge) != 2 or not _POST.search(lines[number - 1])):
            break
        edge = number
    return edge


def _is_open_row(lines: list[str], at: int, upright: str) -> bool:
    """Say whether a blank line is a row of cells with no walls, between two lines of posts."""
    around = lines[at - 1], lines[min(at + 1, len(lines) - 1)]
    return upright == "|" and all(line.strip() and "|" not in line for line in around)


def _columns(lines: list[str], upright: str, posts: str) -> list[int]:
    """Return the columns in which a side wall or a post stands."""
    seen = reduce(or_, (int.from_bytes(flags(line, upright), "little") for line in lines))
    marks = seen.to_bytes(max(map(len, lines)), "little")
    outer = {post.start() for line in (lines[0], lines[-1]) for post in _POST.finditer(line)}
    return sorted({at for at, mark in enumerate(marks) if mark} | (outer if posts else set()))
