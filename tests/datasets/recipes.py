"""Options for every kind of maze that a data set can hold, at size 7."""

import numpy as np

from mazewalk.generators.table import ALGORITHMS

MASK = np.ones((7, 7), bool)
MASK[0, 0] = MASK[3, 3] = False
RECIPES = [
    *({"algorithm": name} for name in ALGORITHMS),
    *({"shape": shape, "braid": 0.5} for shape in ("hex", "triangle", "polar", "cairo", "organic")),
    {"floors": 3, "endpoints": "random"},
    {"floors": 2, "shape": "triangle", "algorithm": "wilson"},
    {"floors": 2, "mask": MASK, "goals": [(0, 6, 6), (1, 6, 0)]},
    {"weave": 0.8},
    {"weave": 0.5, "mask": MASK, "braid": 0.5, "endpoints": "farthest"},
    {"algorithm": "puzzle", "level": 5, "weave": 0.3},
    {"outline": "diamond"},
    {"text": "L"},
    {"reveal": np.pad(np.ones((4, 4), bool), (2, 1))},
    {"algorithm": "dungeon", "closed": True, "room": 2},
    {"algorithm": "tiles-b", "corridor_width": 2},
    {"wrap": True},
    {"mask": MASK, "endpoints": "random"},
    {"endpoints": "farthest"},
    {"algorithm": "site", "p": 0.7, "start": (3, 3), "goals": [(0, 6), (6, 0)]},
    {"algorithm": "cave", "endpoints": "random"},
]


def name_of(recipe):
    return "-".join(
        f"{name}={value}" if np.isscalar(value) else name for name, value in recipe.items()
    )
