"""Reinforcement learning: many agents, each in a maze of its own, all moved in one call."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.generator import MazeGenerator
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Doubles,
        Flag,
        Ints,
        Longs,
        ReadBytes,
        ReadInts,
        UInts,
        f64,
        i32,
        i64,
        poll,
    )

from mazewalk.kernels.core.buffers import zeros


@cython.final
@cython.cclass
class EpisodeStepper:
    """Each buffer has one part for every agent, with room for a maze of `rows` x `cols` cells.

    `moves` has four entries a cell: where each action leads, which at a wall is the cell itself.
    `distances` has each cell's steps to a goal, or -1 if no way leads there. A part of `boards` has
    each cell's open sides, inside a margin of `radius`, so that a window needs no bounds checks:

        . . . . .
        . a b c .      A maze of 2x3 cells, with a radius of 1 and a `stride` of 5.
        . d e f .      The margin is closed, or repeats the far side if the maze wraps.
        . . . . .

    Without `searches` there are no distances, and every cell must lead to the maze's one goal.
    """

    count: i64
    capacity: i64
    board_size: i64
    stride: i32
    radius: i32
    searches: Flag
    moves: Ints
    distances: Ints
    boards: Bytes
    positions: Ints
    goals: Ints
    widths: Ints
    wrapped_heights: Ints  # 0 for a maze that does not wrap.
    shortest: Ints  # The steps of a shortest route from the start.
    steps: Longs
    uniform: Bytes  # 1 for plain squares, whose moves follow from the board alone.
    ended: Bytes
    queue: Ints
    wall_flags: UInts

    def __init__(self, count: i64, rows: i64, cols: i32, radius: i32, searches: Flag) -> None:
        self.count = count
        # Were the parts a power of two apart, they would all compete for the same cache lines.
        self.capacity = (rows * cols + 4) | 1
        self.stride = cols + 2 * radius
        self.board_size = (rows + 2 * radius) * self.stride
        self.radius = radius
        self.searches = searches
        self.moves = zeros(count * self.capacity * 4, "i")
        self.distances = zeros(count * self.capacity, "i")
        self.boards = zeros(count * self.board_size)
        self.positions = zeros(count, "i")
        self.goals = zeros(count, "i")
        self.widths = zeros(count, "i")
        self.wrapped_heights = zeros(count, "i")
        self.shortest = zeros(count, "i")
        self.steps = zeros(count, "q")
        self.uniform = zeros(count)
        self.ended = zeros(count)
        self.queue = zeros(self.capacity, "i")
        # For each set of open sides, four bytes that are 1 for a wall, to be copied as one word.
        flags = bytearray([~sides >> side & 1 for sides in range(16) for side in range(4)])
        self.wall_flags = memoryview(flags).cast("I")

    def buffers(self) -> dict[str, memoryview]:
        """Return all of the agents' state."""
        return {
            "moves": memoryview(self.moves),
            "distances": memoryview(self.distances),
            "boards": memoryview(self.boards),
            "positions": memoryview(self.positions),
            "goals": memoryview(self.goals),
            "widths": memoryview(self.widths),
            "wrapped_heights": memoryview(self.wrapped_heights),
            "shortest": memoryview(self.shortest),
            "steps": memoryview(self.steps),
            "uniform": memoryview(self.uniform),
            "ended": memoryview(self.ended),
        }

    def begin(
        self, agent: i64, lattice: Lattice, cells: ReadBytes, start: i32, goals: ReadInts
    ) -> bool:
        """Put an agent at the start of a maze. Return False if it has no route to walk."""
        first: i64 = agent * self.capacity
        goal: i32 = goals[0]
        self.ended[agent] = True
        self.positions[agent] = 0
        self.uniform[agent] = lattice.uniform
        with cython.nogil:
            if self.searches or not lattice.uniform:
                self.list_moves(first, lattice, cells)
            if self.searches:
                self.measure_from_goals(first, lattice, goals)
        if self.searches:
            if self.distances[first + start] < 0:
                return False
            self.shortest[agent] = self.distances[first + start]
            goal = start
            while self.distances[first + goal]:  # Of several goals, walk to the nearest.
                poll(self.distances[first + goal])
                goal = self.moves[4 * (first + goal) + self.best_action(first, goal)]
        if goal == start:
            return False
        self.fill_board(agent * self.board_size, lattice, cells)
        self.positions[agent] = start
        self.goals[agent] = goal
        self.widths[agent] = lattice.cols
        self.wrapped_heights[agent] = lattice.rows if lattice.wraps else 0
        self.steps[agent] = 0
        self.ended[agent] = False
        return True

    def step(
        self, actions: Longs, limit: i64, shaped: Flag, rewards: Doubles, flags: Bytes
    ) -> bool:
        """Move each agent whose episode has not ended.

        `flags` receives whether each agent is at a goal, and then whether each is out of steps.
        If an action is not from 0 to 3, nothing moves, and the result is False.
        """
        agent: i64
        stray_bits: i64 = 0
        for agent in range(self.count):
            stray_bits |= actions[agent] >> 2
        if stray_bits:
            return False
        with cython.nogil:
            for agent in range(self.count):
                if self.ended[agent]:
                    continue
                first: i64 = agent * self.capacity
                cell: i32 = self.positions[agent]
                beyond: i32 = self.cell_beyond(agent, actions[agent])
                # The steps that are left. Without searches, all that matters is whether they are 0.
                after: i32 = beyond != self.goals[agent]
                if self.searches:
                    after = self.distances[first + beyond]
                reward: f64 = after == 0
                if shaped:
                    before: i32 = self.distances[first + cell]
                    nearer: f64 = before - after
                    reward += -1.0 if after < 0 < before else nearer / self.shortest[agent]
                rewards[agent] = reward
                self.positions[agent] = beyond
                self.steps[agent] += 1
                flags[agent] = after == 0
                flags[self.count + agent] = self.steps[agent] >= limit
                self.ended[agent] = flags[agent] | flags[self.count + agent]
        return True

    def look(self, windows: UInts) -> None:
        """Write the walls of each cell within `radius` of each agent, four bytes a cell."""
        width: i64 = 2 * self.radius + 1
        stride: i64 = self.stride
        place: i64 = 0
        agent: i64
        down: i64
        across: i64
        with cython.nogil:
            for agent in range(self.count):
                corner: i64 = self.window_corner(agent)
                for down in range(width):
                    for across in range(width):
                        sides: i64 = self.boards[corner + down * stride + across]
                        windows[place + across] = self.wall_flags[sides]
                    place += width

    def point_to_goals(self, directions: Doubles) -> None:
        """Write the rows and columns to each goal, divided by the largest of both and `radius`."""
        agent: i64
        with cython.nogil:
            for agent in range(self.count):
                cols: i32 = self.widths[agent]
                down: i32 = self.goals[agent] // cols - self.positions[agent] // cols
                across: i32 = self.goals[agent] - self.positions[agent] - down * cols
                if self.wrapped_heights[agent]:
                    down = _short_way_round(down, self.wrapped_heights[agent])
                    across = _short_way_round(across, cols)
                scale: f64 = max(down, -down, across, -across, self.radius, 1)
                directions[2 * agent] = down / scale
                directions[2 * agent + 1] = across / scale

    def advise(self, actions: Longs, distances: Longs) -> None:
        """Write each agent's best action, and its distance from a goal."""
        agent: i64
        for agent in range(self.count):
            first: i64 = agent * self.capacity
            actions[agent] = self.best_action(first, self.positions[agent])
            distances[agent] = self.distances[first + self.positions[agent]]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def window_corner(self, agent: i64) -> i64:
        """Return the place in `boards` of the top left cell that the agent sees."""
        row: i64 = self.positions[agent] // self.widths[agent]
        return (
            agent * self.board_size
            + self.positions[agent]
            + row * (self.stride - self.widths[agent])
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def cell_beyond(self, agent: i64, action: i32) -> i32:
        """Say where an action leads. Avoiding `moves` keeps a large batch within the cache."""
        cell: i32 = self.positions[agent]
        if not self.uniform[agent]:
            return self.moves[4 * (agent * self.capacity + cell) + action]
        sides: i32 = self.boards[self.window_corner(agent) + self.radius * (self.stride + 1)]
        length: i32 = 1 + (self.widths[agent] - 1) * (~action & 1)  # N and S cross a whole row.
        sign: i32 = 1 - ((action - 1) & 2)  # N and W lead to lower numbers.
        return cell + sign * length * (sides >> action & 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def best_action(self, first: i64, cell: i32) -> i32:
        """Return the first action that leads nearer to a goal, or 0 if none does."""
        wanted: i32 = self.distances[first + cell] - 1
        action: i32
        for action in range(4 if wanted >= 0 else 0):
            if self.distances[first + self.moves[4 * (first + cell) + action]] == wanted:
                return action
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def list_moves(self, first: i64, lattice: Lattice, cells: ReadBytes) -> Done:
        cell: i32
        side: i32
        for cell in range(lattice.count):
            poll(cell)
            self.distances[first + cell] = -1
            for side in range(4):
                offset: i32 = lattice.neighbour(cell, side) - cell
                self.moves[4 * (first + cell) + side] = cell + offset * (cells[cell] >> side & 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def measure_from_goals(self, first: i64, lattice: Lattice, goals: ReadInts) -> Done:
        """Search breadth first against the direction of travel, as passages may be one-way."""
        head: i32 = 0
        tail: i32 = len(goals)
        slot: i32
        side: i32
        for slot in range(tail):
            self.queue[slot] = goals[slot]
            self.distances[first + goals[slot]] = 0
        while head < tail:
            poll(head)
            cell: i32 = self.queue[head]
            head += 1
            for side in range(4):
                origin: i32 = lattice.neighbour(cell, side)
                if not 0 <= origin < lattice.count or self.distances[first + origin] >= 0:
                    continue
                if self.moves[4 * (first + origin) + lattice.back(cell, side)] == cell:
                    self.distances[first + origin] = self.distances[first + cell] + 1
                    self.queue[tail] = origin
                    tail += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def fill_board(self, first: i64, lattice: Lattice, cells: ReadBytes) -> Done:
        rows: i32 = lattice.rows
        cols: i32 = lattice.cols
        down: i32
        across: i32
        for down in range(self.board_size // self.stride):
            for across in range(self.stride):
                poll(down * self.stride + across)
                row: i32 = down - self.radius
                col: i32 = across - self.radius
                if lattice.wraps:  # Adding whole turns keeps the dividend from being negative.
                    row = (row + rows * self.radius) % rows if rows > 2 else row
                    col = (col + cols * self.radius) % cols if cols > 2 else col
                inside: Flag = 0 <= row < rows and 0 <= col < cols
                sides: i32 = cells[row * cols + col] & 0b1111 if inside else 0
                self.boards[first + down * self.stride + across] = sides


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _short_way_round(offset: i32, length: i32) -> i32:
    if 2 * offset > length:
        return offset - length
    return offset + length if 2 * offset < -length else offset


def latest_lattice(generator: MazeGenerator) -> Lattice:
    """Return the lattice of the generator's latest maze. Each weave has its own."""
    return generator.search.lattice
