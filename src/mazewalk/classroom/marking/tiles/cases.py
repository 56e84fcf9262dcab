"""One student's files, and the calls that the driver makes with them.

A case is a few calls on one object. `new N` and `open FILE` are the two constructors, and each
replaces the object if it succeeds. The other calls are the course's methods.
"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from mazewalk.classroom.marking.scores import Fault
from mazewalk.classroom.marking.seeding import Sampler, has_no_path, has_path, needs
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of
from mazewalk.solvers.solving import solve

Tiles: TypeAlias = tuple[str, ...]  # A string of digits for each row.

DRIVERS = [Path(__file__).with_name(name) for name in ("Driver.java", "driver.py")]
LARGE_SIZE = 501  # Union-find takes a moment for this, and a search for each wall takes minutes.
# At 5, one maze can be both Algorithm A's and B's. Equal sizes show whether mazes are random.
_RANDOM_SIZES = (7, 8, 21, 10, 11, 21, 16, 30, 21, 41)
_LARGEST_SOLVED = 11  # A search that unmarks its dead ends would take too long on a larger one.
_SHOW = ("toString", "write")


class File(NamedTuple):
    name: str
    text: str | None  # None for the file that does not exist.
    tiles: Tiles = ()  # Of a file that is in the format.
    quirk: str = ""  # What is odd or wrong about it.

    def fault(self, reason: str) -> Fault:
        if self.text is None:
            return Fault(reason)
        shown = self.text.replace("\r", "").lstrip("\ufeff")
        return Fault(reason, shown, len(self.tiles), f"mazes/{self.name}")


class Case(NamedTuple):
    kind: str
    calls: Sequence[str]
    file: File = File("", None)
    size: int = 0  # Of a random maze.


def files(seed: int) -> dict[str, str]:
    cases = cases_of(seed)
    mazes = {case.file.name: case.file.text for case in cases.values()}
    plan = [fingerprint(seed), *(f"{name}: {', '.join(c.calls)}" for name, c in cases.items())]
    texts = {f"mazes/{name}": text for name, text in mazes.items() if text is not None}
    return texts | {"calls.txt": "\n".join(plan) + "\n"}


def fingerprint(seed: int) -> str:
    """Name a student's set of mazes, so that a record made with other mazes is noticed."""
    return hashlib.sha256(str(seed).encode()).hexdigest()[:16]


def cases_of(seed: int) -> dict[str, Case]:
    return {f"{case.kind}-{at}": case for at, case in enumerate(_cases(Sampler(seed)), 1)}


def _cases(sampler: Sampler) -> Iterator[Case]:
    good = [
        File(f"maze-{number:02}.txt", text_of(tiles), tiles)
        for number, tiles in enumerate(_mazes(sampler), 1)
    ]
    # Either constructor will do to get an object on which to call `read`.
    any_object = ["new 3", f"open {good[7].name}"]
    for file in good:
        yield Case("open", [f"open {file.name}", *_SHOW, "solve", *_SHOW, "solve"], file)
    for file in good:
        yield Case("read", [*any_object, f"read {file.name}", *_SHOW, "solve", *_SHOW], file)
    for file in _untidy_files(good[0].tiles):
        yield Case("untidy", [*any_object, f"read {file.name}", *_SHOW], file)
    for file in _bad_files(good[1].tiles, sampler):
        if file.text is not None:
            yield Case("reject", [*any_object, *_SHOW, f"read {file.name}", *_SHOW], file)
        yield Case("fallback", [f"open {file.name}", *_SHOW], file)
    for size in _RANDOM_SIZES:
        solving = ["solve", *_SHOW] if size <= _LARGEST_SOLVED else []
        yield Case("random", [f"new {size}", *_SHOW, *solving], size=size)
    yield Case("large", [f"new {LARGE_SIZE}"], size=LARGE_SIZE)


def _mazes(sampler: Sampler) -> Iterator[Tiles]:
    """Yield small mazes that each show a usual mistake, and then larger ones."""

    def draw(suits: Callable[[Maze], bool], size: int, algorithm: str, **options: float) -> Tiles:
        return tiles_of(sampler.maze(suits, size, algorithm, **options))

    yield draw(lambda maze: has_path(maze) and _is_lopsided(maze), 3, "site", p=0.6)
    yield draw(lambda maze: has_no_path(maze) and _is_lopsided(maze), 4, "site", p=0.6)
    yield ("0",)
    yield ("01", "10")  # Only a diagonal step would get through.
    yield ("00", "10") if sampler.below(2) else ("01", "00")
    yield ("10", "00")
    yield ("00", "01")
    yield draw(_has_dead_ends_both_ways, 4, "site", p=0.6)
    yield draw(needs("N"), 5, "tiles-b")
    yield draw(needs("W"), 5, "tiles-b")
    # Loops catch a search that marks nothing. These are few, as one that unmarks tries every way.
    yield draw(has_path, 6, "tiles-a")
    yield draw(has_no_path, 7, "tiles-a")
    yield draw(has_no_path, 8, "tiles-a")
    yield draw(has_path, 9, "tiles-a")
    yield draw(has_path, 16, "tiles-b")
    yield draw(has_path, 25, "tiles-b")


def _is_lopsided(maze: Maze) -> bool:
    """Say whether the maze changes if rows are taken for columns."""
    tiles = tiles_of(maze)
    return tiles != tuple(map("".join, zip(*tiles, strict=True)))


def _has_dead_ends_both_ways(maze: Maze) -> bool:
    """Say whether a search must back up, be its first side down or right."""
    route = solve(maze)
    return route is not None and all(
        any(_is_dead_end(maze, (row + down, col + right), route) for row, col in route[:-1])
        for down, right in [(1, 0), (0, 1)]
    )


def _is_dead_end(maze: Maze, cell: tuple[int, int], route: Sequence[object]) -> bool:
    return max(cell) < maze.rows and cell not in route and len(maze.neighbors(cell)) == 1


def _untidy_files(tiles: Tiles) -> Iterator[File]:
    text = text_of(tiles)
    quirks = {
        "CRLF line ends": text.replace("\n", "\r\n"),
        "a byte-order mark": "\ufeff" + text,
        "tabs between the values": text.replace(" ", "\t"),
        "blank lines": text.replace("\n", "\n\n"),
        "no final newline": text.rstrip(),
    }
    for number, (quirk, untidy) in enumerate(quirks.items(), 1):
        yield File(f"untidy-{number}.txt", untidy, tiles, quirk)


def _bad_files(tiles: Tiles, sampler: Sampler) -> Iterator[File]:
    text = text_of(tiles)
    rows = text.partition("\n")[2]
    place = len(text) - 2 - 2 * sampler.below(len(tiles))  # Of a value in the last row.
    faults = {
        "nothing in it": "",
        "no size line": rows,
        "a word for its size": f"four\n{rows}",
        "size 0": "0\n",
        "a negative size": f"-{text}",
        "a value too few": text[:-3] + "\n",
        "a row too few": text_of(tiles[:-1], len(tiles)),
        "a value too many": text[:-1] + " 0\n",
        "a row too many": text_of((*tiles, tiles[0]), len(tiles)),
        "a 2 among its values": f"{text[:place]}2{text[place + 1 :]}",
        "a letter among its values": f"{text[:place]}x{text[place + 1 :]}",
    }
    for number, (fault, bad) in enumerate(faults.items(), 1):
        yield File(f"bad-{number:02}.txt", bad, quirk=fault)
    yield File("missing.txt", None)


def tiles_of(maze: Maze) -> Tiles:
    digits = "".join(map(str, layout_of(maze).solids()))
    return tuple(digits[at : at + maze.cols] for at in range(0, len(digits), maze.cols))


def maze_of(tiles: Tiles) -> Maze:
    size = len(tiles)
    return Maze(Layout.of_tiles(size, size, bytes(tile == "1" for tile in "".join(tiles))))


def text_of(tiles: Tiles, size: int | None = None) -> str:
    """Spell a maze as its file does. `size` lets a bad file state one that it does not have."""
    return "\n".join([str(size or len(tiles)), *map(" ".join, tiles), ""])
