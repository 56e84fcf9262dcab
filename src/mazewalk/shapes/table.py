"""Every shape. Its module loads when it is first used."""

import importlib
from functools import cache

from mazewalk.shapes.shape import Shape
from mazewalk.support.checks import choose

SHAPES = {
    "square": "square:Square",
    "hex": "hex:Hex",
    "triangle": "triangle:Triangle",
    "polar": "polar:Polar",
    "cairo": "cairo:Cairo",
    "organic": "organic:Organic",
}


def shape_named(name: object) -> type[Shape]:
    """Return the class of the shape that a user names."""
    return _imported(SHAPES[choose(name, SHAPES, "shape")])


@cache
def _imported(place: str) -> type[Shape]:
    module, _, name = place.partition(":")
    shape: type[Shape] = getattr(importlib.import_module(f"mazewalk.shapes.{module}"), name)
    return shape
