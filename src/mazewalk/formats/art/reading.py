"""Line art, read as cells with thin walls: `+--+`, `o---o`, underscores and box drawing."""

import re
from collections import defaultdict

from mazewalk.formats.art.lattice import Artwork, find_artwork, irregular
from mazewalk.formats.art.marks import with_marks
from mazewalk.formats.art.strokes import DOWN, LEFT, RIGHT, UP
from mazewalk.formats.bytemaps import flags
from mazewalk.formats.evidence import Offer, Sample, Strength
from mazewalk.formats.micromouse import contest_ends
from mazewalk.formats.records import Caution, Found, Options
from mazewalk.formats.source import Source
from mazewalk.formats.text.lines import numbers_on, stated_ends
from mazewalk.kernels.core.constants import EAST, NORTH, SOUTH, WEST
from mazewalk.model.layout import Layout
from mazewalk.shapes.shape import Cell
from mazewalk.support.blocks import joined

_ASCII_POSTS = "(?m)^[ \t]*[+o][─━═ ]+[+o]"
_CONTEST_SIDES = (16, 32)
_SIMULATOR = (
    "this may be a simulator's micromouse map: if so give --from micromouse, which runs from the"
    " bottom left to the centre"
)


def offer(sample: Sample) -> Offer | None:
    if sample.options.describes_tiles or not is_art(sample.lines):
        return None
    if any(line.startswith(("o-", "o ")) for line in sample.lines) and "-o" in sample.text:
        return Offer("micromouse", Strength.PATTERN, "lines between posts of o")
    if sample.text.isascii() or re.search(_ASCII_POSTS, sample.text):
        return Offer("art", Strength.PATTERN, "lines of bars and dashes")
    return Offer("box" if "|" not in sample.text else "art", Strength.PATTERN, "drawn lines")


def is_art(lines: list[str]) -> bool:
    sided = sum("|" in line for line in lines)
    level = sum("-" in line or "_" in line or "─" in line for line in lines)
    boxed = sum(any(glyph in line for glyph in UP + DOWN) for line in lines if not line.isascii())
    drawn = sum(line[-1:] in "|+" or line.startswith(("|", "+", "o-", "o ")) for line in lines)
    return boxed > 1 or (sided > 0 and level > 1 and (drawn > 1 or len(lines) < 5))


def read(source: Source, options: Options) -> Found:
    source = _in_one_alphabet(source)
    art = find_artwork(source)
    lines = art.lines
    grid = source.grid((len(lines) - 1) // art.height, (len(lines[0]) - 1) // art.width)
    levels = [_level(source, art, row * art.height) for row in range(grid.rows + 1)]
    sides = [_sides(source, art, row * art.height) for row in range(grid.rows)]
    if levels[-1].count(0) > max(2, grid.cols // 4) or _is_cut(art):
        raise source.error("the outer wall is broken, so the drawing seems cut", art.numbers[-1])
    layout = Layout.of_walls(grid, joined(row[1:] for row in sides), joined(levels[1:]))
    gaps = [(0, col) for col, wall in enumerate(levels[0]) if not wall]
    gaps += [(grid.rows - 1, col) for col, wall in enumerate(levels[-1]) if not wall]
    gaps += [(row, 0) for row, walls in enumerate(sides) if not walls[0]]
    gaps += [(row, grid.cols - 1) for row, walls in enumerate(sides) if not walls[-1]]
    convention = contest_ends(grid) if art.posts == "o" and len(gaps) != 2 else None
    doubt = None if convention else _ends_in_text(source, art)
    found = Found(layout, convention=convention, gaps=gaps, doubt=doubt)
    found = with_marks(source, art, found, options)
    unmarked = not (convention or found.doubt or gaps)
    return _as_simulator_map(found) if unmarked and art.upright == "|" else found


def read_micromouse(source: Source, options: Options) -> Found:
    """Read as `read` does, with a contest's end points unless two gaps are the way in and out."""
    found = read(source, options)
    if len(found.gaps) == 2:
        return found
    notes = [note for note in found.notes if note != _SIMULATOR]
    return found._replace(convention=contest_ends(found.layout.grid), notes=notes)


def _as_simulator_map(found: Found) -> Found:
    """Notice a micromouse maze drawn with `+`, as simulators keep them, with no marks."""
    grid, cells = found.layout.grid, found.layout.cells
    if found.starts or found.goals or grid.rows != grid.cols or grid.rows not in _CONTEST_SIDES:
        return found
    start, centre = contest_ends(grid)
    first, last = (cells[grid.index(centre[at])] for at in (0, -1))
    room = first >> EAST & first >> SOUTH & last >> WEST & last >> NORTH & 1
    likely = room and cells[grid.index(start)] == 1 << NORTH  # As contest rules ask.
    # It is never refused, since mazewalk writes the same for a maze whose ends it cannot mark.
    return found._replace(notes=[*found.notes, Caution(_SIMULATOR) if likely else _SIMULATOR])


def symbols_in(source: Source) -> dict[str, list[Cell]]:
    """Return the cells inside which each symbol stands, such as the marks of a drawn route."""
    art = find_artwork(_in_one_alphabet(source))
    cells: dict[str, dict[Cell, None]] = defaultdict(dict)
    for y, line in enumerate(art.lines):
        if y % art.height or (art.height == 1 and y):
            for match in re.finditer(f"[^ {re.escape(art.across + art.upright)}]", line):
                if match.start() % art.width:
                    cells[match[0]][(y - 1) // art.height, match.start() // art.width] = None
    return {symbol: list(places) for symbol, places in cells.items()}


def _in_one_alphabet(source: Source) -> Source:
    """Turn box lines that run between ASCII posts into ASCII."""
    lines = source.lines
    if all(map(str.isascii, lines)) or not any(re.match(_ASCII_POSTS, line) for line in lines):
        return source
    plain = str.maketrans("─━═│┃║", "---|||")
    return Source(source.name, joined(f"{line.translate(plain)}\n".encode() for line in lines))


def _ends_in_text(source: Source, art: Artwork) -> str | None:
    """Return a doubt if coordinates stand above or below the drawing. One pair is its size."""
    text = source.lines[: art.numbers[0] - 1] + source.lines[art.numbers[-1] :]
    if sum(len(values) for values in map(numbers_on, text) if len(values) in (2, 4, 6)) in (4, 6):
        return "the numbers beside the drawing may be end points, in an unknown order"
    return stated_ends("\n".join(text))


def _is_cut(art: Artwork) -> bool:
    """Say whether the last line lacks its corner, or has walls that go on downwards."""
    last = art.lines[-1]
    if art.upright == "|":
        return bool(art.posts) and last[-1] == " "
    # A font without half lines ends a wall beside a gap with a whole bar.
    forks = set(DOWN) - set("│┃║")
    return last[-1] == " " or not forks.isdisjoint(last) or (last[0] in DOWN and last[-1] in DOWN)


def _level(source: Source, art: Artwork, y: int) -> bytes:
    """Return 1 for each wall on a horizontal line of the lattice."""
    line, width = art.lines[y], art.width
    if width == 1:
        return bytes(map(min, flags(line[:-1], RIGHT), flags(line[1:], LEFT)))
    strokes = flags(line, art.across)
    parts = [strokes[offset::width] for offset in range(1, width)]
    middle = parts[len(parts) // 2]
    if any(part != middle for part in parts):
        # A short dash in the middle is a wall, and any other broken one may be a door.
        inner = 0 < y < len(art.lines) - 1
        if inner and (
            parts != parts[::-1] or any(any(map(int.__gt__, part, middle)) for part in parts)
        ):
            strokes_used = art.across + art.upright + art.posts
            raise irregular(source, art.lines, strokes_used, art.numbers[y])
    if art.across == "-" and "|" in line[1:-1] and y > 0 and not art.posts and "-" not in line:
        raise source.error("a line of the drawing is missing", art.numbers[y])
    return middle


def _sides(source: Source, art: Artwork, y: int) -> bytes:
    """Return 1 for each vertical wall of the row of cells below line y."""
    above, below = (line[:: art.width] for line in art.lines[y : y + 2])
    if art.height == 1 and art.upright != "|":
        return bytes(map(min, flags(above, DOWN), flags(below, UP)))
    walls = flags(below, art.upright)
    for at in range(y + 2, y + art.height):
        if flags(art.lines[at][:: art.width], art.upright) != walls:
            strokes = art.across + art.upright + art.posts
            raise irregular(source, art.lines, strokes, art.numbers[at])
    return walls
