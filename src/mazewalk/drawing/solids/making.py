"""From a checked maze to an object's file."""

import importlib.util

from mazewalk.drawing.solids.measures import Measures
from mazewalk.model.maze import Maze, layout_of
from mazewalk.support.child import ChildError, call_in_child
from mazewalk.support.errors import MazeError
from mazewalk.support.extras import missing_extra

_LIBRARIES = {
    ".stl": ("trimesh",),
    ".glb": ("trimesh",),
    ".3mf": (),
    ".dxf": ("ezdxf",),
    ".svg": (),
}
_MOST_CELLS_AT_ONCE = 4000  # Up to here, no call into the geometry library takes half a second.


def check_libraries(suffix: str) -> None:
    if not all(map(importlib.util.find_spec, ("manifold3d", *_LIBRARIES[suffix]))):
        raise missing_extra("solids", f"a {suffix} file in millimetres")


def object_file(maze: Maze, measures: Measures, base_plate: bool, suffix: str) -> bytes:
    """Return the file's content.

    The geometry library is deaf to Ctrl-C while it works, so a large maze is made in a process of
    its own, which can be ended at any moment.
    """
    job = maze, measures, base_plate, suffix
    if layout_of(maze).grid.count <= _MOST_CELLS_AT_ONCE:
        return _make(*job)
    try:
        return call_in_child(_make, *job)
    except ChildError as error:
        raise MazeError(f"making the {suffix} file failed: {error}") from None


def _make(maze: Maze, measures: Measures, base_plate: bool, suffix: str) -> bytes:
    from mazewalk.drawing.solids.footprint import footprint_of

    footprint = footprint_of(maze, measures)
    if suffix in (".dxf", ".svg"):
        from mazewalk.drawing.solids.outlines import outline_file

        return outline_file(footprint, base_plate, suffix)
    from mazewalk.drawing.solids.meshes import mesh_file

    return mesh_file(footprint, measures, suffix)
