"""Signs that a reading explains the pixels only by chance."""

import numpy as np

from mazewalk.model.maze import Maze
from mazewalk.solvers.solving import solve
from mazewalk.vision.upright.boxes import BoundingBox
from mazewalk.vision.upright.colours import IndexedImage
from mazewalk.vision.upright.lattice import Fit, pixels_at, rim_of, spread
from mazewalk.vision.upright.tiles import openings

FEW_CELLS = 12


def has_page_as_rim(fit: Fit) -> bool:
    """Whether the walls' colour also fills a margin, and so may be only that of a page."""
    inking = fit.inking
    margin = max(fit.ys.lines[0], fit.xs.lines[0]) > fit.xs.thickness / 2 + 2
    return bool(margin and inking.ink[rim_of(inking.raster.codes)].mean() > 0.5)


def is_mostly_paint(fit: Fit) -> bool:
    """Whether there is more paint than wall inside the rim, as when it is the true walls."""
    rows, cols = (np.arange(*pixels_at(axis.centres[[0, -1]])) for axis in (fit.ys, fit.xs))
    ink, paint = fit.inking.sample(rows[spread(len(rows))], cols[spread(len(cols))])
    filled = fit.layout.kind == "walls" and any(fit.layout.solids())  # Such ink is the page's.
    return bool(np.count_nonzero(paint > 1) * (5 if filled else 1) > np.count_nonzero(ink > 0.5))


def is_mounted(fit: Fit, raster: IndexedImage, box: BoundingBox) -> bool:
    """Whether tiles without a border lie on a page whose colour shows where they end."""
    if fit.layout.kind != "tiles" or fit.anomalies.ringed or not (box.top > 2 and box.left > 2):
        return False
    around = raster.codes[box.top - 3 : box.bottom + 3, box.left - 3 : box.right + 3]
    page = raster.rgb[np.bincount(rim_of(around)).argmax()]
    alike = np.linalg.norm(raster.rgb - page, axis=1) < 45
    return bool(fit.inking.raster.counts[alike].sum() < 0.02 * fit.inking.raster.codes.size)


def is_framed(fit: Fit, raster: IndexedImage, box: BoundingBox) -> bool:
    """Whether tiles without a border lie in a thin dark frame, such as a plot's axes."""
    if fit.layout.kind != "tiles" or fit.inking.light_walls or min(box.top, box.left) < 4:
        return False

    def ink_at(grown: int) -> float:
        around = BoundingBox(
            box.top - grown, box.left - grown, box.bottom + grown, box.right + grown
        )
        return float((fit.inking.ink[rim_of(around.of(raster.codes))] > 0.5).mean())

    return max(map(ink_at, (-1, 0, 1))) > 0.9 and ink_at(4) < 0.15


def has_hairline_floor(fit: Fit) -> bool:
    """Whether the corridors are so narrow that they are more likely the walls."""
    return fit.xs.thickness > 3 * fit.xs.room


def is_reversible(fit: Fit) -> bool:
    """Whether the floor may just as well be the walls of a maze one cell larger."""
    odd, walls = fit.anomalies, fit.layout.kind == "walls"
    if _lies_in_band(fit):
        return (walls and odd.thick_walls) or _has_gaps_apart(fit)
    narrow = min(fit.ys.cells, fit.xs.cells) <= (3 if walls else 7)
    return odd.thick_walls and (narrow or odd.light_walls) and _has_gaps_apart(fit)


def _has_gaps_apart(fit: Fit) -> bool:
    """Whether no route joins the two gaps in the rim, as none joins the walls that meet a rim."""
    ends = openings(fit)
    return len(ends) == 2 and solve(Maze(fit.layout).with_endpoints(ends[0], ends[1:])) is None


def _lies_in_band(fit: Fit) -> bool:
    """Whether the floor's colour runs round the maze as wide as a corridor, like a rim."""
    ys, xs, inking = fit.ys, fit.xs, fit.inking

    def ink_around(rooms: float) -> float:
        down, across = (
            pixels_at(
                axis.lines[[0, -1]] + np.array([-1, 1]) * (axis.thickness / 2 + rooms * axis.room)
            )
            for axis in (ys, xs)
        )
        level = inking.sample(down, pixels_at(xs.centres))[0]
        upright = inking.sample(pixels_at(ys.centres), across)[0]
        return float(level.mean() + upright.mean()) / 2

    return ink_around(0.7) < 0.2 and max(map(ink_around, (1.05, 1.15, 1.3))) > 0.8


def is_credible(fit: Fit, first_choice: bool) -> bool:
    """Rule out what fits by chance: a speck, a few cells, a shape in a margin."""
    odd, count = fit.anomalies, fit.layout.grid.count
    if odd.ringed and (odd.in_pieces or odd.thick_walls):
        return False
    if odd.in_pieces and fit.xs.thickness > 2 * fit.xs.room:  # Thin walls, taken for corridors.
        return False
    if odd.light_walls and (odd.few_cells or (odd.suspect and count < 3 * FEW_CELLS)):
        return False
    ink, painted = fit.inking.ink * fit.inking.raster.counts, fit.inking.paint > 1
    if not first_choice and ink[painted].sum() > ink[~painted].sum():  # A mark's colour as walls.
        return False
    area = np.ptp(fit.ys.lines) * np.ptp(fit.xs.lines) / fit.inking.raster.codes.size
    if area < (0.01 if first_choice else 0.1):
        return False
    enough = count >= FEW_CELLS * (3 if fit.layout.kind == "tiles" else 1)
    if (has_hairline_floor(fit) or not enough) and _has_gaps_apart(fit):
        return False
    if enough:
        return True
    if max(fit.xs.pitch, fit.ys.pitch) > 1.25 * min(fit.xs.pitch, fit.ys.pitch):
        return False
    plain = fit.layout.kind == "tiles" or len(fit.gaps) == 2 or not (odd.thick_walls or odd.ragged)
    return first_choice and plain and not (odd.ringed or odd.in_pieces)
