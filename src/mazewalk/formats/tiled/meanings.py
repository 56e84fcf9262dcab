"""What a map's tiles mean, as arrays in which a whole layer can be looked up."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazewalk.formats.source import Source, quoted
from mazewalk.formats.tiled.tilesets import ALL_SIDES, WITHOUT_FLIPS, Tile

ROLES = ("start", "goal")


class Meanings:
    """Each array has an entry for each described tile, and a last one for all other tiles.

    If the user has `named` the wall tiles, no other is a wall.
    """

    def __init__(
        self, source: Source, described: dict[int, Tile], named: set[int] | None, hexagonal: bool
    ) -> None:
        numbers = sorted({*described, *(named or ())})
        tiles = [described.get(number, Tile()) for number in numbers] + [Tile()]
        self.numbers = np.array([*numbers, WITHOUT_FLIPS + 1], np.uint32)
        self.walls = np.array([tile.wall for tile in tiles])
        self.zero_cost = np.array([tile.cost == 0 for tile in tiles])
        self.costs = np.array([0 if tile.wall else tile.cost or 0 for tile in tiles], float)
        self.roles = {role: np.array([tile.kind == role for tile in tiles]) for role in ROLES}
        written = [tile.passages if hexagonal else None for tile in tiles]
        self.passages = np.array([_passages(source, sides) for sides in written], np.uint8)
        self.says_where_walls_are = bool(
            named is not None or self.walls.any() or self.costs.any()
        ) or any(sides is not None for sides in written)
        if named is not None:
            self.walls = np.isin(self.numbers, list(named))
        # Whether a tile bears on routes in another way than as a wall.
        self.special = (self.costs > 0) | (self.passages != ALL_SIDES)
        self.special |= np.any(list(self.roles.values()), axis=0)

    def entries(self, numbers: NDArray[np.uint32]) -> NDArray[Any]:
        """Return the entry of each of a layer's numbers, which must be without their flips."""
        highest = int(numbers.max())
        if highest + 1 < numbers.size:  # Then a table of them all is quicker than a search each.
            return self._search(np.arange(highest + 1, dtype=np.uint32)).take(numbers)
        return self._search(numbers)

    def _search(self, numbers: NDArray[np.uint32]) -> NDArray[Any]:
        places = np.searchsorted(self.numbers, numbers)
        return np.where(self.numbers[places] == numbers, places, len(self.numbers) - 1)


def _passages(source: Source, written: str | None) -> int:
    if written is None:
        return ALL_SIDES
    if not (written.isdecimal() and int(written) <= ALL_SIDES):
        rule = f"a tile's passages must be a whole number up to {ALL_SIDES}"
        raise source.error(f"{rule}, not {quoted(written)}")
    return int(written)
