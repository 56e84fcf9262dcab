"""The tables that number the states of a frontier.

They are built once for each width, so they stay out of the compiled kernels. `BondFrontier` and
`SiteFrontier`, in kernels/percolation/frontier.py, describe each table.
"""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

from mazewalk.kernels.percolation.frontier import bracket_word, capped


class States(NamedTuple):
    total: int
    tables: tuple[memoryview, ...]


@lru_cache(maxsize=2)
def bond_states(width: int) -> States:
    half = width + 1
    every_head = _beginnings(half)
    # Read backwards, with its brackets swapped, a word's second half is a valid first half.
    tails: list[list[int]] = [[] for _ in range(half + 1)]
    places = [0] * 2**half
    for head in every_head:
        tail = int(f"{head:0{half}b}"[::-1], 2) ^ (2**half - 1)
        places[tail] = len(tails[head.bit_count()])
        tails[head.bit_count()].append(tail)
    heads = [head for head in every_head if head & 0b11 != bracket_word("()")]
    opened = [head.bit_count() for head in heads]
    blocks = [0] * 2**half
    total = max(map(len, tails))
    for head in heads:
        blocks[head] = total
        total += len(tails[head.bit_count()])
    starts = accumulate(map(len, tails), initial=0)
    return States(total, _tables(heads, opened, blocks, chain(*tails), starts, places))


@lru_cache(maxsize=2)
def site_states(width: int) -> States:
    runs = [(mask & ~(mask << 1)).bit_count() for mask in range(2 << width)]
    words = [_words(points) for points in range(1, max(runs) + 2)]
    sizes = [len(found) for found in words]
    *blocks, total = accumulate((sizes[count] for count in runs), initial=0)
    maps = array("i", range(sizes[-1]))
    starts = [0] * (128 * len(words))
    for count in range(max(runs)):
        shorter, longer = words[count], words[count + 1]
        for at in range(1, 2 * count + 3):
            table = 2 * (64 * count + at)
            starts[table] = len(maps)
            maps.extend(longer[_with_pair(word, at)] for word in shorter)
            starts[table + 1] = len(maps)
            maps.extend(shorter[_without_pair(capped(word, at), at)] for word in longer)
    return States(total, _tables(runs, blocks, sizes, starts, maps))


def _beginnings(length: int, most_opened: int | None = None) -> list[int]:
    """List the ways in which a word of balanced brackets can begin."""
    found = [0]
    for at in range(length):
        closing = [word for word in found if 2 * word.bit_count() > at]
        found = closing + [word | 1 << at for word in found if word.bit_count() != most_opened]
    return found


def _words(points: int) -> dict[int, int]:
    """Rank the words of balanced brackets. The most deeply nested one comes first."""
    return {word: rank for rank, word in enumerate(_beginnings(2 * points, points))}


def _with_pair(word: int, at: int) -> int:
    return word >> at << at + 2 | 1 << at | word % (1 << at)


def _without_pair(word: int, at: int) -> int:
    return word >> at + 2 << at | word % (1 << at)


def _tables(*columns: Iterable[int]) -> tuple[memoryview, ...]:
    return tuple(memoryview(array("i", column)) for column in columns)
