"""A scene as SVG."""

from collections.abc import Iterator
from html import escape
from typing import BinaryIO

import numpy as np

from mazewalk.drawing.layers import Captions, Fill, Layer
from mazewalk.drawing.scene import Scene
from mazewalk.shapes.paths import ARC, LINE, Path, fill_in

# The first three are the verbs of a path; then an anticlockwise arc, a level and an upright line.
_COMMANDS = ("M# #", "L# #", "A# # 0 0 1 # #", "A# # 0 0 0 # #", "H#", "V#")
_ANTICLOCKWISE, _LEVEL, _UPRIGHT = 3, 4, 5
_FONT = 'font-family="DejaVu Sans, Verdana, sans-serif"'
_TYPE_SCALE = 100  # Labels are set large and then shrunk, as browsers lay out tiny type badly.
# Which of (radius, radius, x, y) each command takes.
_TAKES = np.array([[0, 0, 1, 1]] * 2 + [[1, 1, 1, 1]] * 2 + [[0, 0, 1, 0], [0, 0, 0, 1]], bool)


def write_svg(scene: Scene, stream: BinaryIO) -> None:
    for line in svg_lines(scene):
        stream.write(f"{line}\n".encode())


def svg_lines(scene: Scene) -> Iterator[str]:
    """Yield an `<svg>` element whose unit is one cell. Each layer's class is its role."""
    frame = scene.frame
    left, top, width, height = (f"{round(length, 5):.12g}" for length in frame.box)
    size = f'width="{frame.width}" height="{frame.height}"'
    view = f'viewBox="{left} {top} {width} {height}"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} {view} role="img">'
    yield f"<title>{escape(scene.title or 'A maze of ' + scene.subject)}</title>"
    area = f'x="{left}" y="{top}" width="{width}" height="{height}"'
    yield f'<rect {area} fill="{scene.palette.background}"/>'
    for layer in scene.layers:
        yield from layer_lines(layer)
    for labels in scene.labels:
        yield from _label_lines(labels)
    if scene.title:
        # Browsers lay out very small type badly, so the title is set in pixels.
        place = f'transform="translate({left} {top}) scale({1 / frame.cell_size:.8g})"'
        anchor = f'x="{frame.width / 2}" y="{frame.title_baseline}" text-anchor="middle"'
        font = f'{_FONT} font-size="{frame.title_size}"'
        ink = f'fill="{scene.palette.wall}"'
        yield f"<text {place} {anchor} {font} {ink}>{escape(scene.title)}</text>"
    yield "</svg>"


def _label_lines(labels: Captions) -> Iterator[str]:
    font = f'{_FONT} font-size="{labels.size * _TYPE_SCALE:.5g}" text-anchor="middle"'
    yield f'<g class="labels" transform="scale({1 / _TYPE_SCALE})" {font} fill="{labels.color}">'
    for (x, y), text in zip((labels.baselines * _TYPE_SCALE).tolist(), labels.texts, strict=True):
        yield f'<text x="{x:.1f}" y="{y:.1f}">{escape(text)}</text>'
    yield "</g>"


def layer_lines(layer: Layer) -> Iterator[str]:
    if isinstance(layer, Fill):
        paint = f'fill="{layer.color}" shape-rendering="crispEdges"'
    else:
        ends = 'stroke-linecap="square"' if layer.square else 'stroke-linecap="round"'
        pen = f'stroke="{layer.color}" stroke-width="{layer.width:.5g}"'
        paint = f'fill="none" {pen} {ends} stroke-linejoin="round"'
    yield f'<g class="{layer.role}" {paint}>'
    # XML readers limit the length of an attribute.
    yield from (f'<path d="{path_data(piece)}"/>' for piece in layer.path.pieces())
    yield "</g>"


def path_data(path: Path) -> str:
    """Return the `d` attribute that draws a path."""
    points = path.points.round(3) + 0.0  # Adding zero turns -0.0 into 0.0.
    commands = path.verbs.copy()
    unchanged = (points == np.roll(points, 1, axis=0)) & (commands == LINE)[:, None]
    commands[unchanged[:, 0]] = _UPRIGHT
    commands[unchanged[:, 1]] = _LEVEL
    radii = np.zeros(len(points))
    if (commands == ARC).any():
        radii = np.hypot(*path.points.T).round(3)
        commands[path.sweeps() < 0] = _ANTICLOCKWISE
    return fill_in(_COMMANDS, commands, np.column_stack([radii, radii, points])[_TAKES[commands]])
