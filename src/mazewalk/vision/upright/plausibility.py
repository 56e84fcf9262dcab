"""Scoring a fit, and the signs that it explains the pixels only by chance."""

import numpy as np

from mazewalk.model.maze import Maze
from mazewalk.solvers.solving import solve
from mazewalk.vision.score import Agreement
from mazewalk.vision.upright.boxes import BoundingBox
from mazewalk.vision.upright.colours import HALF_INK, IndexedImage
from mazewalk.vision.upright.lattice import SMEAR, Fit, pixels_at, rim_of, spread
from mazewalk.vision.upright.tiles import openings

FEW_CELLS = 12  # A lattice with fewer may fit a logo or a letter.
_TILES_A_CELL = 3  # A few cells are about this many times as many tiles.
_PAGE_AS_FILL = 5  # Where cells are filled, most of the ink may be the page: paint counts so much.
_PAGE_COLOUR, _MOST_PAGE = 45, 0.02  # A distance in RGB, and the share of such pixels in the tiles.
_FRAME_MARGIN, _FRAME_INK, _MARGIN_INK = 4, 0.9, 0.15  # A frame is whole, with only ticks outside.
_HAIRLINE = 3  # Walls that are so many times as wide as the corridors.
_NARROW = {"walls": 3, "tiles": 7}  # Across so few cells, either colour forms a maze.
# Corridor widths outside the rim, at which a band is bare and beyond which the page begins.
_IN_BAND, _PAST_BAND = 0.7, (1.05, 1.15, 1.3)
_BARE, _INKED = 0.2, 0.8
_LEAST_AREA, _LEAST_AREA_IN_OTHER_COLOURS = 0.01, 0.1  # Of the picture. Less is a speck or a logo.
_MOST_STRETCH = 1.25  # A few cells that are more oblong than this fit by chance.
# What each anomaly leaves of a score. Each outweighs all those after it together.
_HAIRLINE_FLOOR, _RINGED, _IN_PIECES, _RAGGED = 0.1, 0.35, 0.6, 0.8
_FEW, _THICK, _LIGHT = 0.9, 0.95, 0.98


def score_of(fit: Fit) -> Agreement:
    """Score a fit. It has been painted again and compared, so it explains all the ink."""
    odd = fit.anomalies
    look = _FEW**odd.few_cells * _THICK**odd.thick_walls * _LIGHT**odd.light_walls
    return Agreement(
        connected=_IN_PIECES**odd.in_pieces,
        enclosed=_RINGED**odd.ringed * _RAGGED**odd.ragged,
        usual=look * _HAIRLINE_FLOOR ** _has_hairline_floor(fit),
    )


def has_page_as_rim(fit: Fit) -> bool:
    """Whether the walls' colour also fills a margin, and so may be only that of a page."""
    inking = fit.inking
    margin = max(fit.ys.lines[0], fit.xs.lines[0]) > fit.xs.thickness / 2 + SMEAR
    return bool(margin and inking.ink[rim_of(inking.raster.codes)].mean() > HALF_INK)


def is_mostly_paint(fit: Fit) -> bool:
    """Whether there is more paint than wall inside the rim, as when it is the true walls."""
    rows, cols = (np.arange(*pixels_at(axis.centres[[0, -1]])) for axis in (fit.ys, fit.xs))
    ink, paint = fit.inking.sample(rows[spread(len(rows))], cols[spread(len(cols))])
    filled = fit.layout.kind == "walls" and any(fit.layout.solids())
    painted = np.count_nonzero(paint > 1) * (_PAGE_AS_FILL if filled else 1)
    return bool(painted > np.count_nonzero(ink > HALF_INK))


def is_mounted(fit: Fit, raster: IndexedImage, box: BoundingBox) -> bool:
    """Whether tiles without a border lie on a page whose colour shows where they end."""
    if fit.layout.kind != "tiles" or fit.anomalies.ringed or min(box.top, box.left) <= SMEAR:
        return False
    around = box.grown(SMEAR + 1).of(raster.codes)
    page = raster.rgb[np.bincount(rim_of(around)).argmax()]
    alike = np.linalg.norm(raster.rgb - page, axis=1) < _PAGE_COLOUR
    return bool(fit.inking.raster.counts[alike].sum() < _MOST_PAGE * fit.inking.raster.codes.size)


def is_framed(fit: Fit, raster: IndexedImage, box: BoundingBox) -> bool:
    """Whether tiles without a border lie in a thin dark frame, such as a plot's axes."""
    dark_tiles = fit.layout.kind == "tiles" and not fit.inking.light_walls
    if not dark_tiles or min(box.top, box.left) < _FRAME_MARGIN:
        return False

    def ink_at(pixels: int) -> float:
        rim = rim_of(box.grown(pixels).of(raster.codes))
        return float((fit.inking.ink[rim] > HALF_INK).mean())

    return max(map(ink_at, (-1, 0, 1))) > _FRAME_INK and ink_at(_FRAME_MARGIN) < _MARGIN_INK


def _has_hairline_floor(fit: Fit) -> bool:
    """Whether the corridors are so narrow that they are more likely the walls."""
    return fit.xs.thickness > _HAIRLINE * fit.xs.room


def is_reversible(fit: Fit) -> bool:
    """Whether the floor may just as well be the walls of a maze one cell larger."""
    odd, walls = fit.anomalies, fit.layout.kind == "walls"
    if _lies_in_band(fit):
        return (walls and odd.thick_walls) or _has_gaps_apart(fit)
    narrow = min(fit.ys.cells, fit.xs.cells) <= _NARROW[fit.layout.kind]
    return odd.thick_walls and (narrow or odd.light_walls) and _has_gaps_apart(fit)


def _has_gaps_apart(fit: Fit) -> bool:
    """Whether no route joins the two gaps in the rim, as none joins the walls that meet a rim."""
    ends = openings(fit)
    return len(ends) == 2 and solve(Maze(fit.layout).with_endpoints(ends[0], ends[1:])) is None


def _lies_in_band(fit: Fit) -> bool:
    """Whether the floor's colour runs round the maze as wide as a corridor, like a rim."""
    ys, xs, inking = fit.ys, fit.xs, fit.inking

    def ink_around(rooms: float) -> float:
        down, across = (axis.beyond(axis.thickness / 2 + rooms * axis.room) for axis in (ys, xs))
        level = inking.sample(down, pixels_at(xs.centres))[0]
        upright = inking.sample(pixels_at(ys.centres), across)[0]
        return float(level.mean() + upright.mean()) / 2

    return ink_around(_IN_BAND) < _BARE and max(map(ink_around, _PAST_BAND)) > _INKED


def is_credible(fit: Fit, first_choice: bool) -> bool:
    """Rule out what fits by chance: a speck, a few cells, a shape in a margin."""
    odd, count = fit.anomalies, fit.layout.grid.count
    if odd.ringed and (odd.in_pieces or odd.thick_walls):
        return False
    if odd.in_pieces and fit.xs.thickness > 2 * fit.xs.room:  # Thin walls, taken for corridors.
        return False
    if odd.light_walls and (odd.few_cells or (odd.suspect and count < _TILES_A_CELL * FEW_CELLS)):
        return False
    ink, painted = fit.inking.ink * fit.inking.raster.counts, fit.inking.paint > 1
    if not first_choice and ink[painted].sum() > ink[~painted].sum():  # A mark's colour as walls.
        return False
    area = np.ptp(fit.ys.lines) * np.ptp(fit.xs.lines) / fit.inking.raster.codes.size
    if area < (_LEAST_AREA if first_choice else _LEAST_AREA_IN_OTHER_COLOURS):
        return False
    enough = count >= FEW_CELLS * (_TILES_A_CELL if fit.layout.kind == "tiles" else 1)
    if (_has_hairline_floor(fit) or not enough) and _has_gaps_apart(fit):
        return False
    if enough:
        return True
    if max(fit.xs.pitch, fit.ys.pitch) > _MOST_STRETCH * min(fit.xs.pitch, fit.ys.pitch):
        return False
    plain = fit.layout.kind == "tiles" or len(fit.gaps) == 2 or not (odd.thick_walls or odd.ragged)
    return first_choice and plain and not (odd.ringed or odd.in_pieces)
