"""What an answer claims, once it has been read."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from mazewalk.shapes.shape import Cell

# A grid that has been read leaves a line with one of these, so that the words about it stay in
# their place. They are from Unicode's range for private use.
MARKED_GRID, BARE_GRID = "\ue000", "\ue001"


class UnreadableError(Exception):
    """What the answer claims is not certain. The message says why."""


class CellList(NamedTuple):
    cells: Sequence[Cell]


class Moves(NamedTuple):
    sides: Sequence[str]  # As `Grid.side_names` spells them.


class Marks(NamedTuple):
    """The marked places in a grid, which has the maze's size or that of its tile picture.

    A drawing shows all its `goals` alike, though the route ends at just one.
    """

    cells: Sequence[Cell]
    size: tuple[int, ...]
    goals: Sequence[Cell] = ()


class NoPath(NamedTuple):
    in_words: bool = True  # Or else by giving the maze back without a route, as `solve` does.


Claim: TypeAlias = CellList | Moves | Marks | NoPath
Unit: TypeAlias = Literal["steps", "cells", "cost", "any"]


class Length(NamedTuple):
    """What the answer says that its route measures."""

    value: float
    unit: Unit


class Answer(NamedTuple):
    """The claims, which must agree, and what keeps them from being called wrong.

    `rivals` are other ways to read the same words, so the answer is not wrong if one is right.
    `stray` is text that may belong to a route, so that the claims may be partial.
    """

    claims: Sequence[Claim]
    rivals: Sequence[Claim] = ()
    stray: str = ""
    lengths: Sequence[Length] = ()
