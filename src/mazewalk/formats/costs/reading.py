"""Reading a grid of costs, in which 0, less than 0 and infinity are walls."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazewalk.formats import npy
from mazewalk.formats.coordinates import TileCoordinates
from mazewalk.formats.costs.text import read_text
from mazewalk.formats.records import Found, Options
from mazewalk.formats.source import Source
from mazewalk.model.layout import Layout
from mazewalk.support.errors import MazeError


def read(source: Source, options: Options) -> Found:
    if source.data.startswith(npy.MAGIC):
        return Found(_layout(source, npy.read_array(source.data, source.name), options.wall))
    from mazewalk.vision.opening import picture_kind

    if picture_kind(source.data):
        layout = _layout(source, _greys(source), options.wall)
        grid = layout.grid
        return Found(layout, coordinates=TileCoordinates(grid.rows, grid.cols, "pixels"))
    costs, starts, goals, doubt, notes = read_text(source)
    return Found(_layout(source, costs, options.wall), starts, goals, doubt=doubt, notes=notes)


def _greys(source: Source) -> NDArray[Any]:
    from mazewalk.formats.greys import greys_of

    greys = greys_of(source)
    if greys.coloured:
        raise source.error("a picture of costs must be grey, as each grey value is a cost")
    return greys.levels if greys.transparent is None else greys.levels * ~greys.transparent


def _layout(source: Source, costs: NDArray[Any], wall: str | None) -> Layout:
    if wall is not None:
        costs = np.where(npy.among(source, costs, "wall", wall), 0, costs)
    try:
        return Layout.of_costs(costs)
    except MazeError as error:
        raise source.error(str(error)) from None
