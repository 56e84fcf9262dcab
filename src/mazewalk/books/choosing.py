"""Choosing a section's mazes from its recipes, and their order."""

import itertools
from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from mazewalk.books.endpoints import VariedEnds
from mazewalk.generators.recipe import Recipe
from mazewalk.kernels.core.rng import mix
from mazewalk.model.maze import Maze
from mazewalk.solvers.analysis import difficulty_of
from mazewalk.solvers.effort import effort_of
from mazewalk.support.errors import MazeError

_CANDIDATES = 5  # For each maze that is printed.
_PATIENCE = 500  # Useless mazes in a row, after which a recipe has nothing new to give.
_MOST_ROUNDS = 4  # Candidates of each shape for each maze of a section, in the search for a chain.
_MOST_SEARCHED = 8  # More shapes or figures share the candidates of so many, to bound the work.
_SAMPLES = 4  # Mazes whose effort stands for that of their size.


class RatedMaze(NamedTuple):
    """A maze with the score that placed it. `shaded` is for one whose answer is a picture."""

    maze: Maze
    difficulty: float | None = None
    effort: float | None = None
    shaded: bool = False


class Kind(NamedTuple):
    """One kind of maze: a recipe, and the end points that take the place of its own."""

    recipe: Recipe
    ends: VariedEnds | None = None

    def make(self, seed: int) -> Maze:
        return (self.ends.recipe_for(seed) if self.ends else self.recipe).make(seed)


def seeds_from(seed: int) -> Iterator[int]:
    return (mix(seed, index) for index in itertools.count())


def by_difficulty(shares: Iterable[tuple[Recipe, int]], seed: int) -> list[RatedMaze]:
    """Pick typical mazes of each recipe, no two of the same difficulty, and sort them by it.

    A size that runs out of difficulties hands the rest of its share to the next of its shape.
    """
    seeds = seeds_from(seed)
    chosen: dict[float, RatedMaze] = {}
    owed: Counter[str] = Counter()
    for recipe, share in shares:
        wanted = share + owed[recipe.grid.shape]
        pool = sorted(_candidates(recipe, wanted, seeds, chosen).items())
        found = min(wanted, len(pool))
        chosen.update(pool[(2 * place + 1) * len(pool) // (2 * found)] for place in range(found))
        owed[recipe.grid.shape] = wanted - found
    if owed.total():
        sought = "mazes that have a path and differ in difficulty"
        advice = "use a larger --size, a smaller --count, or another algorithm or -p"
        raise MazeError(
            f"found only {len(chosen)} of {len(chosen) + owed.total()} {sought}; {advice}"
        )
    return [chosen[difficulty] for difficulty in sorted(chosen)]


def _candidates(
    recipe: Recipe, wanted: int, seeds: Iterator[int], taken: dict[float, RatedMaze]
) -> dict[float, RatedMaze]:
    """Try for at least `wanted` solvable mazes, by difficulties that are not taken yet."""
    found: dict[float, RatedMaze] = {}
    tried = useless = 0
    while (len(found) < wanted or tried < _CANDIDATES * wanted) and useless < _PATIENCE:
        maze = recipe.make(next(seeds))
        difficulty = difficulty_of(maze)
        tried += 1
        useless += 1
        if difficulty is not None and difficulty not in taken and difficulty not in found:
            found[difficulty], useless = RatedMaze(maze, difficulty), 0
    return found


def as_listed(kinds: Sequence[Kind], seed: int, before: list[RatedMaze]) -> list[RatedMaze]:
    """Make one maze of each kind."""
    seeds, seen = seeds_from(seed), {puzzle.maze for puzzle in before}
    return [_new_puzzle(kind, seeds, seen) for kind in kinds]


def by_effort(
    turns: Sequence[Sequence[Kind]], count: int, seed: int, before: list[RatedMaze], least: float
) -> list[RatedMaze]:
    """Return mazes whose shapes take turns while their effort rises from `least`.

    Each of `turns` is one shape at its sizes. Candidates of every shape are added until a chain
    through them is long enough. Shapes whose efforts lie too far apart for any chain still take
    turns, and then each rises by itself.
    """
    seeds, seen = seeds_from(seed), {puzzle.maze for puzzle in before}
    pools: list[list[RatedMaze]] = [[] for _ in turns[:count]]
    attempts = _MOST_ROUNDS * (count + len(turns[0]))
    for attempt in range(attempts * _MOST_SEARCHED // max(len(pools), _MOST_SEARCHED)):
        for pool, kinds in zip(pools, turns, strict=False):
            insort(pool, _new_puzzle(kinds[attempt % len(kinds)], seeds, seen), key=_rank)
        # Every size gets its turn, or the chain would be made of the small ones alone.
        if (attempt + 1) % len(turns[0]) == 0 and (chain := _chain(pools, count, least)):
            return chain
    return [pools[place % len(pools)][place * len(pools[0]) // count] for place in range(count)]


def _chain(pools: list[list[RatedMaze]], count: int, least: float) -> list[RatedMaze]:
    """Take from each pool in turn the easiest maze that is no easier than the one before."""
    chain: list[RatedMaze] = []
    used = [0] * len(pools)
    for place in range(count):
        turn = place % len(pools)
        found = max(used[turn], bisect_left(pools[turn], least, key=_effort))
        if found == len(pools[turn]):
            return []
        chain.append(pools[turn][found])
        used[turn], least = found + 1, _effort(chain[-1])
    return chain


def typical_effort(kind: Kind) -> int:
    """Add up the efforts of a few mazes, in whole tenths, which compare alike everywhere."""
    return sum(round(10 * (effort_of(kind.make(seed)) or 0)) for seed in range(_SAMPLES))


def matching_width(effort_at: Callable[[int], int], width: int, wanted: int) -> int:
    """Return the width, within a third of this one, at which a shape has the wanted effort."""
    miss = effort_at(width) - wanted
    step = 1 if miss < 0 else -1
    for _ in range(width // 3 if miss else 0):
        further = effort_at(width + step) - wanted
        if abs(further) >= abs(miss) and further * step >= 0:
            break
        width, miss = width + step, further
    return width


def _rank(puzzle: RatedMaze) -> tuple[float, int]:
    """The easiest mazes all have no effort, and so go by their size."""
    return _effort(puzzle), puzzle.maze.rows


def _effort(puzzle: RatedMaze) -> float:
    return puzzle.effort or 0.0


def _new_puzzle(kind: Kind, seeds: Iterator[int], seen: set[Maze]) -> RatedMaze:
    """Make a maze that has a path, and that the book does not have yet."""
    for seed in itertools.islice(seeds, _PATIENCE):
        maze = kind.make(seed)
        if maze not in seen and (effort := effort_of(maze)) is not None:
            seen.add(maze)
            return RatedMaze(maze, effort=effort)
    advice = "use a larger size, a smaller count, or another algorithm"
    raise MazeError(f"found too few different mazes that have a path; {advice}")
