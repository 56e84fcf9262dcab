"""A scene as PNG."""

from collections.abc import Mapping
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from mazewalk.drawing.fonts import fonts_for
from mazewalk.drawing.layers import Fill, Layer
from mazewalk.drawing.scene import Scene
from mazewalk.drawing.style import rgb
from mazewalk.kernels.bulk.raster import Raster
from mazewalk.kernels.core.buffers import zeros
from mazewalk.model.maze import Maze, describe_ends, layout_of
from mazewalk.shapes.paths import Floats

_ARC_TOLERANCE = 0.05  # In pixels.
_BAND = 1 << 20
_MOST_LABELLED_GOALS = 1000


def write_png(scene: Scene, stream: BinaryIO, fonts: Mapping[str, Path], maze: Maze) -> None:
    notes = PngInfo()
    notes.add_text("Maze", _label(scene, maze))
    image = _with_title(render(scene), scene, fonts) if scene.title else render(scene)
    image.save(stream, "PNG", pnginfo=notes)


def _label(scene: Scene, maze: Maze) -> str:
    """Tell the reader of pictures what pixels may leave in doubt. See vision/label.py."""
    layout = layout_of(maze)
    readable = layout.grid.plain and not layout.has_one_way()
    if not readable or len(maze.goals) > _MOST_LABELLED_GOALS:
        return scene.subject
    return f"{scene.subject} {describe_ends(maze)}"


def render(scene: Scene) -> Image.Image:
    """Paint a scene. The image has a palette if 256 colours are enough, or else is RGB."""
    frame = scene.frame
    low, high = zeros(frame.width * frame.height), zeros(frame.width * frame.height)
    colors = zeros(3 << 16)
    colors[:3] = bytes(rgb(scene.palette.background))
    raster = Raster(frame.width, frame.height, low, high, colors)
    for layer in scene.layers:
        raster.take_ink(*rgb(layer.color))
        _paint(raster, scene, layer)
    image = _image((frame.width, frame.height), low, high, colors[: 3 * raster.color_count()])
    return _with_labels(image, scene) if scene.labels else image


def _paint(raster: Raster, scene: Scene, layer: Layer) -> None:
    scale = scene.frame.cell_size
    for piece in layer.path.pieces():
        path = piece.flattened(_ARC_TOLERANCE / scale)
        points, verbs = _flat(scene.frame.to_pixels(path.points)), path.verbs.data
        if isinstance(layer, Fill):
            raster.polygons(points, verbs)
        elif layer.square:
            raster.bars(points, verbs, layer.width * scale / 2)
        else:
            raster.lines(points, verbs, layer.width * scale / 2)


def _flat(points: Floats) -> "memoryview[float]":
    return points.ravel().data.cast("B").cast("d")


def _image(
    size: tuple[int, int], low: memoryview, high: memoryview, colors: memoryview
) -> Image.Image:
    if len(colors) <= 3 * 256:
        image = Image.frombuffer("P", size, low, "raw", "P", 0, 1)  # type: ignore[arg-type]
        image.putpalette(bytes(colors))
        return image
    table = np.full((len(colors) // 3, 4), 255, np.uint8)
    table[:, :3] = np.frombuffer(colors, np.uint8).reshape(-1, 3)
    width, height = size
    lows, highs = (np.frombuffer(plane, np.uint8).reshape(height, width) for plane in (low, high))
    image = Image.new("RGB", size, None)
    rows = max(1, _BAND // width)
    for top in range(0, height, rows):
        numbers = highs[top : top + rows].astype(np.uint16) << 8 | lows[top : top + rows]
        band = table.view(np.uint32).take(numbers).tobytes()
        image.paste(Image.frombytes("RGB", (width, len(numbers)), band, "raw", "RGBX"), (0, top))
    return image


def _with_labels(image: Image.Image, scene: Scene) -> Image.Image:
    image = image.convert("RGB")
    pen = ImageDraw.Draw(image)
    for labels in scene.labels:
        face = ImageFont.truetype(fonts_for("0")["0"], max(labels.size * scene.frame.cell_size, 1))
        for (x, y), text in zip(scene.frame.to_pixels(labels.baselines), labels.texts, strict=True):
            pen.text((x, y), text, labels.color, face, "ms")
    return image


def _with_title(image: Image.Image, scene: Scene, fonts: Mapping[str, Path]) -> Image.Image:
    frame = scene.frame
    runs = [
        ("".join(run), ImageFont.truetype(file, frame.title_size))
        for file, run in groupby(scene.title, fonts.__getitem__)
    ]
    width = sum(face.getlength(run) for run, face in runs)
    shrink = min(1, (frame.width - 2 * frame.margin) / max(width, 1))
    image = image.convert("RGB")
    x = (frame.width - shrink * width) / 2
    for run, face in runs:
        fitted = face.font_variant(size=frame.title_size * shrink)
        ImageDraw.Draw(image).text((x, frame.title_baseline), run, scene.palette.wall, fitted, "ls")
        x += shrink * face.getlength(run)
    return image
