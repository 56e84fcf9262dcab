"""The walls, costs and end points that a map's layers and objects add up to."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mazewalk.formats.records import Caution, Found
from mazewalk.formats.source import Source
from mazewalk.formats.tiled.documents import Fields
from mazewalk.formats.tiled.layers import Layer, tile_numbers
from mazewalk.formats.tiled.meanings import ROLES, Meanings
from mazewalk.formats.tiled.objects import MapObject
from mazewalk.formats.tiled.orientation import Orientation
from mazewalk.formats.tiled.tilesets import ALL_SIDES, WITHOUT_FLIPS, TileSets
from mazewalk.kernels.core.constants import SOLID
from mazewalk.kernels.core.lattice import apply_mask
from mazewalk.model.layout import Layout
from mazewalk.model.rooms import pack_rooms
from mazewalk.shapes.paths import Floats
from mazewalk.shapes.shape import Cell
from mazewalk.support.blocks import rectangles
from mazewalk.support.errors import MazeError, MazeFormatError

Block: TypeAlias = tuple[slice, slice]

_MOST_TILES = 50_000_000  # Four bytes each, which may come from a far smaller file.
_MOST_WORK = 1_000_000_000  # Tiles in all layers, and under all sides of wall objects.
_MOST_PAINTED = 100_000  # End points, each of which takes over 100 bytes.
_LIKE_ROLES = {"start": {"spawn", "player", "entrance"}, "goal": {"end", "exit", "finish"}}
_NAME_THE_WALLS = "give the walls' numbers in the layer, as in --wall 2,5"


class Terrain:
    """Gathers them from the bottom layer up.

    If the user has `named` the wall tiles, nothing else is a wall. End points are `placed` as
    objects, or else `painted` as tiles.
    """

    def __init__(
        self, source: Source, document: Fields, tile_sets: TileSets, named: set[int] | None
    ) -> None:
        self.source, self.tile_sets, self.named = source, tile_sets, named
        if document.get("infinite") in (True, "1"):
            raise source.error("an infinite map is not read; turn Infinite off in Map Properties")
        self.orientation = Orientation.of(source, document)
        size = source.grid(int(document["height"]), int(document["width"]))
        if size.count > _MOST_TILES:
            raise source.error(f"a Tiled map may have at most {_MOST_TILES // 10**6} million tiles")
        self.grid = self.orientation.grid(size.rows, size.cols)
        self.meanings = Meanings(source, tile_sets.described(), named, self.orientation.hexagonal)
        self.faulty_sets = np.array([False, *(bool(each.fault) for each in tile_sets.sets)])
        self.first_numbers = np.array(tile_sets.firsts, np.int64)
        self.solid = np.zeros((size.rows, size.cols), bool)
        self.passages = np.full(self.solid.shape, ALL_SIDES, np.uint8)
        self.costs: Floats | None = None
        self.painted: dict[str, list[Cell]] = {role: [] for role in ROLES}
        self.guesses: dict[str, str] = {}  # For each role, what another word may mean by it.
        self.placed: dict[str, list[Cell]] = {role: [] for role in ROLES}
        self.rooms: list[tuple[int, int, int, int]] = []
        self.notes: dict[str, None] = {}  # Each once, in order.
        self.doubt: str | None = None
        self.work = 0
        self.walls_known = self.meanings.says_where_walls_are

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > _MOST_WORK:
            raise self.source.error("the layers and wall objects cover more than a billion tiles")

    def add_layers(self, layers: list[Layer]) -> None:
        """Add the layers of tiles, from the bottom up."""
        if not layers:
            raise self.source.error("the map has no layer of tiles")
        self._spend(len(layers) * self.grid.count)
        for layer in layers:
            flipped = tile_numbers(self.source, layer, self.grid)
            for block in rectangles(*flipped.shape):
                self._add_block(layer, flipped[block], block)

    def _add_block(self, layer: Layer, flipped: NDArray[np.uint32], block: Block) -> None:
        numbers = flipped & np.uint32(WITHOUT_FLIPS)
        self._require_tile_sets(numbers)
        entries = self.meanings.entries(numbers)
        walls = self._walls(layer, numbers, entries)
        special = self.meanings.special.any() and self.meanings.special.take(entries).any()
        if not (special or walls.any()):
            return  # Decoration, which may lie anywhere.
        down, right = self._shift(layer)
        rows, to_rows = _moved(block[0], down, self.grid.rows)
        cols, to_cols = _moved(block[1], right, self.grid.cols)
        if np.count_nonzero(walls[rows, cols]) < np.count_nonzero(walls):
            self.notes[Caution(f"the offset of {layer.name} moves walls off the map")] = None
        self.solid[to_rows, to_cols] |= walls[rows, cols]
        if special:
            target = to_rows, to_cols
            self._add_costs(entries[rows, cols], target)
            self._add_passages(layer, entries[rows, cols], flipped[rows, cols], target)
            self._add_end_points(entries[rows, cols], target)

    def _walls(
        self, layer: Layer, numbers: NDArray[np.uint32], entries: NDArray[Any]
    ) -> NDArray[np.bool_]:
        if self.named is None and layer.wall:
            self.walls_known = True
            return numbers > 0
        zero_cost = self.meanings.zero_cost
        if self.named is None and zero_cost.any() and zero_cost.take(entries).any():
            self.notes["took tiles whose cost is 0 as walls"] = None
        return self.meanings.walls.take(entries)

    def _add_costs(self, entries: NDArray[Any], block: Block) -> None:
        """The top cost counts, as with a bridge over a river."""
        costs = self.meanings.costs.take(entries)
        if costs.any():
            self.costs = np.ones(self.solid.shape) if self.costs is None else self.costs
            np.copyto(self.costs[block], costs, where=costs > 0)

    def _add_passages(
        self, layer: Layer, entries: NDArray[Any], flipped: NDArray[np.uint32], block: Block
    ) -> None:
        passages = self.meanings.passages.take(entries)
        if ((passages != ALL_SIDES) & (flipped > WITHOUT_FLIPS)).any():
            cause = f"{layer.name} flips or turns a tile that has passages"
            raise self.source.error(f"{cause}; use the tile that is drawn that way")
        self.passages[block] &= passages

    def _add_end_points(self, entries: NDArray[Any], block: Block) -> None:
        corner = np.array([block[0].start, block[1].start])
        for role, cells in self.painted.items():
            marked = np.argwhere(self.meanings.roles[role].take(entries)) + corner
            if len(cells) + len(marked) > _MOST_PAINTED:
                raise self.source.error(f"more than {_MOST_PAINTED:,} tiles have the class {role}")
            cells += map(tuple, marked.tolist())

    def _require_tile_sets(self, numbers: NDArray[np.uint32]) -> None:
        """Deal with each tile set that these numbers use, but that could not be read."""
        if self.faulty_sets.any():
            places = np.searchsorted(self.first_numbers, numbers, "right")
            for place in np.unique(places[self.faulty_sets[places]]).tolist():
                self._do_without(self.tile_sets.sets[place - 1].fault)

    def _do_without(self, fault: MazeFormatError | None) -> None:
        """Go on without a tile set or template that is in use, if the user has named the walls."""
        if fault and self.named is None:
            raise MazeFormatError(f"{fault}; or {_NAME_THE_WALLS}")
        if fault:
            self.notes[f"{fault}, so what it says is not used"] = None

    def _shift(self, layer: Layer) -> Cell:
        """Return by how many rows and columns a layer's offset moves the centres of its tiles."""
        x, y = np.add(self.orientation.centre(0, 0), layer.offset).tolist()
        shifts = {self.orientation.cell_at(x + nudge, y + nudge) for nudge in (-1e-6, 1e-6)}
        shift = shifts.pop()
        if shifts or (self.orientation.hexagonal and shift[0] % 2):
            offset = f"{layer.offset[0]:g},{layer.offset[1]:g}"
            cause = f"the offset {offset} of {layer.name} puts its tiles between those of the map"
            raise self.source.error(f"{cause}; set it to 0,0")
        return shift

    def add_objects(self, things: list[MapObject]) -> None:
        """Add the end points, rooms and walls that objects mark."""
        for thing in things:
            self._note_place(thing)
        walls = [(thing, *self._window(thing)) for thing in things if self._is_wall(thing)]
        self._spend(sum(len(rows) * len(cols) * len(wall.outline) for wall, rows, cols in walls))
        for wall, rows, cols in walls:
            self._add_wall(wall, rows, cols)

    def _note_place(self, thing: MapObject) -> None:
        self._do_without(thing.fault)
        if thing.fault:
            self.doubt = f"{thing.label} may be an end point, but a file that it needs is missing"
        for role in thing.names.intersection(ROLES):
            cell = self.orientation.cell_at(*thing.centre)
            if not self.grid.contains(*cell):
                raise self.source.error(f"the {role}, {thing.label}, is off the map, at {cell}")
            self.placed[role].append(cell)
        for role, names in _LIKE_ROLES.items():
            if not thing.names.isdisjoint(names):
                row, col = self.orientation.cell_at(*thing.centre)
                advice = f"if so, name it {role} or give --{role} {row},{col}"
                self.guesses.setdefault(role, f"{thing.label} may be the {role}; {advice}")
        if "room" in thing.names:
            # Half a pixel in from the corners, which lie on the borders between tiles.
            top, left = self.orientation.cell_at(*thing.outline.min(axis=0) + 0.5)
            bottom, right = self.orientation.cell_at(*thing.outline.max(axis=0) - 0.5)
            self.rooms.append((top, left, bottom - top + 1, right - left + 1))

    def _is_wall(self, thing: MapObject) -> bool:
        wall = thing.wall if self.named is None else thing.tile in self.named - {0}
        return wall and thing.names.isdisjoint(ROLES)

    def _window(self, thing: MapObject) -> tuple[range, range]:
        """Return the rows and columns in which an object may cover tiles."""
        top, left = self.orientation.cell_at(*thing.outline.min(axis=0))
        bottom, right = self.orientation.cell_at(*thing.outline.max(axis=0))
        rows = range(self.grid.rows)[max(top - 1, 0) : max(bottom + 2, 0)]
        return rows, range(self.grid.cols)[max(left - 1, 0) : max(right + 2, 0)]

    def _add_wall(self, thing: MapObject, rows: range, cols: range) -> None:
        """Make walls of the tiles whose centres an object covers."""
        self.walls_known = True
        covers_any = False
        for some_rows, some_cols in rectangles(len(rows), len(cols)):
            window = np.ix_(rows[some_rows], cols[some_cols])
            covered = thing.covers(*self.orientation.centre(*window)) & thing.closed
            self.solid[window] |= covered
            covers_any |= bool(covered.any())
        if not covers_any and self.grid.contains(*self.orientation.cell_at(*thing.centre)):
            cause = f"{thing.label} is a wall, but covers the centre of no tile"
            raise self.source.error(f"{cause}; widen it, or {_NAME_THE_WALLS}")

    def found(self) -> Found:
        if not self.walls_known:
            cause = "no tile in the map has the class wall, or the property collides or cost"
            raise self.source.error(f"{cause}; {_NAME_THE_WALLS}")
        try:
            layout = self._layout()
        except MazeError as error:
            raise self.source.error(str(error)) from None
        starts, goals = (sorted({*(self.placed[role] or self.painted[role])}) for role in ROLES)
        rooms = self._packed_rooms(layout)
        unmarked = [role for role, cells in zip(ROLES, (starts, goals), strict=True) if not cells]
        guesses = [Caution(self.guesses[role]) for role in unmarked if role in self.guesses]
        notes = [*self.notes, *guesses]
        return Found(layout, starts, goals, doubt=self.doubt, notes=notes, rooms=rooms)

    def _layout(self) -> Layout:
        grid = self.grid
        if self.orientation.hexagonal:
            allowed = bytearray(grid.allowed_sides())
            apply_mask(grid.lattice, (~self.solid).tobytes(), allowed)
            cells = np.frombuffer(allowed, np.uint8) & (self.passages.ravel() | SOLID)
            layout = Layout.of_passages(grid, cells.tobytes())
            if layout.has_one_way():
                self.notes["some passages are open from one side only, and so are one-way"] = None
        else:
            layout = Layout.of_tiles(grid.rows, grid.cols, self.solid.tobytes())
        return layout if self.costs is None else layout.with_costs(self.costs)

    def _packed_rooms(self, layout: Layout) -> bytes:
        """Return the rooms, whose doors follow from the tiles. Others use the word more loosely."""
        try:
            return pack_rooms(layout, self.rooms) if self.rooms else b""
        except MazeError:
            self.notes["left out the rooms, as not all are rectangles of open tiles"] = None
            return b""


def _moved(span: slice, shift: int, length: int) -> tuple[slice, slice]:
    """Move some of `length` rows or columns. Return which of them stay on the map, and where."""
    first, last = (min(max(end + shift, 0), length) for end in (span.start, span.stop))
    skipped = first - shift - span.start if first < last else 0
    return slice(skipped, skipped + last - first), slice(first, last)
