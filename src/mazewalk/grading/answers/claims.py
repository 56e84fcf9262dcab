"""What an answer claims, once it has been read."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from mazewalk.shapes.shape import Cell

# Stands for each line of a grid that has been read, so that the text around it stays apart.
TAKEN = "grid"


class UnreadableError(Exception):
    """What the answer claims is not certain. The message says why."""


class Coordinates(NamedTuple):
    cells: Sequence[Cell]


class Moves(NamedTuple):
    sides: Sequence[str]  # As `Grid.side_names` spells them.


class Marks(NamedTuple):
    """The marked places in a grid, which has the maze's size or that of its tile picture.

    A drawing shows all its `goals` alike, though the route ends at just one.
    """

    cells: Sequence[Cell]
    size: tuple[int, int]
    goals: Sequence[Cell] = ()


class NoPath(NamedTuple):
    in_words: bool = True  # Or else by giving the maze back without a route, as `solve` does.


Claim: TypeAlias = Coordinates | Moves | Marks | NoPath


class Answer(NamedTuple):
    """`stray` is text outside the claims that may belong to them, so that they may be partial."""

    claims: Sequence[Claim]
    stray: str = ""
