"""Mask files, which say where a generated maze has cells, or what its route is to draw."""

import re
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazewalk.formats.npy import MAGIC, read_array
from mazewalk.formats.source import Source
from mazewalk.formats.text.lines import is_blank, is_prose, values_on
from mazewalk.model.grid import Grid
from mazewalk.shapes.shape import Size
from mazewalk.shapes.table import shape_named
from mazewalk.support.errors import MazeError, MazeFormatError
from mazewalk.support.files import PathLike
from mazewalk.support.regular_files import file_name
from mazewalk.vision.opening import open_picture, picture_kind

Mask = NDArray[np.bool_]

_LEFT_OUT = "Xx#*@%█■"
_KEPT = ". _-·"
_LEAST_CONTRAST = 16  # Shades that differ by less are all dark or all light.
_BACKGROUND_CORNERS = 3
_BACKGROUND_BORDER = 0.6
_TITLE_SAMPLE = 400
_ZERO_DECIMALS = r"(?<=[01])(\.0+)?[eE]\+?0+|(?<=[01])\.0+"  # As in 1.000e+00 from NumPy.


def read_mask(
    path: PathLike,
    size: Size | None,
    shape: str = "square",
    *,
    invert: bool = False,
    scale: bool = True,
) -> Mask:
    """Return an array that is true where there is a cell. A picture is stretched to `size`.

    Without `scale`, any mask keeps its own size, for a caller that fits it in another way.
    """
    name, data = _content(path)
    grid = None if size is None else Grid.of_size(size, shape)
    if picture_kind(data):
        grey = open_picture(data, name).convert("L")
        light = np.asarray(grey) > _middle_shade(grey)
        if _is_background(light ^ invert):
            _warn_of_background(name, invert)
        keep = _sampled(grey, grid, shape) if scale else light
    else:
        keep = _from_array_or_text(data, name)
        grid = grid or Grid.of_size(shape_named(shape).size_of(*keep.shape), shape)
        if scale and keep.shape != (grid.rows, grid.cols):
            sizes = f"{keep.shape[0]}x{keep.shape[1]}, but the maze is {grid.rows}x{grid.cols}"
            advice = "only a picture is scaled to fit, unless you add --keep-proportions"
            raise MazeError(f"{name}: the mask is {sizes}; {advice}")
    return ~keep if invert else keep


def read_figure(path: PathLike) -> Mask:
    """Return the figure in a file: what differs from its border, or else its dark part or ones."""
    name, data = _content(path)
    if data.startswith(MAGIC):
        return _from_array_or_text(data, name)
    if picture_kind(data):
        grey = open_picture(data, name).convert("L")
        ink = np.asarray(grey) <= _middle_shade(grey)
    else:
        keep, in_digits = _from_text(data, name)
        ink = keep if in_digits else ~keep
    return ~ink if _is_background(ink) else ink


def _content(path: PathLike) -> tuple[str, bytes]:
    source = Source.of(file_name(path))
    return source.name, source.data


def _is_background(part: Mask) -> bool:
    """Whether this part of a picture lies round something: in its corners, and on most edges."""
    corners = part[[0, 0, -1, -1], [0, -1, 0, -1]]
    border = np.concatenate([part[0], part[-1], part[:, 0], part[:, -1]])
    surrounds = corners.sum() >= _BACKGROUND_CORNERS and border.mean() > _BACKGROUND_BORDER
    return bool(surrounds and not part.all())


def _warn_of_background(name: str, inverted: bool) -> None:
    kept, change = ("dark", "drop") if inverted else ("light", "add")
    warnings.warn(
        f"{name}: the maze goes round the figure and not in it, as the {kept} part is kept;"
        f" to put it in the figure, {change} --invert-mask (invert_mask=True)",
        stacklevel=1,
    )


def _from_array_or_text(data: bytes, name: str) -> Mask:
    return read_array(data, name) != 0 if data.startswith(MAGIC) else _from_text(data, name)[0]


def _from_text(data: bytes, name: str) -> tuple[Mask, bool]:
    """Return the cells that are kept, and whether they were written as ones among zeros."""
    lines = Source(name, data).lines
    filled = [
        number for number, line in enumerate(lines) if not (is_blank(line) or _is_title(line))
    ]
    if not filled:
        raise MazeFormatError(f"{name}: the mask is empty, or holds only text")
    rows = _symbols(lines[filled[0] : filled[-1] + 1])
    left_out, kept = ("0", "1") if rows[0].lstrip()[:1] in ("0", "1") else (_LEFT_OUT, _KEPT)
    width = max(map(len, rows))
    Grid(len(rows), width)  # Refuses one that is too large, before short rows are padded.
    spaces_are_cells = kept == _KEPT and not any(set(row) & set(_KEPT) - {" "} for row in rows)
    for number, row in enumerate(rows, filled[0] + 1):
        if unknown := row.lstrip(left_out + kept):
            rule = "X or # (no cell) and . or space (a cell), or else 0 (no cell) and 1"
            raise MazeFormatError(f"{name}, line {number}: expected {rule}, found {unknown[0]!r}")
        if len(row) != width and not spaces_are_cells:
            found = f"expected {width} symbols, found {len(row)}"
            raise MazeFormatError(f"{name}, line {number}: {found}")
    flags = str.maketrans(dict.fromkeys(left_out, 0) | dict.fromkeys(kept, 1))
    cells = "".join(row.ljust(width) for row in rows).translate(flags).encode()
    return np.frombuffer(cells, np.uint8).reshape(-1, width).astype(bool), kept == "1"


def _is_title(line: str) -> bool:
    """Whether a line is words, as against a row with a slip of the hand in it."""
    line = line[:_TITLE_SAMPLE]
    values = values_on(line)
    if 2 * sum(value in _LEFT_OUT + _KEPT + "01" for value in values) > len(values):
        return False
    letters = sum(symbol.isalpha() and symbol not in _LEFT_OUT for symbol in line)
    return 2 * letters >= sum(map(line.count, "Xx#*@%.01")) and is_prose(line)


def _symbols(lines: list[str]) -> list[str]:
    """Leave one character a cell. Spaces are cells unless another symbol plays that part."""
    text = re.sub(_ZERO_DECIMALS, "", "\n".join(lines)).replace('"', "")
    if re.search("[01._·-]", text):
        return [re.sub(r"[\s,;]", "", line) for line in text.split("\n") if line.strip(" \t,;")]
    if separator := re.search("[,;\t]", text):
        rows = (line.split(separator[0]) for line in text.split("\n"))
        return ["".join(value.strip() or " " for value in row) for row in rows]
    return text.split("\n")


def _middle_shade(grey: Image.Image) -> float:
    """Return the shade that parts dark from light."""
    shades = np.flatnonzero(grey.histogram())
    darkest, lightest = int(shades[0]), int(shades[-1])
    return (darkest + lightest) / 2 if lightest - darkest > _LEAST_CONTRAST else 127.5


def _sampled(grey: Image.Image, grid: Grid | None, shape: str) -> Mask:
    """Return the light cells. Without a grid, a cell is about one pixel."""
    middle = _middle_shade(grey)
    tiling = shape_named(shape)
    rows, cols = tiling.dimensions_of(tiling.size_for_pixels(grey.height, grey.width))
    if grid is None and (rows, cols) == (grey.height, grey.width):
        return np.asarray(grey) > middle
    sampled: NDArray[np.uint8] = (grid or Grid(rows, cols, shape)).tiling.sample(grey)
    return sampled > middle
