"""Make, read, solve, draw and study mazes.

>>> import mazewalk as mw
>>> maze = mw.generate((8, 12), seed=1)
>>> mw.solve(maze)[-1]
(7, 11)
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "1.1.0"

# Each name loads its module on first use, so that a small job starts quickly.
_HOMES = {
    "COMPILED": "kernels",
    "Analysis": "solvers.analysis",
    "Batch": "datasets.arrays",
    "Dataset": "datasets.dataset",
    "Estimate": "experiments.estimate",
    "Maze": "model.maze",
    "MazeError": "support.errors",
    "MazeFormatError": "support.errors",
    "Route": "model.route",
    "Router": "solvers.router",
    "Score": "datasets.scoring",
    "Style": "drawing.style",
    "UndecidedError": "support.errors",
    "Verdict": "grading.checking.checker",
    "analyze": "solvers.analysis",
    "book": "books.book",
    "check": "grading.checking.checker",
    "dataset": "datasets.dataset",
    "distances": "solvers.distances",
    "draw": "api.drawing",
    "dumps": "api.writing",
    "exact_solvability": "experiments.exact",
    "experiment": "experiments.sweep",
    "generate": "api.generating",
    "load": "api.reading",
    "load_dataset": "datasets.dataset",
    "loads": "api.reading",
    "save": "api.writing",
    "score": "datasets.scoring",
    "solve": "solvers.solving",
}

__all__ = [
    "COMPILED",
    "Analysis",
    "Batch",
    "Dataset",
    "Estimate",
    "Maze",
    "MazeError",
    "MazeFormatError",
    "Route",
    "Router",
    "Score",
    "Style",
    "UndecidedError",
    "Verdict",
    "analyze",
    "book",
    "check",
    "dataset",
    "distances",
    "draw",
    "dumps",
    "exact_solvability",
    "experiment",
    "generate",
    "load",
    "load_dataset",
    "loads",
    "save",
    "score",
    "solve",
]

if TYPE_CHECKING:
    from mazewalk.api.drawing import draw
    from mazewalk.api.generating import generate
    from mazewalk.api.reading import load, loads
    from mazewalk.api.writing import dumps, save
    from mazewalk.books.book import book
    from mazewalk.datasets.arrays import Batch
    from mazewalk.datasets.dataset import Dataset, dataset, load_dataset
    from mazewalk.datasets.scoring import Score, score
    from mazewalk.drawing.style import Style
    from mazewalk.experiments.estimate import Estimate
    from mazewalk.experiments.exact import exact_solvability
    from mazewalk.experiments.sweep import experiment
    from mazewalk.grading.checking.checker import Verdict, check
    from mazewalk.kernels import COMPILED
    from mazewalk.model.maze import Maze
    from mazewalk.model.route import Route
    from mazewalk.solvers.analysis import Analysis, analyze
    from mazewalk.solvers.distances import distances
    from mazewalk.solvers.router import Router
    from mazewalk.solvers.solving import solve
    from mazewalk.support.errors import MazeError, MazeFormatError, UndecidedError
else:

    def __getattr__(name: str) -> object:
        if name == "classroom":
            return importlib.import_module(f"{__name__}.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
