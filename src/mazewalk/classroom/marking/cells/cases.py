"""One student's pairs of wall files."""

from collections.abc import Iterator
from typing import NamedTuple

from mazewalk.api.writing import dumps
from mazewalk.classroom.marking.scores import Fault
from mazewalk.classroom.marking.seeding import Sampler, has_no_path, has_path, needs
from mazewalk.model.maze import Maze
from mazewalk.solvers.solving import solve


class WallFiles(NamedTuple):
    """The two files in one folder. `maze` is None if they have a `defect`."""

    folder: str
    east: str
    south: str
    maze: Maze | None
    defect: str = ""

    def fault(self, reason: str | None) -> Fault | None:
        if reason is None:
            return None
        if self.maze is None:
            return Fault(reason, file=self.folder)
        return Fault(
            reason, dumps(self.maze, format="art"), self.maze.rows * self.maze.cols, self.folder
        )


def files(seed: int) -> dict[str, str]:
    return {
        f"{pair.folder}/{name}": text
        for pair in wall_files(seed)
        for name, text in [("east.txt", pair.east), ("south.txt", pair.south)]
    }


def wall_files(seed: int) -> Iterator[WallFiles]:
    sampler = Sampler(seed)
    mazes = [
        sampler.maze(has_path, 2, "bond", p=0.6),
        sampler.maze(has_no_path, 2, "bond", p=0.6),
        sampler.maze(_order_matters, (2, 3), "bond", p=0.8),
        sampler.maze(needs("N"), (3, 4), "kruskal"),
        sampler.maze(needs("W"), (4, 3), "kruskal"),
        sampler.maze(_order_matters, 5, "bond", p=0.75),
        sampler.maze(has_no_path, (5, 6), "bond", p=0.65),
        sampler.maze(_order_matters, 10, "bond", p=0.7),
        sampler.maze(has_no_path, 11, "bond", p=0.6),
        sampler.maze(_order_matters, (15, 20), "bond", p=0.65),
    ]
    # The two tables of the one-file form have an empty line between them.
    texts = [dumps(maze, format="walls").split("\n\n") for maze in mazes]
    for number, (maze, (east, south)) in enumerate(zip(mazes, texts, strict=True), 1):
        yield WallFiles(f"maze-{number:02}", f"{east}\n", south, maze)
    east, south = texts[5]
    yield WallFiles("maze-11", east.rpartition("\n")[0] + "\n", south, None, "a row too few")
    yield WallFiles("maze-12", f"{east}\n", f"x{south[1:]}", None, "a letter among the values")


def _order_matters(maze: Maze) -> bool:
    """Say whether breadth first, or south before east, would find another route."""
    route = solve(maze, "dfs")
    others = [solve(maze, "dfs", order="SENW"), *([solve(maze)] if maze.rows > 2 else [])]
    return route is not None and route not in others
