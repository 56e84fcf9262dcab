"""Reading a maze from a picture: one pixel a tile, drawn tiles, or thin walls."""

import numpy as np

from mazewalk.formats.records import Found, Options
from mazewalk.formats.source import Source
from mazewalk.kernels.core.constants import EAST, NORTH, SOUTH, WEST
from mazewalk.shapes.shape import Cell
from mazewalk.vision.label import Label, label_of
from mazewalk.vision.opening import open_picture
from mazewalk.vision.overlay import Overlay
from mazewalk.vision.upright import single_pixels
from mazewalk.vision.upright.boxes import whole
from mazewalk.vision.upright.colours import IndexedImage, Inking, black_on_white, colour_pairs
from mazewalk.vision.upright.lattice import Fit, MismatchError
from mazewalk.vision.upright.marks import Ends, painted_ends
from mazewalk.vision.upright.search import find_maze
from mazewalk.vision.upright.tiles import openings

_SCOPE = "crop it to one maze; round, slanted and hand-drawn mazes are not read"
_FEW_COLOURS = 8


def read(source: Source, options: Options, *, as_pixels: bool = False) -> Found:
    light_walls = _light_walls(source, options.wall)
    image = open_picture(source.data, source.name)
    label, raster = label_of(image), IndexedImage.of(image)
    del image  # It may be most of the memory in use.
    try:
        if as_pixels or (label and label.kind == "pixels"):
            fit = _pixel_for_tile(raster, light_walls, ours=bool(label and label.kind == "pixels"))
        elif label and label.size is None:
            advice = "only square cells with two-way passages read back; save the maze as .json"
            raise source.error(f"this is a drawing of {label.kind}; {advice}")
        else:
            fit = find_maze(raster, light_walls, label)
        ends = _ends(fit, label)
        if fit.inking.light_walls and not (light_walls or label) and _on_walls(fit, ends):
            fit = find_maze(raster, False, None)
            ends = _ends(fit, None)
    except MismatchError as mismatch:
        cause = f" ({mismatch})" if mismatch.args else ""
        crisp = 1 < np.count_nonzero(raster.counts) <= _FEW_COLOURS
        advice = _SCOPE + ". If each pixel is a tile, add --from pixels" * bool(crisp)
        raise source.error(f"found no clear maze of square cells{cause}; {advice}") from None
    return Found(
        fit.layout,
        ends.starts,
        ends.goals,
        gaps=[cell for cell, _ in fit.gaps],
        doubt=ends.doubt,
        notes=[_summary(fit), *([f"took {ends.reason}"] if ends.reason else [])],
        hint=f"if the walls are the other colour, add --wall {_shade(not fit.inking.light_walls)}",
        picture=Overlay(source.data, source.name, fit, [*ends.starts, *ends.goals] * ends.marked),
        format="pixels" if fit.xs.pitch == 1 else None,
    )


def _light_walls(source: Source, wall: str | None) -> bool | None:
    if wall is None:
        return None
    if wall.lower() not in ("dark", "black", "light", "white"):
        raise source.error(f"in a picture, --wall is dark or light, not {wall!r}")
    return wall.lower() in ("light", "white")


def _shade(light: bool) -> str:
    return "light" if light else "dark"


def _pixel_for_tile(raster: IndexedImage, light_walls: bool | None, *, ours: bool) -> Fit:
    """Take each pixel as a tile. Without two tones, the darker half of all colours is wall."""
    light, dark = next(colour_pairs(raster), black_on_white())
    if ours or raster.has_black_and_white:
        light, dark = black_on_white()  # Though a route or marks may cover more pixels.
    inking = Inking.of(raster, dark, light) if light_walls else Inking.of(raster, light, dark)
    solid = inking.inked(0.5)
    return single_pixels.fit_pixels(inking, solid, whole(solid))


def _ends(fit: Fit, label: Label | None) -> Ends:
    if label and label.ends and label.size == (fit.ys.cells, fit.xs.cells):
        return Ends(label.ends[:1], label.ends[1:], marked=label.kind != "pixels")
    if fit.layout.grid.count == 1:
        return Ends([(0, 0)], [(0, 0)], marked=False)
    ends = painted_ends(fit, openings(fit), ours=label is not None)
    if label is None and _wraps(fit, {*ends.starts, *ends.goals}):
        raise MismatchError("the gaps in its rim face each other, as in a maze that wraps around")
    return ends


def _on_walls(fit: Fit, ends: Ends) -> bool:
    """Whether every mark is on a wall, as when a white floor and its margin pass for walls."""
    cells = [*ends.starts, *ends.goals]
    return bool(cells) and all(fit.layout.is_solid(fit.layout.grid.index(cell)) for cell in cells)


def _wraps(fit: Fit, ends: set[Cell]) -> bool:
    """Whether there are pairs of opposite gaps that are not the way in and the way out."""
    gaps, grid = set(fit.gaps), fit.layout.grid
    pairs = [
        {(row, col), far[0]}
        for (row, col), side in gaps
        for near, far in (
            (NORTH, ((grid.rows - 1, col), SOUTH)),
            (WEST, ((row, grid.cols - 1), EAST)),
        )
        if side == near and far in gaps
    ]
    if ends:
        return any(not pair <= ends for pair in pairs)
    return len(pairs) > 1 and 2 * len(pairs) == len(gaps)


def _summary(fit: Fit) -> str:
    grid, walls = fit.layout.grid, f"{_shade(fit.inking.light_walls)} walls"
    if fit.xs.pitch == 1:
        top, left = int(fit.ys.lines[0]), int(fit.xs.lines[0])
        origin = f", from pixel x={left}, y={top}" if top or left else ""
        return f"read {grid.rows}x{grid.cols} tiles of one pixel{origin}, with {walls}"
    unit = "tiles" if fit.layout.kind == "tiles" else "cells"
    return f"found {grid.rows}x{grid.cols} {unit} of {fit.xs.pitch:.3g} pixels, with {walls}"
