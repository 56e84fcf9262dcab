"""From a shape's neighbours to the tables that kernels take. kernels/core/lattice.py shows them."""

from array import array

from mazewalk.kernels.core.constants import ONE_PATTERN, OWN_PATTERNS, SHARED_PATTERNS, SOLID
from mazewalk.kernels.core.lattice import Lattice
from mazewalk.shapes.shape import Shape

Link = tuple[int, int, int]  # For one side: the step, the side back, and the sides straight on.
Pattern = tuple[Link, ...]

NO_LINK = 0, 0, 0
_UNUSED = memoryview(bytes(2)).cast("H")
_OPPOSITES = 2, 3, 0, 1, 6, 7, 4, 5  # Of N, E, S, W, NE, SE, SW and NW.


def allowed_sides(shape: Shape) -> bytes:
    """Return each cell's byte in the maze that has no inner walls."""

    def sides(row: int, col: int) -> bytes:
        return bytes([sum(1 << k for k, cell in enumerate(shape.neighbours(row, col)) if cell)])

    if shape.repeats:
        return shape.tabulate(sides, bytes([SOLID]))
    import numpy as np

    cells = np.packbits(shape.neighbour_numbers() >= 0, axis=1, bitorder="little")
    lengths = np.array([shape.row_length(row) for row in range(shape.rows)])
    cells.reshape(shape.rows, shape.cols)[np.arange(shape.cols) >= lengths[:, None]] = SOLID
    return cells.tobytes()


def lattice_of(shape: Shape) -> Lattice:
    if shape.uniform:
        return with_patterns(shape, [square_pattern(shape.cols)], None)
    if not shape.repeats:
        return _with_own_patterns(shape)
    numbers: dict[Pattern, int] = {(NO_LINK,) * 8: 0}  # Pattern 0 leads nowhere.

    def number(row: int, col: int) -> bytes:
        return array("H", [numbers.setdefault(_pattern(shape, row, col), len(numbers))]).tobytes()

    chosen = memoryview(shape.tabulate(number, bytes(2))).cast("H")
    return with_patterns(shape, list(numbers), chosen)


def square_pattern(cols: int) -> Pattern:
    """Return the links of a square: its four sides, and then its diagonals."""
    steps = -cols, 1, cols, -1, 1 - cols, cols + 1, cols - 1, -cols - 1
    return tuple((step, back, 1 << back) for step, back in zip(steps, _OPPOSITES, strict=True))


def with_patterns(shape: Shape, patterns: list[Pattern], chosen: memoryview | None) -> Lattice:
    """Make a lattice whose cells share patterns. `chosen` numbers each cell's, if there are two."""
    steps, backs, straights = zip(*(link for links in patterns for link in links), strict=True)
    tables = memoryview(array("i", steps)), bytes(backs), bytes(straights)
    if chosen is None:
        return _lattice(shape, ONE_PATTERN, _UNUSED, *tables)
    return _lattice(shape, SHARED_PATTERNS, chosen, *tables)


def _pattern(shape: Shape, row: int, col: int) -> Pattern:
    links = [NO_LINK] * 8
    straights = shape.straight_on(row, col)
    for side, cell in enumerate(shape.neighbours(row, col)):
        if cell:
            step = (cell[0] - row) * shape.cols + cell[1] - col
            links[side] = step, shape.neighbours(*cell).index((row, col)), straights[side]
    return tuple(links)


def _with_own_patterns(shape: Shape) -> Lattice:
    import numpy as np

    beyond = shape.neighbour_numbers()
    count, sides = beyond.shape
    cells = np.arange(count, dtype=np.int32)
    steps = np.zeros((count, 8), np.int32)
    backs, straights = np.zeros((2, count, 8), np.uint8)
    straights[:, :sides] = shape.straight_on(0, 0)
    for side in range(sides):
        linked = beyond[:, side] >= 0
        leads_back = beyond[beyond[:, side]] == cells[:, None]
        if (leads_back.sum(axis=1) != 1)[linked].any():  # Kernels would run out of bounds.
            raise AssertionError(f"two {shape.name} cells must be neighbours both ways, and once")
        steps[:, side] = (beyond[:, side] - cells) * linked
        backs[:, side] = leads_back.argmax(axis=1) * linked
    tables = steps.ravel().data, backs.tobytes(), straights.tobytes()
    return _lattice(shape, OWN_PATTERNS, _UNUSED, *tables)


def _lattice(
    shape: Shape,
    sharing: int,
    chosen: memoryview,
    steps: memoryview,
    backs: bytes,
    straights: bytes,
) -> Lattice:
    size = shape.rows, shape.cols, len(shape.sides)
    return Lattice(*size, shape.wraps, shape.metric, sharing, chosen, steps, backs, straights)
