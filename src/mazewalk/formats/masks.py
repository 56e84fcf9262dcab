"""Mask files, which say where a generated maze has cells."""

import os
import re
from pathlib import Path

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
from mazewalk.vision.opening import open_picture, picture_kind

Mask = NDArray[np.bool_]

_LEFT_OUT = "Xx#*@%█■"
_KEPT = ". _-·"
_LEAST_CONTRAST = 16


def read_mask(
    path: PathLike, size: Size | None, shape: str = "square", *, invert: bool = False
) -> Mask:
    """Return an array that is true where there is a cell. A picture is scaled to `size`."""
    name, data = os.fspath(path), Path(path).read_bytes()
    grid = None if size is None else Grid.of_size(size, shape)
    if picture_kind(data):
        keep = _from_picture(open_picture(data, name), grid, shape)
    else:
        keep = read_array(data, name) != 0 if data.startswith(MAGIC) else _from_text(data, name)
        grid = grid or Grid.of_size(shape_named(shape).size_of(*keep.shape), shape)
        if keep.shape != (grid.rows, grid.cols):
            sizes = f"{keep.shape[0]}x{keep.shape[1]}, but the maze is {grid.rows}x{grid.cols}"
            raise MazeError(f"{name}: the mask is {sizes}; only a picture is scaled to fit")
    return ~keep if invert else keep


def _from_text(data: bytes, name: str) -> Mask:
    lines = Source(name, data).lines
    filled = [
        number for number, line in enumerate(lines) if not (is_blank(line) or _is_title(line))
    ]
    if not filled:
        raise MazeFormatError(f"{name}: the mask is empty, or holds only text")
    rows = _symbols(lines[filled[0] : filled[-1] + 1])
    left_out, kept = ("0", "1") if rows[0].lstrip()[:1] in ("0", "1") else (_LEFT_OUT, _KEPT)
    width = max(map(len, rows))
    Grid(len(rows), width)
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
    return np.frombuffer(cells, np.uint8).reshape(-1, width).astype(bool)


def _is_title(line: str) -> bool:
    """Whether a line is words, as against a row with a slip of the hand in it."""
    line = line[:400]
    values = values_on(line)
    if 2 * sum(value in _LEFT_OUT + _KEPT + "01" for value in values) > len(values):
        return False
    letters = sum(symbol.isalpha() and symbol not in _LEFT_OUT for symbol in line)
    return 2 * letters >= sum(map(line.count, "Xx#*@%.01")) and is_prose(line)


def _symbols(lines: list[str]) -> list[str]:
    """Leave one character a cell. Spaces are cells unless another symbol plays that part."""
    text = re.sub(r"(?<=[01])(\.0+)?[eE]\+?0+|(?<=[01])\.0+", "", "\n".join(lines)).replace('"', "")
    if re.search("[01._·-]", text):
        return [re.sub(r"[\s,;]", "", line) for line in text.split("\n") if line.strip(" \t,;")]
    if separator := re.search("[,;\t]", text):
        rows = (line.split(separator[0]) for line in text.split("\n"))
        return ["".join(value.strip() or " " for value in row) for row in rows]
    return text.split("\n")


def _from_picture(image: Image.Image, grid: Grid | None, shape: str) -> Mask:
    grey = image.convert("L")
    shades = np.flatnonzero(grey.histogram())
    darkest, lightest = int(shades[0]), int(shades[-1])
    middle = (darkest + lightest) / 2 if lightest - darkest > _LEAST_CONTRAST else 127.5
    tiling = shape_named(shape)
    rows, cols = tiling.dimensions_of(tiling.size_for_pixels(grey.height, grey.width))
    if grid is None and (rows, cols) == (grey.height, grey.width):
        return np.asarray(grey) > middle
    sampled: NDArray[np.uint8] = (grid or Grid(rows, cols, shape)).tiling.sample(grey)
    return sampled > middle
