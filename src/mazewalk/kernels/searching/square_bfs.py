"""Breadth-first search specialised for the commonest job: four sides, one goal, no recording."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import EAST, NORTH, SEEN, SOUTH, WEST
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Flag,
        Ints,
        ReadBytes,
        i32,
        i64,
        poll,
        poll_after,
        prefetch,
        u8,
    )
    from mazewalk.kernels.searching.search import Search

_SLIDE_AFTER = cython.declare(i64, 2048)  # Cells of the queue, which then fits the fastest cache.


@cython.final
@cython.cclass
class SquareBreadthFirst(Search):
    """Gives the same route as `Search`, two to four times as fast, on a uniform lattice.

    An unseen cell's trail holds, in bit 4 + k, whether a step by side k may enter it. One load
    then answers both "is there a passage" and "is it new", and the answer is used as a number,
    because a branch on it would be guessed wrong half of the time.
    """

    goal: i32

    def __init__(self, lattice: Lattice, cells: ReadBytes, order: ReadBytes, goal: i32) -> None:
        Search.__init__(self, lattice, cells, order)
        self.goal = goal

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def explore(self) -> i32:
        if self.go_directly():
            return self.goal
        mark_entrances(self.cells, self.trail, self.lattice.cols)
        self.trail[self.start] = SEEN
        self.queue[0] = self.start
        return _search_squares(self.trail, self.queue, self.lattice, self.order, self.goal)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def go_directly(self) -> Flag:
        """Lay the trail of a route whose every step nears the goal, if there is one.

        Open ground mostly has one, and a pass over the rows finds it. It is the search's own:
        of all shortest routes, that is the one that takes the earliest side at each step.
        """
        cols: i32 = self.lattice.cols
        down: i32 = SOUTH if self.goal // cols >= self.start // cols else NORTH
        across: i32 = EAST if self.goal % cols >= self.start % cols else WEST
        if not _mark_direct(
            self.cells, self.trail, self.lattice, self.start, self.goal, down, across
        ):
            return False
        turn: i32 = 0
        while self.order[turn] != down and self.order[turn] != across:
            turn += 1
        cell: i32 = self.start
        while cell != self.goal:
            side: i32 = self.order[turn]
            if not (
                self.cells[cell] >> side & 1 and self.trail[self.lattice.neighbour(cell, side)]
            ):
                side = down + across - side  # The other of the two.
            poll_after(cell, self.lattice.steps[side])
            cell = self.lattice.neighbour(cell, side)
            self.trail[cell] = side ^ 2
        return True


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def _mark_direct(
    cells: ReadBytes, trail: Bytes, lattice: Lattice, start: i32, goal: i32, down: i32, across: i32
) -> Flag:
    """Set the trail to 1 where steps `down` and `across` alone lead to the goal, else to 0.

    The rows are passed from the goal's to the start's. A cell first gets 2 if it may step down
    onto such a route, or else 1 if it may step across. Adding the result for the cell beyond and
    halving then carries the routes back along the row, as in an adder.
    """
    row_step: i64 = lattice.steps[down]
    step: i64 = lattice.steps[across]
    width: i64 = abs(goal % lattice.cols - start % lattice.cols)
    may_down: u8 = 1 << down
    may_across: u8 = 1 << across
    row_end: i64 = goal
    cell: i64
    while True:
        left: i64 = min(row_end, row_end - width * step)
        below: i64 = 0 if row_end == goal else row_step  # Nothing is marked in the goal's row yet.
        for cell in range(left, left + width + 1):
            onto_route: u8 = cells[cell] & may_down & -trail[cell + below]
            onward: u8 = cells[cell] & may_across
            trail[cell] = 2 if onto_route else onward != 0
        if row_end == goal:
            trail[goal] = 2
        leads: i32 = 0
        anywhere: i32 = 0
        cell = row_end + step
        for _ in range(width + 1):
            cell -= step
            leads = (trail[cell] + leads) >> 1
            trail[cell] = leads
            anywhere |= leads
        if cell == start or not anywhere:
            return leads == 1
        while not trail[row_end]:  # No route comes down these columns any more.
            row_end -= step
            width -= 1
        poll_after(row_end, -row_step)
        row_end -= row_step


@cython.cfunc
@cython.nogil
def mark_entrances(cells: ReadBytes, trail: Bytes, cols: i64) -> Done:
    """Set bit 4 + k of each cell that a step by side k may enter, and clear its other bits."""
    count: i64 = len(cells)
    cell: i64
    for cell in range(cols, count - cols):
        trail[cell] = (
            cells[cell + cols] & 1 << NORTH
            | cells[cell - 1] & 1 << EAST
            | cells[cell - cols] & 1 << SOUTH
            | cells[cell + 1] & 1 << WEST
        ) << 4
    for cell in range(cols):
        trail[cell] = _rim_entrances(cells, cell, cols)
        trail[count - 1 - cell] = _rim_entrances(cells, count - 1 - cell, cols)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rim_entrances(cells: ReadBytes, cell: i64, cols: i64) -> i32:
    return (
        (cells[cell + cols] & 1 << NORTH if cell + cols < len(cells) else 0)
        | (cells[cell - 1] & 1 << EAST if cell > 0 else 0)
        | (cells[cell - cols] & 1 << SOUTH if cell >= cols else 0)
        | (cells[cell + 1] & 1 << WEST if cell + 1 < len(cells) else 0)
    ) << 4


@cython.cfunc
@cython.nogil
@cython.exceptval(-2)
def _search_squares(
    trail: Bytes, queue: Ints, lattice: Lattice, order: ReadBytes, goal: i32
) -> i32:
    """Search until the goal comes out of the queue. The sides are unrolled into registers.

    Waiting for memory is the main cost, so the queue slides back to stay in the cache, and the
    rows that the frontier will soon enter are fetched ahead.
    """
    first: i32 = order[0]
    second: i32 = order[1]
    third: i32 = order[2]
    fourth: i32 = order[3]
    first_step: i64 = lattice.steps[first]
    second_step: i64 = lattice.steps[second]
    third_step: i64 = lattice.steps[third]
    fourth_step: i64 = lattice.steps[fourth]
    head: i64 = 0
    tail: i64 = 1
    dropped: i64 = 0
    five_rows: i64 = 5 * lattice.cols
    slot: i64
    while head < tail:
        if head >= _SLIDE_AFTER and tail <= 2 * head:
            for slot in range(tail - head):
                queue[slot] = queue[head + slot]
            dropped += head
            tail -= head
            head = 0
        poll(dropped + head)
        cell: i64 = queue[head]
        if cell == goal:
            return goal
        head += 1
        prefetch(trail, cell, five_rows)
        tail += try_step(trail, queue, tail, cell + first_step, first)
        tail += try_step(trail, queue, tail, cell + second_step, second)
        tail += try_step(trail, queue, tail, cell + third_step, third)
        tail += try_step(trail, queue, tail, cell + fourth_step, fourth)
    return -1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def try_step(trail: Bytes, queue: Ints, tail: i64, beyond: i64, side: i32) -> i64:
    """Put a cell at the tail of the queue, and return 1 if it belongs there, else 0."""
    if beyond < 0 or beyond >= len(trail):
        return 0
    mark: i32 = trail[beyond]
    new: i32 = (mark & 16 << side) != 0
    seen: i32 = SEEN | (side ^ 2)
    trail[beyond] = mark ^ ((mark ^ seen) & -new)  # `seen` if it is new, else as it was.
    queue[tail] = beyond
    return new
