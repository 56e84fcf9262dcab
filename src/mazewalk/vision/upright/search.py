"""Proposing colours, boxes and lattices, and choosing the maze that best explains the pixels."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial

from mazewalk.vision.arrays import Flags
from mazewalk.vision.label import Label
from mazewalk.vision.upright import single_pixels
from mazewalk.vision.upright.boxes import likely_boxes, whole
from mazewalk.vision.upright.colours import HALF_INK, IndexedImage, Inking, colour_pairs
from mazewalk.vision.upright.lattice import Axis, Fit, MismatchError, Runs
from mazewalk.vision.upright.own_drawings import fit_own
from mazewalk.vision.upright.panels import panels
from mazewalk.vision.upright.plausibility import (
    FEW_CELLS,
    has_page_as_rim,
    is_credible,
    is_framed,
    is_mostly_paint,
    is_mounted,
    is_reversible,
    score_of,
)
from mazewalk.vision.upright.tile_lines import between_walls, exact_lattice, tile_lattices
from mazewalk.vision.upright.tiles import as_tiles, fit_tiles
from mazewalk.vision.upright.wall_lines import is_even, wall_lattices
from mazewalk.vision.upright.walls import fit_walls

# Half the ink finds the true edges; less finds faint lines; more leaves out grey routes and grids.
_THRESHOLDS = (HALF_INK, 0.28, 0.78)
_MOST_WORK = 150_000_000  # Pixels looked through, before giving up on a huge picture.
_RARER_COLOURS = 0.5  # What is left of a score for each likelier pair of colours.
# Thin walls with no anomaly. The other way round they are thick, and score less.
_UNBEATABLE = 0.96
_ROOM_FOR_RING = 4  # Cells a side. In a smaller maze a corridor may run right round by chance.


def find_maze(raster: IndexedImage, light_walls: bool | None, label: Label | None) -> Fit:
    """Return the best reading, or raise `MismatchError` with the nearest miss, if any.

    `light_walls` is None unless the user said.
    """
    search = _LatticeSearch(raster, light_walls)
    if label and (own := search.own_drawing(label)):
        return own
    fit = _best_fit(search)
    odd = fit.anomalies
    light_tiles = odd.light_walls and fit.layout.kind == "tiles"
    if light_walls is None and ((odd.suspect and light_tiles) or is_reversible(fit)):
        raise MismatchError("say which colour the walls are, with --wall dark or --wall light")
    return fit


def _best_fit(search: "_LatticeSearch") -> Fit:
    """Read the whole picture, or a panel of it where that leaves less doubt."""
    try:
        fit = search.run()
    except MismatchError:
        if inner := search.in_panels():
            return inner
        raise
    odd, tiles = fit.anomalies, fit.layout.kind == "tiles"
    doubtful = odd.ringed or odd.in_pieces or (odd.ragged and not tiles)
    on_page = has_page_as_rim(fit)
    if (doubtful or on_page) and (inner := search.in_panels()):
        return inner
    if on_page and is_mostly_paint(fit):
        raise MismatchError
    if odd.ringed and not tiles and min(fit.ys.cells, fit.xs.cells) > _ROOM_FOR_RING:
        raise MismatchError("a frame round it cannot be told from its outer wall")
    return fit


class _LatticeSearch:
    """The search in one picture, or in one panel of it."""

    def __init__(self, raster: IndexedImage, light_walls: bool | None, work: int = 0) -> None:
        self._raster = raster
        self._light_walls = light_walls
        self._work = work
        self._faults: list[str] = []
        self._saw_cells = False  # If so, though they were doubted, the pixels are no tiles.
        self._near_misses: dict[tuple[int, int], Inking] = {}  # By the rows and columns.

    def own_drawing(self, label: Label) -> Fit | None:
        inkings = [inking for pair in self._pairs for inking in pair if self._allows(inking)]
        return fit_own(inkings, label.kind, label.size) if inkings and label.size else None

    def run(self) -> Fit:
        pairs = self._pairs
        if not pairs:
            raise MismatchError("it is all one colour")
        crisp = pairs[0][0].is_two_tone
        fit = (crisp and self._evident_pixels(*pairs[0])) or self._drawn(pairs)
        if not fit and crisp and not self._saw_cells:
            inking = pairs[0][bool(self._light_walls)]
            solid = inking.inked(HALF_INK)
            box = single_pixels.plausible_box(solid)
            fit = box and single_pixels.fit_pixels(inking, solid, box)
        if not fit:
            raise MismatchError(*self._faults[:1])
        return fit

    def in_panels(self) -> Fit | None:
        """Look again without the surroundings, and accept only a reading that is not odd."""
        raster = self._raster
        for box in panels(raster) if self._work <= _MOST_WORK else ():
            panel = raster.cropped(box.of(raster.codes))
            search = _LatticeSearch(panel, self._light_walls, self._work)
            fit, self._work = search._drawn(search._pairs), search._work
            if fit is None or fit.anomalies.few_cells:
                continue
            if (
                not fit.anomalies.suspect
                or is_mounted(fit, raster, box)
                or is_framed(fit, raster, box)
            ):
                ys, xs = fit.ys.shifted(box.top), fit.xs.shifted(box.left)
                return fit._replace(ys=ys, xs=xs, inking=replace(fit.inking, raster=raster))
        return None

    @cached_property
    def _pairs(self) -> list[tuple[Inking, Inking]]:
        """Return the likely pairs of colours, each with dark walls and with light ones."""
        return [
            (Inking.of(self._raster, light, dark), Inking.of(self._raster, dark, light))
            for light, dark in colour_pairs(self._raster)
        ]

    def _allows(self, inking: Inking) -> bool:
        return self._light_walls in (None, inking.light_walls)

    def _evident_pixels(self, dark_walls: Inking, light_walls: Inking) -> Fit | None:
        inking, solid = dark_walls, dark_walls.inked(HALF_INK)
        if self._light_walls or (self._light_walls is None and single_pixels.is_negative(solid)):
            inking, solid = light_walls, light_walls.inked(HALF_INK)
        box = single_pixels.evident_box(solid)
        return box and single_pixels.fit_pixels(inking, solid, box)

    def _drawn(self, pairs: list[tuple[Inking, Inking]]) -> Fit | None:
        """Return the fit with the best score. Rarer colours are tried only while it is suspect."""
        scored = []
        for rank, pair in enumerate(pairs):
            fit = self._either_way([inking for inking in pair if self._allows(inking)])
            if fit and is_credible(fit, first_choice=rank == 0):
                if not fit.anomalies.suspect:
                    return fit
                scored.append((score_of(fit).value * _RARER_COLOURS**rank, fit))
        return max(scored, key=lambda row: row[0])[1] if scored else None

    def _either_way(self, inkings: list[Inking]) -> Fit | None:
        """Read with either colour as the walls, and keep the fit with the better score."""
        # Walls cover less than the floor more often than not.
        inkings.sort(key=lambda inking: float(inking.ink @ self._raster.counts))
        fits = []
        for fit in filter(None, map(self._exact_fit, inkings)):
            few_cells = fit.layout.grid.count < FEW_CELLS and len(fit.gaps) != 2
            fits.append(fit._replace(anomalies=fit.anomalies._replace(few_cells=few_cells)))
            if score_of(fits[-1]).value > _UNBEATABLE:
                break
        return max(fits, key=lambda fit: score_of(fit).value, default=None)

    def _exact_fit(self, inking: Inking) -> Fit | None:
        """Return the likeliest lattice that, painted again, matches the pixels."""
        tried = set()
        for threshold in _THRESHOLDS:
            inked_colours = (inking.ink[self._raster.counts > 0] > threshold).tobytes()
            if inked_colours in tried or self._work > _MOST_WORK:
                continue
            tried.add(inked_colours)
            for attempt in self._attempts(inking, inking.inked(threshold), len(tried) == 1):
                try:
                    return attempt()
                except MismatchError as mismatch:
                    self._faults += mismatch.args
        return None

    def _fit_walls(self, inking: Inking, ys: Axis, xs: Axis) -> Fit:
        """A lattice that nearly fitted must not pass in other colours, which hide its flaw."""
        size = ys.cells, xs.cells
        if self._near_misses.get(size, inking) is not inking:
            raise MismatchError
        try:
            fit = fit_walls(inking, ys, xs)
        except MismatchError as mismatch:
            if mismatch.args and ys.cells * xs.cells >= FEW_CELLS:
                if not self._near_misses:
                    self._faults.clear()  # This says more than any miss as tiles.
                self._near_misses[size] = inking
            raise
        self._saw_cells |= ys.cells * xs.cells >= FEW_CELLS and xs.room > 2 * xs.thickness
        return fit

    def _fit_even_walls(self, inking: Inking, ys: Axis, xs: Axis) -> Fit:
        return as_tiles(self._fit_walls(inking, ys, xs))

    def _attempts(self, inking: Inking, inked: Flags, tiles: bool) -> Iterator[Callable[[], Fit]]:
        """Yield thin walls before tiles, unless they are as wide as their corridors."""
        self._work += inked.size
        boxes = []
        for box in likely_boxes(inked):
            self._work += inked.size
            boxes.append(box)
            runs, even = Runs.both_ways(box.of(inked)), []
            if tiles and (exact := exact_lattice(runs, box)):
                yield partial(fit_tiles, inking, inked, box, *exact)
            for ys, xs in wall_lattices(runs, box):
                if is_even(inking, ys, xs):
                    yield partial(fit_tiles, inking, inked, box, *map(between_walls, (ys, xs)))
                    even.append(partial(self._fit_even_walls, inking, ys, xs))
                else:
                    yield partial(self._fit_walls, inking, ys, xs)
            for ys, xs in tile_lattices(runs, box) if tiles else ():
                yield partial(fit_tiles, inking, inked, box, ys, xs)
            yield from even
        if tiles and whole(inked) not in boxes:
            for ys, xs in tile_lattices(Runs.both_ways(inked), whole(inked)):
                yield partial(fit_tiles, inking, inked, whole(inked), ys, xs)
