"""Reading a ROS map as nav2_map_server does. Only the tiles that are known to be free are open."""

import numpy as np
from numpy.typing import NDArray

from mazewalk.formats.greys import Greys, greys_of
from mazewalk.formats.linked import linked_file
from mazewalk.formats.records import Found, Options
from mazewalk.formats.ros.frame import MapFrame
from mazewalk.formats.ros.metadata import USUAL_FREE_THRESH, Metadata, read_metadata
from mazewalk.formats.ros.overlay import MapOverlay
from mazewalk.formats.source import Source
from mazewalk.model.layout import Layout
from mazewalk.shapes.paths import Floats
from mazewalk.support.blocks import rectangles

_MOST_PICTURE_BYTES = 500_000_000  # The largest picture that is read, without compression.
_UNKNOWN_GREY = 205  # What ROS's map savers write for a tile that was never seen.


def read(source: Source, options: Options) -> Found:
    metadata = read_metadata(source)
    picture = linked_file(source, metadata.image, "the image", _MOST_PICTURE_BYTES)
    greys = greys_of(picture)
    if greys.levels.dtype.kind == "f" or greys.levels.min() < 0 or greys.levels.max() > greys.white:
        raise picture.error("a ROS map's picture must have 8 or 16 bits a channel")
    occupancy = _occupancy(metadata, greys.white)
    walls = _where(occupancy > metadata.free_thresh, greys)
    if greys.transparent is not None and metadata.mode != "raw":
        walls |= greys.transparent
    if walls.all():
        raise source.error("no tile of the map is free; check negate, mode and free_thresh")
    rows, cols = walls.shape
    layout = Layout.of_tiles(rows, cols, walls.tobytes())
    return Found(
        layout,
        doubt="a ROS map has no end points",
        any_ends=True,  # It must still convert and draw.
        notes=_notes(metadata, greys, occupancy),
        hint="unknown tiles count as walls",
        picture=MapOverlay(picture, layout),
        coordinates=MapFrame(rows, cols, metadata.resolution, metadata.origin),
    )


def _occupancy(metadata: Metadata, white: int) -> Floats:
    """Return the occupancy of each grey level: 0 is free, 1 is occupied, and more is unknown."""
    levels = np.arange(white + 1)
    if metadata.mode == "raw":  # The level is a percentage, and negate has no effect.
        return np.round(levels * 255 / white) / 100
    return (levels if metadata.negate else white - levels) / white


def _where(chosen: NDArray[np.bool_], greys: Greys) -> NDArray[np.bool_]:
    """Say which pixels have one of the chosen grey levels."""
    rows, cols = greys.levels.shape
    found = np.empty((rows, cols), bool)
    for block in rectangles(rows, cols):
        found[block] = chosen.take(greys.levels[block])
    return found


def _notes(metadata: Metadata, greys: Greys, occupancy: Floats) -> list[str]:
    if metadata.mode == "trinary":
        unknown = _UNKNOWN_GREY * greys.white // 255
        if occupancy[unknown] <= metadata.free_thresh and (greys.levels == unknown).any():
            cause = f"free_thresh {metadata.free_thresh:g} makes grey {_UNKNOWN_GREY} free"
            return [f"{cause}; if it means unknown, set free_thresh to {USUAL_FREE_THRESH}"]
        return []
    full = 1 if metadata.mode == "raw" else metadata.occupied_thresh
    partly = (occupancy > metadata.free_thresh) & (occupancy < full)
    if _where(partly, greys).any():
        return ["took partly occupied tiles as walls; raise free_thresh to open them"]
    return []
