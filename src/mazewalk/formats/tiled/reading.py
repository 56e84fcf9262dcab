"""Reading Tiled maps, whose tile sets, layers and objects say what is a wall and what it costs."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from mazewalk.formats.records import Caution, Found, Options
from mazewalk.formats.source import Source, quoted
from mazewalk.formats.tiled.documents import Fields, from_json, from_xml, reporting_faults
from mazewalk.formats.tiled.layers import Layer, layers_of, shifted, tile_numbers
from mazewalk.formats.tiled.objects import MapObject, objects_of
from mazewalk.formats.tiled.orientation import Orientation
from mazewalk.formats.tiled.tilesets import ALL_SIDES, WITHOUT_FLIPS, Tile, TileSets
from mazewalk.kernels.core.constants import SOLID
from mazewalk.kernels.core.lattice import apply_mask
from mazewalk.model.layout import Layout
from mazewalk.model.rooms import pack_rooms
from mazewalk.shapes.paths import Floats
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError, MazeFormatError

_MOST_TILES = 50_000_000  # Four bytes each, which may come from a far smaller file.
_MOST_WORK = 1_000_000_000  # Tiles in all layers, and under all sides of wall objects.
_ROLES = ("start", "goal")
_NAME_THE_WALLS = "give the walls' numbers in the layer, as in --wall 2,5"


def read_tmx(source: Source, options: Options) -> Found:
    return _read(source, options, from_xml)


def read_json(source: Source, options: Options) -> Found:
    return _read(source, options, from_json)


def _read(source: Source, options: Options, parse: Callable[[Source], Fields]) -> Found:
    with reporting_faults(source, "map"), np.errstate(invalid="raise", over="raise"):
        document = parse(source)
        layers = layers_of(document)
        terrain = _Terrain(source, document, _wall_numbers(source, options.wall))
        tile_layers = [layer for layer in layers if "data" in layer.fields]
        if not tile_layers:
            raise source.error("the map has no layer of tiles")
        terrain.spend(len(tile_layers) * terrain.grid.count)
        for layer in tile_layers:
            terrain.add_layer(layer)
        for thing in objects_of(source, layers, terrain.tile_sets):
            terrain.add_object(thing)
        return terrain.found()


def _wall_numbers(source: Source, wall: str | None) -> set[int] | None:
    if wall is None:
        return None
    numbers = wall.replace(",", " ").split()
    if not all(number.isdecimal() and int(number) <= WITHOUT_FLIPS for number in numbers):
        raise source.error(f"in a Tiled map, --wall is tile numbers, not {wall!r}")
    return set(map(int, numbers))


class _Terrain:
    """The walls, costs and end points of a map, gathered from the bottom layer up.

    If the user has `named` the wall tiles, nothing else is a wall.
    """

    def __init__(self, source: Source, document: Fields, named: set[int] | None) -> None:
        self.source, self.named = source, named
        if document.get("infinite") in (True, "1"):
            raise source.error("an infinite map is not read; turn Infinite off in Map Properties")
        self.orientation = Orientation.of(source, document)
        size = source.grid(int(document["height"]), int(document["width"]))
        if size.count > _MOST_TILES:
            raise source.error(f"a Tiled map may have at most {_MOST_TILES // 10**6} million tiles")
        self.grid = self.orientation.grid(size.rows, size.cols)
        self.tile_sets = TileSets(source, document.get("tilesets", []))
        self.tiles = self.tile_sets.described()
        self.solid = np.zeros((size.rows, size.cols), bool)
        self.passages = np.full(self.solid.shape, ALL_SIDES, np.uint8)
        self.costs: Floats | None = None
        self.painted: dict[str, list[Cell]] = {role: [] for role in _ROLES}
        self.placed: dict[str, list[Cell]] = {role: [] for role in _ROLES}
        self.rooms: list[tuple[int, int, int, int]] = []
        self.notes: dict[str, None] = {}  # Each once, in order.
        self.doubt: str | None = None
        self.work = 0
        self.walls_known = named is not None or any(
            tile.wall or tile.cost or self._has_passages(tile) for tile in self.tiles.values()
        )

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > _MOST_WORK:
            raise self.source.error("the layers and wall objects cover more than a billion tiles")

    def add_layer(self, layer: Layer) -> None:
        flipped = tile_numbers(self.source, layer, self.grid)
        numbers = flipped & np.uint32(WITHOUT_FLIPS)
        self._require_tile_sets(numbers)
        if self.named is not None:
            walls = np.isin(numbers, list(self.named))
        elif layer.wall:
            walls, self.walls_known = numbers > 0, True
        else:
            walls = self._where(numbers, lambda tile: tile.wall)
            if self._where(numbers, lambda tile: tile.cost == 0).any():
                self.notes["took tiles whose cost is 0 as walls"] = None
        meant = self._where(numbers, self._shapes_routes)
        if not (walls.any() or meant.any()):
            return  # Decoration, which may lie anywhere.
        down, right = self._shift(layer)
        moved = shifted(walls, down, right)
        if np.count_nonzero(moved) < np.count_nonzero(walls):
            self.notes[Caution(f"the offset of {layer.name} moves walls off the map")] = None
        self.solid |= moved
        if meant.any():
            self._add_properties(layer, shifted(flipped * meant, down, right))

    def _has_passages(self, tile: Tile) -> bool:
        return self.orientation.hexagonal and tile.passages is not None

    def _shapes_routes(self, tile: Tile) -> bool:
        has_cost = tile.cost is not None and not tile.wall
        return has_cost or tile.kind in _ROLES or self._has_passages(tile)

    def _where(
        self, numbers: NDArray[np.uint32], test: Callable[[Tile], bool]
    ) -> NDArray[np.bool_]:
        return np.isin(numbers, [number for number, tile in self.tiles.items() if test(tile)])

    def _add_properties(self, layer: Layer, flipped: NDArray[np.uint32]) -> None:
        """Take costs, passages and marks from a layer that is 0 where its tiles have none."""
        at = flipped > 0
        known = sorted(self.tiles)
        tiles = [self.tiles[number] for number in known]
        which = np.searchsorted(known, flipped[at] & WITHOUT_FLIPS)
        costs = np.array([0 if tile.wall else tile.cost or 0 for tile in tiles], float)[which]
        if costs.any():  # The top one counts, as with a bridge over a river.
            self.costs = np.ones(at.shape) if self.costs is None else self.costs
            self.costs[at] = np.where(costs > 0, costs, self.costs[at])
        if self.orientation.hexagonal:
            passages = np.array(list(map(self._passages_of, tiles)), np.uint8)[which]
            if ((passages != ALL_SIDES) & (flipped[at] > WITHOUT_FLIPS)).any():
                cause = f"{layer.name} flips or turns a tile that has passages"
                raise self.source.error(f"{cause}; use the tile that is drawn that way")
            self.passages[at] &= passages
        for role, cells in self.painted.items():
            marked = np.array([tile.kind == role for tile in tiles])[which]
            if marked.any():
                cells += map(tuple, np.argwhere(at)[marked].tolist())

    def _passages_of(self, tile: Tile) -> int:
        written = str(ALL_SIDES) if tile.passages is None else tile.passages
        if not (written.isdecimal() and int(written) <= ALL_SIDES):
            rule = f"a tile's passages must be a whole number up to {ALL_SIDES}"
            raise self.source.error(f"{rule}, not {quoted(written)}")
        return int(written)

    def _require_tile_sets(self, numbers: NDArray[np.uint32]) -> None:
        sets = self.tile_sets
        if any(tile_set.fault for tile_set in sets.sets):
            used = np.bincount(np.searchsorted(sets.firsts, numbers.ravel(), "right"))[1:]
            for tile_set, count in zip(sets.sets, used, strict=False):
                if count:
                    self._do_without(tile_set.fault)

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

    def add_object(self, thing: MapObject) -> None:
        self._do_without(thing.fault)
        if thing.fault:
            self.doubt = f"{thing.label} may be an end point, but a file that it needs is missing"
        roles = thing.names.intersection(_ROLES)
        for role in roles:
            cell = self.orientation.cell_at(*thing.centre)
            if not self.grid.contains(*cell):
                raise self.source.error(f"the {role}, {thing.label}, is off the map, at {cell}")
            self.placed[role].append(cell)
        if "room" in thing.names:
            # Half a pixel in from the corners, which lie on the borders between tiles.
            top, left = self.orientation.cell_at(*thing.outline.min(axis=0) + 0.5)
            bottom, right = self.orientation.cell_at(*thing.outline.max(axis=0) - 0.5)
            self.rooms.append((top, left, bottom - top + 1, right - left + 1))
        wall = thing.wall if self.named is None else thing.tile in self.named - {0}
        if wall and not roles:
            self._add_wall(thing)

    def _add_wall(self, thing: MapObject) -> None:
        """Make walls of the tiles whose centres an object covers."""
        self.walls_known = True
        top, left = self.orientation.cell_at(*thing.outline.min(axis=0))
        bottom, right = self.orientation.cell_at(*thing.outline.max(axis=0))
        rows = range(self.grid.rows)[max(top - 1, 0) : max(bottom + 2, 0)]
        cols = range(self.grid.cols)[max(left - 1, 0) : max(right + 2, 0)]
        self.spend(len(rows) * len(cols) * len(thing.outline))
        window = np.ix_(rows, cols)
        covered = thing.covers(*self.orientation.centre(*window)) & thing.closed
        self.solid[window] |= covered
        if not covered.any() and self.grid.contains(*self.orientation.cell_at(*thing.centre)):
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
        starts, goals = (sorted({*(self.placed[role] or self.painted[role])}) for role in _ROLES)
        rooms = self._packed_rooms(layout)
        return Found(layout, starts, goals, doubt=self.doubt, notes=list(self.notes), rooms=rooms)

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
