"""Whether random mazes are those of Algorithm A or B. Each function returns what is wrong, if any.

Both algorithms open the starting tiles (S) first. A then opens half of all other tiles. B opens
only doors (d), and never a pillar (P). An even size has a spare row and column, with the exit (X)
and one of the two tiles (x) beside it:

    S d S .
    d P d .
    S d S x
    . . x X
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from mazewalk.classroom.marking.tiles.cases import Tiles, maze_of
from mazewalk.solvers.analysis import analyze

# Right mazes stay inside these bounds by many standard deviations.
_MOST_UNEVEN = 0.15  # Between the shares of the walls that A opens in a region, and in all.
_LEAST_DEAD_ENDS = 0.2  # Of B's starting tiles. It has about 0.3, and a depth-first carver 0.1.
_LEAST_TILES = 2_000  # With fewer than these, the shares prove nothing.
_LEAST_OPEN_PILLARS = 0.1  # A opens half of them, and B none.
_LEAST_UNIQUE_SIZE = 21  # Smaller random mazes might be equal by chance.

_REGIONS: dict[str, Callable[[int, int, int], bool]] = {
    "whose row and column are both odd": lambda row, col, size: row % 2 == col % 2 == 1,
    "in the upper half": lambda row, col, size: 2 * row < size,
    "in the left half": lambda row, col, size: 2 * col < size,
}


def start_fault(tiles: Tiles) -> str | None:
    size = len(tiles)
    for row, col in [*product(range(0, size, 2), repeat=2), (size - 1, size - 1)]:
        if tiles[row][col] != "0":
            return f"left a wall at ({row}, {col}), which both algorithms open at the start"
    if size % 2 == 0 and tiles[-1][-2] == tiles[-2][-1] == "1":
        return "opened neither tile beside the exit"
    return None


def is_meant_as_a(mazes: Sequence[Tiles]) -> bool:
    """Say whether the mazes are nearer to A's, which has half of its pillars open, than to B's."""
    pillars = "".join(row[1:-1:2] for tiles in mazes for row in tiles[1:-1:2])
    return pillars.count("0") > _LEAST_OPEN_PILLARS * len(pillars)


def a_fault(tiles: Tiles) -> str | None:
    size = len(tiles)
    at_start = ((size + 1) // 2) ** 2 + (2 if size % 2 == 0 else 0)
    walls, opened = size * size - at_start, "".join(tiles).count("0") - at_start
    if opened != walls // 2:
        return f"opened {opened} of the {walls} remaining walls, and Algorithm A opens {walls // 2}"
    return None


def b_fault(tiles: Tiles) -> str | None:
    size = len(tiles)
    for row, col in _open_tiles(tiles):
        spare = size % 2 == 0 and size - 1 in (row, col)
        by_the_exit = row + col >= 2 * size - 3
        if not by_the_exit and (spare or row % 2 == col % 2 == 1):
            return f"opened ({row}, {col}), which lies between no two starting tiles"
    figures = analyze(maze_of(tiles))
    if figures.components > 1:
        return f"left {figures.components} parts that are not connected"
    return "made a loop, so the open tiles form no tree" if figures.loops else None


def repetition_fault(mazes: Sequence[Tiles]) -> str | None:
    large = [tiles for tiles in mazes if len(tiles) >= _LEAST_UNIQUE_SIZE]
    return "made the same maze twice" if len(set(large)) < len(large) else None


def a_bias(mazes: Sequence[Tiles]) -> str | None:
    if sum(len(tiles) ** 2 for tiles in mazes) < _LEAST_TILES:
        return None
    overall = _opened_share(mazes, lambda row, col, size: True)
    for region, holds in _REGIONS.items():
        share = _opened_share(mazes, holds)
        if abs(share - overall) > _MOST_UNEVEN:
            return f"opened {share:.0%} of the walls {region}, and {overall:.0%} of all"
    return None


def _opened_share(mazes: Sequence[Tiles], holds: Callable[[int, int, int], bool]) -> float:
    walls = [
        tiles[row][col]
        for tiles in mazes
        for row, col in product(range(len(tiles)), repeat=2)
        if (row % 2 or col % 2) and holds(row, col, len(tiles))
    ]
    return walls.count("0") / len(walls)


def b_bias(mazes: Sequence[Tiles]) -> str | None:
    """Tell B from other ways of making a tree, by their well-known marks."""
    if sum(len(tiles) ** 2 for tiles in mazes) < _LEAST_TILES:
        return None
    starts = sum(((len(tiles) + 1) // 2) ** 2 for tiles in mazes)
    share = sum(analyze(maze_of(tiles)).dead_ends for tiles in mazes) / starts
    if share < _LEAST_DEAD_ENDS:
        return f"left {share:.0%} of the starting tiles as dead ends, and a random order leaves 30%"
    if all("0" * len(tiles) in _rim(tiles) for tiles in mazes if len(tiles) % 2):
        return "always opened one whole side of the maze, which a random order does not"
    return None


def _open_tiles(tiles: Tiles) -> Iterator[tuple[int, int]]:
    return ((r, c) for r, row in enumerate(tiles) for c, tile in enumerate(row) if tile == "0")


def _rim(tiles: Tiles) -> list[str]:
    return [tiles[0], tiles[-1], *("".join(row[col] for row in tiles) for col in (0, -1))]
