"""Reading an upright drawing: one pixel a tile, drawn tiles, or thin walls."""

import numpy as np
from PIL import Image

from mazewalk.kernels.core.constants import EAST, NORTH, SOUTH, WEST
from mazewalk.shapes.shape import Cell
from mazewalk.vision.findings import Ends, Finding, Hints, NoMazeError, shade_name
from mazewalk.vision.label import Label
from mazewalk.vision.upright import single_pixels
from mazewalk.vision.upright.boxes import whole
from mazewalk.vision.upright.colours import (
    HALF_INK,
    IndexedImage,
    Inking,
    black_on_white,
    colour_pairs,
)
from mazewalk.vision.upright.ends import painted_ends
from mazewalk.vision.upright.lattice import SMEAR, Fit
from mazewalk.vision.upright.overlay import LatticeOverlay
from mazewalk.vision.upright.search import find_maze
from mazewalk.vision.upright.tiles import openings

_LEAST_PITCH = 3  # Pixels. A finer maze has no room for arrows or words.
_SIGN_BAND = 3  # Cells. Arrows and words stand this near to the rim.


def read_upright(
    image: Image.Image, label: Label | None, hints: Hints, *, as_pixels: bool
) -> Finding:
    """Return the maze, or raise `MismatchError` if no upright lattice explains the picture."""
    raster, light_walls = IndexedImage.of(image), hints.light_walls
    own_pixels = bool(label and label.kind == "pixels")
    if as_pixels or own_pixels:
        fit = _pixel_for_tile(raster, light_walls, ours=own_pixels)
    else:
        fit = find_maze(raster, light_walls, label)
    ends = _ends(fit, label)
    if fit.inking.light_walls and not (light_walls or label) and _on_walls(fit, ends):
        fit = find_maze(raster, False, None)
        ends = _ends(fit, None)
    overlay = LatticeOverlay(fit, [*ends.starts, *ends.goals] if ends.marked else [], label)
    gaps = [cell for cell, _ in fit.gaps]
    return Finding(fit.layout, overlay, ends, fit.inking.light_walls, _summary(fit), gaps)


def may_have_other_ends(finding: Finding) -> bool:
    """Whether arrows, words or a room may show the ends, as no two gaps or marks do."""
    overlay = finding.overlay
    if not isinstance(overlay, LatticeOverlay) or finding.ends.starts:
        return False
    fit, gaps = overlay.fit, len(openings(overlay.fit))
    if fit.xs.pitch < _LEAST_PITCH or (gaps == 2 and not finding.ends.doubt):
        return False
    return bool(finding.ends.doubt or gaps or _has_ink_beside(fit))


def _has_ink_beside(fit: Fit) -> bool:
    """Whether something is drawn in the band round the rim, but does not fill it as a page does."""
    axes, band = (fit.ys, fit.xs), _SIGN_BAND * fit.xs.pitch
    (above, below), (before, after) = (axis.beyond(axis.thickness + SMEAR).clip(0) for axis in axes)
    (top, bottom), (left, right) = (axis.beyond(axis.thickness + band).clip(0) for axis in axes)
    codes, inking = fit.inking.raster.codes, fit.inking
    bands = [
        codes[top:above, left:right],
        codes[below:bottom, left:right],
        codes[top:bottom, left:before],
        codes[top:bottom, after:right],
    ]
    marked = (inking.ink > HALF_INK) | (inking.paint > 1)
    return any(0 < np.count_nonzero(marked[band]) < band.size / 2 for band in bands)


def _pixel_for_tile(raster: IndexedImage, light_walls: bool | None, *, ours: bool) -> Fit:
    """Take each pixel as a tile. Without two tones, the darker half of all colours is wall."""
    light, dark = next(colour_pairs(raster), black_on_white())
    if ours or raster.has_black_and_white:
        light, dark = black_on_white()  # Though a route or marks may cover more pixels.
    inking = Inking.of(raster, dark, light) if light_walls else Inking.of(raster, light, dark)
    solid = inking.inked(HALF_INK)
    return single_pixels.fit_pixels(inking, solid, whole(solid))


def _ends(fit: Fit, label: Label | None) -> Ends:
    if label and label.ends and label.size == (fit.ys.cells, fit.xs.cells):
        return Ends(label.ends[:1], label.ends[1:], marked=label.kind != "pixels")
    if fit.layout.grid.count == 1:
        return Ends([(0, 0)], [(0, 0)], marked=False)
    ends = painted_ends(fit, openings(fit), ours=label is not None)
    if label is None and _wraps(fit, {*ends.starts, *ends.goals}):
        raise NoMazeError("the gaps in its rim face each other, as in a maze that wraps around")
    return ends


def _on_walls(fit: Fit, ends: Ends) -> bool:
    """Whether every mark is on a wall, as when a white floor and its margin pass for walls."""
    cells = [*ends.starts, *ends.goals]
    return bool(cells) and all(fit.layout.is_solid(fit.layout.grid.index(cell)) for cell in cells)


def _wraps(fit: Fit, ends: set[Cell]) -> bool:
    """Whether there are pairs of opposite gaps that are not the way in and the way out."""
    gaps, grid = set(fit.gaps), fit.layout.grid
    pairs = []
    for (row, col), side in gaps:
        if side == NORTH and ((grid.rows - 1, col), SOUTH) in gaps:
            pairs.append({(row, col), (grid.rows - 1, col)})
        elif side == WEST and ((row, grid.cols - 1), EAST) in gaps:
            pairs.append({(row, col), (row, grid.cols - 1)})
    if ends:
        return any(not pair <= ends for pair in pairs)
    return len(pairs) > 1 and 2 * len(pairs) == len(gaps)


def _summary(fit: Fit) -> str:
    grid, walls = fit.layout.grid, f"{shade_name(fit.inking.light_walls)} walls"
    if fit.xs.pitch == 1:
        top, left = int(fit.ys.lines[0]), int(fit.xs.lines[0])
        origin = f", from pixel x={left}, y={top}" if top or left else ""
        return f"read {grid.rows}x{grid.cols} tiles of one pixel{origin}, with {walls}"
    unit = "tiles" if fit.layout.kind == "tiles" else "cells"
    return f"found {grid.rows}x{grid.cols} {unit} of {fit.xs.pitch:.3g} pixels, with {walls}"
