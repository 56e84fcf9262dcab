"""Walls on a base, as STL, 3MF and GLB."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from manifold3d import CrossSection, JoinType, triangulate

from mazewalk.drawing.solids.footprint import Footprint
from mazewalk.drawing.solids.measures import Measures
from mazewalk.drawing.solids.three_mf import three_mf_file
from mazewalk.shapes.paths import Floats, Integers

if TYPE_CHECKING:
    from trimesh import Scene, Trimesh

# In cells. The walls stand so far in from the base's edge. As no two outlines then touch, the mesh
# is made from them as they are, which is several times as fast as a union of solids.
_LEDGE = 0.001
_HOLLOW_DEPTH = 0.1  # In cells, but never more than half of the base.
# glTF counts in metres, with y up and z towards the viewer.
_TO_GLTF = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]) / 1000


def mesh_file(footprint: Footprint, measures: Measures, suffix: str) -> bytes:
    corners, faces = _mesh(footprint, measures)
    if suffix == ".3mf":
        return three_mf_file(corners, faces)
    import trimesh  # It takes a second to load.

    mesh = trimesh.Trimesh(corners, faces, process=False)
    scene: Any = mesh if suffix == ".stl" else _for_games(mesh, footprint, measures)
    return bytes(scene.export(file_type=suffix[1:]))


def _mesh(footprint: Footprint, measures: Measures) -> tuple[Floats, Integers]:
    """Begin with the floor, and raise or sink each outline in it to a level of its own.

    Return the corners, and the three that make each face.
    """
    floor, ledge = measures.base_mm, _LEDGE * measures.cell_mm
    inside = footprint.base.offset(-ledge, JoinType.Miter)
    walls = _rings((footprint.walls ^ inside).simplify(ledge / 4))
    base, hollows = _rings(footprint.base), _rings(footprint.hollows)

    # The base's rings run round the floor, and the others the opposite way, round holes in it.
    rings = [*base, *(ring[::-1] for ring in (*walls, *hollows))]
    points, lengths = np.concatenate(rings), np.array([len(ring) for ring in rings])
    count, ends = len(points), lengths.cumsum()
    here = np.arange(count)
    following = here + 1
    following[ends - 1] = ends - lengths
    faces = [
        _triangles(rings),
        np.column_stack([following, here, here + count]),
        np.column_stack([following, here + count, following + count]),
    ]

    # Each point has a twin, straight above or below it, on the underside, a wall or a hollow.
    sunk = floor - min(floor / 2, _HOLLOW_DEPTH * measures.cell_mm)
    heights, first = np.empty(count), 0
    for outlines, height in ((base, 0), (walls, floor + measures.height_mm), (hollows, sunk)):
        if outlines:
            twins = np.concatenate(_numbered(outlines, first, backwards=outlines is not base))
            cap = twins[_triangles(outlines)] + count
            faces.append(cap[:, ::-1] if outlines is base else cap)
            heights[twins], first = height, first + len(twins)
    levels = np.concatenate([np.full(count, floor), heights])
    corners = np.column_stack([np.tile(points, (2, 1)), levels])
    return corners, np.concatenate(faces)


def _rings(area: CrossSection) -> list[Floats]:
    """Return outlines that run anticlockwise round the area, and clockwise round its holes."""
    return [np.array(ring) for ring in area.to_polygons()]


def _numbered(rings: Sequence[Floats], first: int, backwards: bool) -> list[Integers]:
    bounds = first + np.cumsum([0, *map(len, rings)])
    return [np.arange(*ends)[:: -1 if backwards else 1] for ends in pairwise(bounds)]


def _triangles(rings: Sequence[Floats]) -> Integers:
    return np.array(triangulate([np.ascontiguousarray(ring) for ring in rings]), np.int64)


def _for_games(mesh: "Trimesh", footprint: Footprint, measures: Measures) -> "Scene":
    """Turn the mesh upright, and add an empty node on the floor at each end point."""
    import trimesh

    mesh.vertices = mesh.vertices @ _TO_GLTF
    # Without a material of its own, glTF makes it a dark metal.
    looks: Any = trimesh.visual
    matt = looks.material.PBRMaterial(
        "maze", baseColorFactor=[205, 205, 205, 255], metallicFactor=0, roughnessFactor=0.9
    )
    mesh.visual = looks.TextureVisuals(material=matt)
    scene = trimesh.Scene()
    scene.add_geometry(mesh, node_name="maze", geom_name="maze")
    for number, (x, y) in enumerate(footprint.ends):
        name = ("start", "goal", f"goal{number}")[min(number, 2)]
        place = np.array([x, y, measures.base_mm]) @ _TO_GLTF
        scene.graph.update(name, translation=place)
    return scene
