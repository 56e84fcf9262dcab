"""Refusing options that cannot work together or at a size, with the reason."""

from collections.abc import Callable, Mapping

from mazewalk.generators.table import ALGORITHMS, Algorithm
from mazewalk.model.grid import Grid
from mazewalk.support.errors import MazeError

# For puzzles, weaves and figures, which take tens of bytes a cell, or NumPy steps that Ctrl-C
# cannot break into.
MAX_DESIGNED_CELLS = 10_000_000

_GENERAL_OPTIONS = (
    "seed, shape, wrap, floors, weave, braid, mask, invert_mask, pieces, keep_proportions,"
    " outline, text, font, reveal, endpoints, start, goals"
)


def checked_options(algorithm: str, given: Mapping[str, object]) -> dict[str, float]:
    """Return each of an algorithm's own options, with its default where it is not given."""
    known = ALGORITHMS[algorithm].options
    for name in given:
        if name not in known:
            takers = [other for other, entry in ALGORITHMS.items() if name in entry.options]
            hint = f"; {name} belongs to {', '.join(takers)}" if takers else ""
            valid = ", ".join([*known, _GENERAL_OPTIONS])
            raise MazeError(f"{algorithm} has no option {name!r}; it takes {valid}{hint}")
    return {
        name: option.check(given[name], name) if name in given else option.default
        for name, option in known.items()
    }


def check_size(grid: Grid, what: str) -> None:
    if grid.count > MAX_DESIGNED_CELLS:
        limit = f"the limit of {MAX_DESIGNED_CELLS // 10**6} million cells for {what}"
        raise MazeError(f"the {grid.tiling.grid_text} is more than {limit}")


def check_fit(algorithm: str, grid: Grid, masked: bool, braid: float) -> None:
    """Check that an algorithm can carve this grid, and be braided if it is to be."""
    entry = ALGORITHMS[algorithm]
    if not entry.any_grid and (masked or not grid.plain):
        extras = {"wrap-around": grid.wrap, "floors": grid.floors > 1}
        extras["a mask, an outline or text"] = masked
        given = next((name for name, used in extras.items() if used), f"the {grid.shape} shape")
        others = _those(lambda other: other.any_grid)
        raise MazeError(
            f"{algorithm} needs whole rows of squares, so it cannot take {given}; {others}"
        )
    if entry.designs_route:
        check_size(grid, algorithm)
    if braid and not entry.braids:
        raise MazeError(f"{algorithm} cannot be braided; {_those(lambda other: other.braids)}")


def check_weave(algorithm: str, grid: Grid) -> None:
    grid.check_can_weave()
    check_size(grid, "weave")
    if not _makes_a_tree(ALGORITHMS[algorithm]):
        needs = "a weave begins as a perfect maze of thin walls"
        raise MazeError(f"{algorithm} cannot be woven, as {needs}; {_those(_makes_a_tree)}")


def check_reveal(algorithm: str, grid: Grid, braid: float, weave: float, endpoints: str) -> None:
    def able(entry: Algorithm) -> bool:
        return _makes_a_tree(entry) and not entry.designs_route

    if not able(ALGORITHMS[algorithm]):
        reason = "the route is laid already, in a perfect maze of thin walls"
        raise MazeError(f"{algorithm} cannot reveal a picture, for which {reason}; {_those(able)}")
    clashes = {
        "braid: its loops would be short cuts past the picture": braid,
        "weave: its tunnels would be short cuts past the picture": weave,
        "floors: a picture lies on one floor": grid.floors > 1,
        "the farthest end points: the route would stray from the picture": endpoints == "farthest",
    }
    for clash, present in clashes.items():
        if present:
            raise MazeError(f"reveal cannot go with {clash}")
    check_size(grid, "reveal")


def check_room_to_dig(algorithm: str, grid: Grid, options: Mapping[str, float]) -> None:
    """Check that a tile maze has room for a closed rim and for its corridors."""
    width, closed = int(options.get("corridor_width", 1)), options.get("closed")
    if width == 1 and not closed:
        return
    # Caves and dungeons have rock round their chambers. Other mazes need two corridors and a wall.
    least = width + 2 if "closed" in options else 2 * width + 1
    if min(grid.rows, grid.cols) < least:
        what = f"corridors {width} tiles wide" if width > 1 else "a closed rim"
        raise MazeError(
            f"{algorithm} needs at least {least}x{least} tiles for {what},"
            f" not {grid.tiling.size_text}"
        )
    if options.get("room", 2 * width) < 2 * width:
        raise MazeError(f"corridors {width} tiles wide need a room of at least {2 * width}")


def _makes_a_tree(entry: Algorithm) -> bool:
    return entry.perfect and entry.kind == "walls"


def _those(able: Callable[[Algorithm], bool]) -> str:
    return "these can: " + ", ".join(name for name, entry in ALGORITHMS.items() if able(entry))
