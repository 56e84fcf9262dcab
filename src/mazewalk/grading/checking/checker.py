"""Judging an answer to a maze."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from mazewalk.grading.answers.claims import (
    Answer,
    Claim,
    Coordinates,
    Marks,
    Moves,
    NoPath,
    UnreadableError,
)
from mazewalk.grading.answers.reading import read_answer
from mazewalk.grading.checking.marks import route_through
from mazewalk.grading.checking.steps import Steps, WrongError
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Cell
from mazewalk.solvers.solving import no_path_reason, solve

_FORMS = {Coordinates: "coordinates", Moves: "moves", Marks: "grid", NoPath: "no-path"}
_MIX_UPS: dict[str, Callable[[list[Cell]], list[Cell]]] = {
    "backwards": lambda cells: cells[::-1],
    "as (col, row)": lambda cells: [(col, row) for row, col in cells],
    "as counting from 1": lambda cells: [(row - 1, col - 1) for row, col in cells],
}


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `check` finds. It is true just when the answer is correct.

    `shortest` and `steps` are None unless the answer is a legal route, and `shortest_steps` is
    None if the maze has no path. `bad_step` counts from 1; 0 is a bad start. `form` is how the
    answer was read: `"grid"`, `"coordinates"`, `"moves"` or `"no-path"`.
    """

    correct: bool
    readable: bool = True
    shortest: bool | None = None
    steps: int | None = None
    shortest_steps: int | None = None
    bad_step: int | None = None
    form: str | None = None
    message: str

    def __bool__(self) -> bool:
        return self.correct

    def __str__(self) -> str:
        return f"{outcome(self)}: {self.message}"


def outcome(verdict: Verdict) -> str:
    return "correct" if verdict else "wrong" if verdict.readable else "unreadable"


def check(maze: Maze, answer: Any, *, diagonal: bool = False) -> Verdict:
    """Judge an answer. Any legal route is correct, and so is "no path" where there is none.

    The answer is a route, cells, moves, a grid with the route marked as 2, None for "no path", or
    text that holds one of those. Text whose meaning is not certain gives a verdict that is neither
    correct nor `readable`. `diagonal` allows the steps that it allows in `solve`.

    >>> maze = Maze.from_tiles([[0, 0], [1, 0]])
    >>> print(check(maze, "right, down"))
    correct: a shortest route, 2 steps
    >>> print(check(maze, [(0, 0), (1, 0), (1, 1)]))
    wrong: step 1, from (0, 0) to (1, 0), runs into a wall; it would be right if read as (col, row)
    """
    return Checker(maze, diagonal).check(answer)


class Checker:
    """Solves a maze once, to judge many answers to it."""

    def __init__(self, maze: Maze, diagonal: bool = False) -> None:
        self.maze = maze
        self.best = solve(maze, diagonal=diagonal)
        self.steps = Steps(maze, bool(diagonal))

    def check(self, answer: Any) -> Verdict:
        try:
            return self._judge_all(read_answer(answer, self.maze, self.steps.diagonal))
        except UnreadableError as error:
            return self.unreadable(str(error))

    def unreadable(self, message: str) -> Verdict:
        return self._verdict(correct=False, readable=False, message=message)

    def _verdict(self, **fields: Any) -> Verdict:
        return Verdict(shortest_steps=self.best.steps if self.best else None, **fields)

    def _judge_all(self, answer: Answer) -> Verdict:
        """An answer may say the same thing twice, but it must not hedge between two."""
        verdicts = [
            replace(self.judge(claim), form=_FORMS[type(claim)]) for claim in answer.claims
        ]
        if all(verdicts):
            return verdicts[-1]
        faults = {(verdict.form, verdict.message) for verdict in verdicts}
        one_of_each_form = len(faults) == len({verdict.form for verdict in verdicts})
        if any(verdicts) or not one_of_each_form or len({v.bad_step for v in verdicts}) > 1:
            advice = 'keep one, or put "Final answer:" before it'
            raise UnreadableError(f"it holds several answers, which disagree; {advice}")
        if answer.stray and verdicts[-1].form != "grid":
            raise UnreadableError(f"cannot tell whether {answer.stray!r} is part of the route")
        return verdicts[-1]

    def judge(self, claim: Claim) -> Verdict:
        if isinstance(claim, NoPath):
            if self.best:
                fault = "it says that there is no path" if claim.in_words else "it marks no route"
                message = f"{fault}, but one takes {_count(self.best.steps)}"
                return self._verdict(correct=False, message=message)
            return self._verdict(correct=True, message=no_path_reason(self.maze))
        try:
            route = self._follow(claim)
        except WrongError as error:
            message = f"{error}{self._hint(claim)}"
            return self._verdict(correct=False, bad_step=error.step, message=message)
        return self._measure(route)

    def _follow(self, claim: Coordinates | Moves | Marks) -> list[Cell]:
        if isinstance(claim, Coordinates):
            return self.steps.follow_cells(claim.cells)
        if isinstance(claim, Moves):
            return self.steps.follow_moves(claim.sides)
        if claim.size == (self.maze.rows, self.maze.cols):
            return route_through(claim.cells, self.steps, claim.goals)
        return self._follow_tile_picture(claim)

    def _follow_tile_picture(self, marks: Marks) -> list[Cell]:
        if layout_of(self.maze).has_one_way():
            raise UnreadableError("a grid of tiles cannot picture this maze's one-way passages")
        tiles = self.maze.as_tiles(border=marks.size[0] > 2 * self.maze.rows)
        try:
            route = route_through(marks.cells, Steps(tiles, diagonal=False))
        except WrongError as error:
            raise WrongError(f"in tiles, {error}", error.step and (error.step + 1) // 2) from None
        return [(row // 2, col // 2) for row, col in route[::2]]

    def _hint(self, claim: Claim) -> str:
        if not self.best:
            return "; this maze has no path"
        if isinstance(claim, Coordinates):
            for mix_up, repair in _MIX_UPS.items():
                try:
                    self.steps.follow_cells(repair(list(claim.cells)))
                except WrongError:
                    continue
                return f"; it would be right if read {mix_up}"
        return ""

    def _measure(self, route: list[Cell]) -> Verdict:
        assert self.best is not None
        steps = len(route) - 1
        shortest = steps == self.best.steps
        if self.steps.diagonal:
            # √2 is irrational, so equal costs need equal numbers of both kinds of step.
            shortest = shortest and _diagonals(route) == _diagonals(list(self.best))
        if shortest:
            message = f"a shortest route, {_count(steps)}"
        elif self.steps.diagonal:
            cost = steps + _diagonals(route) * (2**0.5 - 1)
            message = f"a route of cost {cost:.3f}; the shortest costs {self.best.cost:.3f}"
        else:
            message = f"a route of {_count(steps)}; the shortest takes {self.best.steps}"
        return self._verdict(correct=True, shortest=shortest, steps=steps, message=message)


def _diagonals(route: list[Cell]) -> int:
    return sum(cell[0] != beyond[0] and cell[1] != beyond[1] for cell, beyond in pairwise(route))


def _count(steps: int) -> str:
    return f"{steps} step{'s' * (steps != 1)}"
