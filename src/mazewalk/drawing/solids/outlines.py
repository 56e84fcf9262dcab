"""The paths along which a laser cuts, as DXF and SVG. Each is closed, and no two share a line."""

import io
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection

from mazewalk.drawing.solids.footprint import Footprint
from mazewalk.shapes.paths import Floats

_BETWEEN_PARTS = 5.0  # In millimetres.


class _Sheet(NamedTuple):
    """The paths of each part, by its name, and the width and height that they take together."""

    parts: dict[str, list[Floats]]
    size: Floats


def outline_file(footprint: Footprint, base_plate: bool, suffix: str) -> bytes:
    """The base lies beside the walls, as their rims would otherwise be cut twice."""
    size = np.array(footprint.base.bounds()[2:])
    parts = {"walls": _paths(footprint.walls)}
    if base_plate:
        parts["base"] = _paths(footprint.base.translate((size[0] + _BETWEEN_PARTS, 0)))
        size[0] += size[0] + _BETWEEN_PARTS
    return (_dxf if suffix == ".dxf" else _svg)(_Sheet(parts, size)).encode()


def _paths(area: CrossSection) -> list[Floats]:
    """Small paths come first: a part that is cut free may shift before its holes are cut."""
    paths = [np.array(path).round(4) + 0.0 for path in area.to_polygons()]
    return sorted(paths, key=lambda path: float(np.ptp(path, axis=0).prod()))


def _dxf(sheet: _Sheet) -> str:
    from ezdxf import units
    from ezdxf.filemanagement import new

    drawing = new("R2000", units=units.MM)  # Old enough for any cutter's program.
    space = drawing.modelspace()
    for name, paths in sheet.parts.items():
        drawing.layers.add(name, color=1)
        for path in paths:
            line = space.add_lwpolyline([], close=True, dxfattribs={"layer": name})
            # Points that are added one by one are all copied each time.
            line.lwpoints.set(np.pad(path, ((0, 0), (0, 3))))
    space.reset_extents((0, 0, 0), (*sheet.size, 0))
    text = io.StringIO()
    drawing.write(text)
    return text.getvalue()


def _svg(sheet: _Sheet) -> str:
    """Cutters' programs take a red hairline for a cut."""
    width, height = (f"{side:.10g}" for side in sheet.size.round(4))
    size = f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"'
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" {size}>']
    for name, paths in sheet.parts.items():
        lines.append(f'<g id="{name}" fill="none" stroke="#ff0000" stroke-width="0.025">')
        for path in paths:
            points = (path * (1, -1) + (0, float(height))).round(4) + 0.0
            steps = "L".join(f"{x:.10g} {y:.10g}" for x, y in points.tolist())
            lines.append(f'<path d="M{steps}Z"/>')
        lines.append("</g>")
    return "\n".join([*lines, "</svg>", ""])
