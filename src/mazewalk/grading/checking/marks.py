"""Putting marked cells in order: a route must take each of them exactly once.

Where a route touches itself this is the Hamiltonian path problem. The routes that programs print
are found at once; the rest takes a search, which gives up rather than guess.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations

from mazewalk.grading.answers.claims import UnreadableError
from mazewalk.grading.rules import Rules, WrongError
from mazewalk.kernels.core.rng import mix
from mazewalk.shapes.shape import Cell

_EFFORT = 1_000_000  # Cells that the search may look at, besides a few passes over the marks.


def route_through(marks: Sequence[Cell], rules: Rules, ends: Sequence[Cell] = ()) -> list[Cell]:
    """Return the marks as a route from the start to a goal, or raise `WrongError`.

    If there are `ends`, the route takes one of them as well.
    """
    if not ends:
        return _in_order(marks, rules)
    beside = {to for cell in marks for to in rules.exits(cell)} if len(ends) > 1 else set()
    *others, last = [end for end in ends if end in beside] or ends[:1]
    for end in others:
        with suppress(WrongError):
            return _in_order([*marks, end], rules)
    return _in_order([*marks, last], rules)


def _in_order(marks: Sequence[Cell], rules: Rules) -> list[Cell]:
    maze, marked = rules.maze, set(marks)
    if maze.start not in marked:
        raise WrongError(f"the start {maze.start} is not marked", 0)
    if rules.is_wall(maze.start):
        raise WrongError(f"the start {maze.start} is a wall", 0)
    exits = {cell: [to for to in rules.exits(cell) if to in marked] for cell in marks}
    goals = marked.intersection(maze.goals)
    _check_connected(exits, goals, rules)
    route = _by_fixed_order(exits, maze.start, goals) if len(maze.start) == 2 else []
    route = route or _Ordering(exits, goals, rules).search()
    if not route:
        raise WrongError("the marks branch: no single route takes each of them once")
    return route


def _check_connected(exits: dict[Cell, list[Cell]], goals: set[Cell], rules: Rules) -> None:
    distance = {rules.maze.start: 0}
    frontier = deque(distance)
    while frontier:
        cell = frontier.popleft()
        for beyond in exits[cell]:
            if beyond not in distance:
                distance[beyond] = distance[cell] + 1
                frontier.append(beyond)
    apart = [cell for cell in exits if cell not in distance]
    if goals.intersection(distance):
        if apart:
            raise WrongError(f"{apart[0]} is marked, but is not on the route")
        return
    for cell in reversed(distance):
        for beyond in filter(None, rules.grid.beside(*cell)):
            if beyond in exits and beyond not in distance:
                step, fault = distance[cell] + 1, rules.fault(cell, beyond)
                raise WrongError(f"step {step}, from {cell} to {beyond}, {fault}", step)
    last = next(reversed(distance))
    message = f"the marks break off at {last}, short of {rules.goal_words()}"
    raise WrongError(message, distance[last] + 1 if apart else None)


def _by_fixed_order(exits: dict[Cell, list[Cell]], start: Cell, goals: set[Cell]) -> list[Cell]:
    """Retrace a depth-first search: on its own route, the first free side is always right."""
    for order in permutations([(1, 0), (0, 1), (-1, 0), (0, -1)]):
        rank = {offset: place for place, offset in enumerate(order)}
        route = {start: None}
        row, col = start
        while ways := [to for to in exits[row, col] if to not in route]:
            ranks = [rank.get((to[0] - row, to[1] - col), 4) for to in ways]
            row, col = ways[ranks.index(min(ranks))]
            route[row, col] = None
        if len(route) == len(exits) and (row, col) in goals:
            return list(route)
    return []


class _Ordering:
    """Backtracking that tries the tightest cell first and never cuts the free marks in two."""

    def __init__(self, exits: dict[Cell, list[Cell]], goals: set[Cell], rules: Rules) -> None:
        self.exits = exits
        self.goals = goals
        self.rules = rules
        self.touching = {cell: set(beyond) for cell, beyond in exits.items()}
        for cell, ways in exits.items():
            for beyond in ways:
                self.touching[beyond].add(cell)
        self.free = set(exits)
        self.effort = _EFFORT + 20 * len(exits)

    def search(self) -> list[Cell]:
        start = self.rules.maze.start
        for mark, touching in self.touching.items():
            if len(touching) == 1 and mark != start and mark not in self.goals:
                raise WrongError(f"the marks branch: {mark} is a dead end off the route")
        if not self._colours_balance():
            return []
        # A route that has taken the same cells and stands on the same one has the same future.
        failed: set[tuple[Cell, int]] = set()
        route: list[Cell] = []
        choices: list[Iterator[Cell]] = [iter([start])]
        taken = 0
        while choices:
            if (cell := next(choices[-1], None)) is None:
                choices.pop()
                if route:
                    failed.add((route[-1], taken))
                    taken ^= self._key(route[-1])
                    self.free.add(route.pop())
            elif (cell, taken ^ self._key(cell)) not in failed:
                route.append(cell)
                taken ^= self._key(cell)
                self.free.remove(cell)
                if not self.free and cell in self.goals:
                    return route
                choices.append(iter(self._ways_on(cell)))
        return []

    def _key(self, cell: Cell) -> int:
        """Give each cell 64 random bits, so that their XOR stands for a set of cells."""
        return mix(0, self.rules.grid.number(cell))

    def _colours_balance(self) -> bool:
        """On a chessboard, each straight step changes the colour."""
        if not self.rules.grid.plain or self.rules.diagonal:
            return True
        colour = sum(self.rules.maze.start) % 2
        surplus = sum(1 if sum(cell) % 2 == colour else -1 for cell in self.exits)
        return any(surplus == (sum(goal) % 2 == colour) for goal in self.goals)

    def _ways_on(self, cell: Cell) -> list[Cell]:
        self._spend(4)
        near = self.touching[cell] & self.free
        if not self.goals & self.free or not self._joined(near):
            return []
        room = {to: len(self.touching[to] & self.free) + (to in self.goals) for to in near}
        # A cell with one free neighbour can only be entered from here.
        forced = [to for to in near if room[to] < 2]
        if len(forced) > 1:
            return []
        return sorted((to for to in forced or near if to in self.exits[cell]), key=room.__getitem__)

    def _joined(self, cells: set[Cell]) -> bool:
        """Whether free marks connect all these cells."""
        if len(cells) < 2:
            return True
        seen = {min(cells)}
        frontier = deque(seen)
        while frontier and not cells <= seen:
            self._spend(1)
            new = (self.touching[frontier.popleft()] & self.free) - seen
            seen |= new
            frontier.extend(new)
        return cells <= seen

    def _spend(self, effort: int) -> None:
        self.effort -= effort
        if self.effort < 0:
            advice = "give the route as coordinates or moves"
            raise UnreadableError(f"the marks touch too often to tell their order; {advice}")
