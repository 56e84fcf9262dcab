"""The programs that the two courses ask for."""

import sys
from pathlib import Path

from mazewalk.classroom import cells, tiles
from mazewalk.classroom.questions import Ask, Tell
from mazewalk.support.files import PathLike

EXAMPLE = [Path(__file__).with_name(name) for name in ("example-east.txt", "example-south.txt")]


def run_cells(
    files: list[PathLike],
    p: float | None,
    rows: int | None,
    columns: int | None,
    seed: int,
    ask: Ask,
    tell: Tell,
) -> bool:
    """Search a random maze, then that of two wall files. Say whether the second has a path."""
    builder = cells.MazeBuilder
    # A bad file should come out before the questions do.
    from_files = cells.Maze(builder.load_maze_from_files(*(files or EXAMPLE)))
    at_random = cells.Maze(builder.load_maze_random(p, rows, columns, seed=seed, ask=ask))

    print(f"Random maze, {at_random.rows}x{at_random.columns}, seed {seed}:", flush=True)
    at_random.find_path(tell=tell)

    name = f"Maze from {files[0]} and {files[1]}" if files else "Example maze"
    print(f"\n{name}, {from_files.rows}x{from_files.columns}:", flush=True)
    return from_files.find_path(tell=tell)


def run_tiles(source: int | PathLike, algorithm: str, seed: int | None) -> bool:
    """Print a maze, then solve it. Say whether it has a path."""
    maze = tiles.Maze(source, algorithm, seed=seed)
    if seed is None and maze.seed is not None:
        print(f"seed: {maze.seed}", file=sys.stderr)
    print(maze, end="\n\n")
    found = maze.solve()
    if not found:
        print("No path was found.")
    return found
