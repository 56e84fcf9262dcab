"""Judging an answer to a maze."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from mazewalk.formats.source import counted
from mazewalk.grading.answers.claims import (
    Answer,
    CellList,
    Claim,
    Length,
    Marks,
    Moves,
    NoPath,
    UnreadableError,
)
from mazewalk.grading.answers.reading import read_answer
from mazewalk.grading.checking.marks import route_through
from mazewalk.grading.rules import Rules, WrongError
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route
from mazewalk.shapes.shape import Cell
from mazewalk.solvers.solving import no_path_reason, solve

_FORMS = {CellList: "coordinates", Moves: "moves", Marks: "grid", NoPath: "no-path"}
_MIX_UPS: dict[str, Callable[[list[Cell]], list[Cell]]] = {
    "backwards": lambda cells: cells[::-1],
    "as (col, row)": lambda cells: [(*cell[:-2], cell[-1], cell[-2]) for cell in cells],
    "as counting from 1": lambda cells: [tuple(part - 1 for part in cell) for cell in cells],
}
_ROUNDING = 1e-11  # Costs that differ by less than this share are equal, as 0.1 + 0.2 and 0.3 are.


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `check` finds. It is true just when the answer is correct.

    `shortest` means cheapest where cells have costs or steps may be diagonal.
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
    text that holds one of those. An answer that is too long, or whose meaning is not certain, gets
    a `Verdict` that is neither correct nor `readable`. `diagonal` allows the steps that it allows
    in `solve`.

    >>> maze = Maze.from_tiles([[0, 0], [1, 0]])
    >>> print(check(maze, "right, down"))
    correct: a shortest route, 2 steps
    >>> print(check(maze, [(0, 0), (1, 0), (1, 1)]))
    wrong: step 1, from (0, 0) to (1, 0), runs into a wall; it would be right if read as (col, row)
    """
    return Checker(maze, diagonal).check(answer)


class Checker:
    """Solves a maze once, to judge many answers to it. `best`, a cheapest route, saves that."""

    def __init__(self, maze: Maze, diagonal: bool = False, best: Route | None = None) -> None:
        self.maze = maze
        self.best = best or solve(maze, diagonal=diagonal)
        self.rules = Rules(maze, bool(diagonal))
        self._fewest = None if self.best is None else self.best.steps
        self._by_cost = self.rules.diagonal or layout_of(maze).costs is not None

    def check(self, answer: Any) -> Verdict:
        try:
            return self._judge_all(read_answer(answer, self.rules))
        except UnreadableError as error:
            return self.unreadable(str(error))

    def unreadable(self, message: str) -> Verdict:
        return Verdict(correct=False, readable=False, shortest_steps=self._fewest, message=message)

    def judge(self, claim: Claim, lengths: Sequence[Length] = ()) -> Verdict:
        """Judge one claim. A legal route with another length raises `UnreadableError`."""
        form = _FORMS[type(claim)]
        if isinstance(claim, NoPath):
            if self._fewest is None:
                return Verdict(correct=True, form=form, message=no_path_reason(self.maze))
            fault = "it says that there is no path" if claim.in_words else "it marks no route"
            return self._wrong(form, f"{fault}, but one takes {counted(self._fewest, 'step')}")
        try:
            route = self._follow(claim)
        except WrongError as error:
            return self._wrong(form, f"{error}{self._hint(claim)}", error.step)
        if lengths:
            self._check_lengths(lengths, route)
        shortest, message = self._measure(route)
        return Verdict(
            correct=True,
            shortest=shortest,
            steps=len(route) - 1,
            shortest_steps=self._fewest,
            form=form,
            message=message,
        )

    def _wrong(self, form: str, message: str, step: int | None = None) -> Verdict:
        fewest = self._fewest
        return Verdict(
            correct=False, shortest_steps=fewest, bad_step=step, form=form, message=message
        )

    def _judge_all(self, answer: Answer) -> Verdict:
        """An answer may say the same thing twice, but it must not hedge between two."""
        verdicts = [self.judge(claim, answer.lengths) for claim in answer.claims]
        if all(verdicts):
            return verdicts[-1]
        if len(verdicts) > 1 and not _are_one_mistake(verdicts):
            advice = 'keep one, or put "Final answer:" before it'
            raise UnreadableError(f"it holds several answers, which disagree; {advice}")
        if answer.stray and verdicts[-1].form != "grid":
            raise UnreadableError(f"cannot tell what {answer.stray[:60]!r} means for the route")
        if any(map(self._is_route, answer.rivals)):
            advice = 'put the route alone after "Final answer:"'
            raise UnreadableError(f"it can be read in two ways, of which one is right; {advice}")
        return verdicts[-1]

    def _is_route(self, claim: Claim) -> bool:
        if isinstance(claim, NoPath) or not claim[0]:
            return False
        try:
            self._follow(claim)
        except WrongError:
            return False
        return True

    def _follow(self, claim: CellList | Moves | Marks) -> list[int]:
        if isinstance(claim, CellList):
            return self.rules.follow_cells(claim.cells)
        if isinstance(claim, Moves):
            return self.rules.follow_moves(claim.sides)
        if claim.size == self.rules.grid.dimensions:
            cells = route_through(claim.cells, self.rules, claim.goals)
        else:
            cells = self._follow_tile_picture(claim)
        return list(map(self.rules.grid.number, cells))

    def _follow_tile_picture(self, marks: Marks) -> list[Cell]:
        if layout_of(self.maze).has_one_way():
            raise UnreadableError("a grid of tiles cannot picture this maze's one-way passages")
        tiles = self.maze.with_costs(None).as_tiles(border=marks.size[0] > 2 * self.maze.rows)
        try:
            route = route_through(marks.cells, Rules(tiles, diagonal=False), marks.goals)
        except WrongError as error:
            raise WrongError(f"in tiles, {error}", error.step and (error.step + 1) // 2) from None
        return [(row // 2, col // 2) for row, col in route[::2]]

    def _hint(self, claim: Claim) -> str:
        if self.best is None:
            return "; this maze has no path"
        if isinstance(claim, CellList):
            for mix_up, repair in _MIX_UPS.items():
                # The first and last cell rule out most repairs at once.
                first, last = repair([claim.cells[0], claim.cells[-1]])
                has_ends = first == self.maze.start and last in self.maze.goals
                if has_ends and self._is_route(CellList(repair(list(claim.cells)))):
                    return f"; it would be right if read {mix_up}"
        return ""

    def _check_lengths(self, lengths: Sequence[Length], route: list[int]) -> None:
        measures = {"steps": len(route) - 1, "cells": len(route), "cost": self.rules.cost(route)}
        for value, unit in dict.fromkeys(lengths):
            fitting = measures.values() if unit == "any" else [measures[unit]]
            if not any(_rounds_to(measure, value) for measure in fitting):
                has = f"{counted(len(route) - 1, 'step')} and {counted(len(route), 'cell')}"
                has = f"a cost of {measures['cost']:g}" if unit == "cost" else has
                raise UnreadableError(f"it states {value:.15g}, but its route has {has}")

    def _measure(self, route: list[int]) -> tuple[bool, str]:
        """Say whether a legal route is a cheapest one, and put that in words."""
        assert self.best is not None
        steps = counted(len(route) - 1, "step")
        if not self._by_cost:
            if len(route) - 1 == self._fewest:
                return True, f"a shortest route, {steps}"
            return False, f"a route of {steps}; the shortest takes {self._fewest}"
        cost, least = self.rules.cost(route), self.best.cost
        is_best = cost <= least * (1 + _ROUNDING)
        if layout_of(self.maze).costs is None:
            best, summary = "shortest", steps
        else:
            best, summary = "cheapest", f"{steps}, of cost {cost:.6g}"
        if is_best:
            return True, f"a {best} route, {summary}"
        return False, f"a route of cost {cost:.6g}; the {best} costs {least:.6g}"


def _are_one_mistake(verdicts: list[Verdict]) -> bool:
    """Say whether these all seem to be the same wrong route, perhaps in several forms."""
    faults = {(verdict.form, verdict.message) for verdict in verdicts}
    one_of_each_form = len(faults) == len({verdict.form for verdict in verdicts})
    return not any(verdicts) and one_of_each_form and len({v.bad_step for v in verdicts}) == 1


def _rounds_to(measure: float, stated: float) -> bool:
    return measure == stated or any(round(measure, digits) == stated for digits in range(1, 7))
