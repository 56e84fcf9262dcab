"""Dijkstra's algorithm and A* for cells with costs, on a ring of buckets (Dial, 1969)."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import (
        EVENT_ADD,
        EVENT_REMOVE,
        GOAL,
        SEEN,
        SOLID,
        STRAIGHT_COST,
    )
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        INFINITY,
        Bytes,
        Done,
        Doubles,
        Flag,
        Ints,
        ReadBytes,
        ReadInts,
        f64,
        i32,
        i64,
        lowest_bit,
        poll,
        poll_after,
        prefetch,
    )
    from mazewalk.kernels.searching.containers import BucketRing, CostHeap, IntList
    from mazewalk.kernels.searching.goal_box import GoalBox
    from mazewalk.kernels.searching.search import Search
    from mazewalk.kernels.searching.square_bfs import mark_entrances, try_step
    from mazewalk.kernels.searching.step_costs import TIE_BREAK, StepCosts

from mazewalk.kernels.core.buffers import doubles

_MOST_BUCKETS = cython.declare(f64, 250)  # With three to spare, the ring then has at most 256.
_LEAST_WIDTH = cython.declare(f64, 1e-300)  # One divided by it must not overflow.


@cython.final
@cython.cclass
class CheapestFirst(Search):
    """Cells wait in buckets, each for a range of costs of one width. It is used once.

    If no step costs less than the width, the cells of one bucket cannot make each other cheaper,
    and need no sorting. Where costs are too unequal for that, or an estimate guides the search,
    the bucket in hand goes through a heap. A cell's trail has SEEN while it waits.
    """

    steps: StepCosts
    box: GoalBox
    guided: Flag
    sorts: Flag
    backward: Flag
    spent: Doubles
    spent_bytes: ReadBytes
    cost_bytes: ReadBytes
    ring: BucketRing
    heap: CostHeap
    taken: IntList
    improved: IntList
    per_width: f64
    bucket: i64
    in_ring: i64
    work: i64

    def __init__(self, steps: StepCosts, box: GoalBox, guided: Flag) -> None:
        Search.__init__(self, steps.lattice, steps.cells, b"")
        self.steps = steps
        self.box = box
        self.guided = guided
        self.backward = False
        self.spent = doubles(steps.lattice.count)
        self.spent_bytes = memoryview(self.spent).cast("B")
        self.cost_bytes = steps.whole if len(steps.whole) else steps.cells
        if len(steps.fractional):
            self.cost_bytes = memoryview(steps.fractional).cast("B")
        # One step raises a cell's key by at most this much.
        rise: f64 = (steps.most + guided * steps.least) * steps.slant
        width: f64 = max(steps.least * steps.straight, rise / _MOST_BUCKETS, _LEAST_WIDTH)
        self.per_width = 1 / width
        self.sorts = guided or width > steps.least * steps.straight
        self.ring = BucketRing(int(rise / width) + 3)
        self.heap = CostHeap()
        self.taken = IntList()
        self.improved = IntList()
        self.in_ring = self.work = 0

    def measure(self, sources: ReadInts, backward: Flag) -> Doubles:
        """Return each cell's least cost from any of the sources, or to any if `backward`."""
        self.backward = backward
        cell: i64
        with cython.nogil:
            self.begin(0)
            for cell in range(len(sources)):
                if self.cells[sources[cell]] != SOLID:
                    self.seed(sources[cell])
            self.run()
            for cell in range(self.lattice.count):
                poll(cell)
                self.spent[cell] /= self.steps.straight
        return self.spent

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def explore(self) -> i32:
        self.begin(self.estimate(self.start))
        self.seed(self.start)
        self.recorder.note(EVENT_ADD, self.start, self.start)
        return self.run()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def begin(self, key: f64) -> Done:
        self.bucket = int(key * self.per_width)
        self.bucket -= 1
        cell: i64
        for cell in range(self.lattice.count):
            poll(cell)
            self.spent[cell] = INFINITY

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def seed(self, cell: i32) -> Done:
        self.spent[cell] = 0
        self.trail[cell] |= SEEN
        self.ring.put(self.bucket + 1, cell)
        self.in_ring += 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def estimate(self, cell: i32) -> f64:
        if not self.guided:
            return 0
        distance: f64 = self.box.estimate(cell)
        return distance / STRAIGHT_COST * self.steps.straight * self.steps.least * TIE_BREAK

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def run(self) -> i32:
        """Empty bucket after bucket. Return the cheapest goal of the first that has one, or -1."""
        goal: i32 = -1
        while self.in_ring and goal < 0:
            self.bucket += 1
            slot: i64 = self.bucket & self.ring.mask
            size: i64 = self.ring.sizes[slot]
            poll_after(self.work, 4 * size + 1)
            self.work += 4 * size + 1
            if not size:
                continue
            self.take_bucket(slot)
            goal = self.expand_in_order() if self.sorts else self.expand_together()
        return goal

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def take_bucket(self, slot: i64) -> Done:
        """Move a bucket's cells to `taken`, less those that left earlier at a lower cost."""
        size: i64 = self.ring.sizes[slot]
        self.ring.sizes[slot] = 0
        self.in_ring -= size
        self.taken.size = 0
        self.taken.reserve(2 * size)
        count: i64 = 0
        place: i64
        for place in range(size):
            cell: i32 = self.ring.item(slot, place)
            self.taken.items[count] = cell
            count += self.trail[cell] & SEEN != 0
        self.taken.size = count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def expand_together(self) -> i32:
        """Expand the cells taken, and return the cheapest goal among them, or -1.

        The first pass has no branch to guess wrong, so its waits for memory overlap.
        """
        count: i64 = self.taken.size
        goal: i32 = -1
        place: i64
        for place in range(count):
            self.fetch_around(self.taken.items[min(place + 6, count - 1)])
            self.taken.items[count + place] = self.helpful_sides(self.taken.items[place])
        for place in range(count):
            cell: i32 = self.taken.items[place]
            is_goal: Flag = self.expand(cell, self.taken.items[count + place])
            if is_goal and (goal < 0 or self.spent[cell] < self.spent[goal]):
                goal = cell
        self.enqueue_improved()
        return goal

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def expand_in_order(self) -> i32:
        """Expand the cells taken and all that join their bucket, up to a goal. Return it, or -1."""
        while self.taken.size:
            cell: i32 = self.taken.pop()
            self.fetch_around(cell)
            self.heap.push(self.spent[cell] + self.estimate(cell), cell)
        while self.heap.size:
            poll_after(self.work, 16)
            self.work += 16
            cell = self.heap.pop()
            if self.trail[cell] & SEEN and self.expand(cell, self.helpful_sides(cell)):
                return cell
            self.enqueue_improved()
        return -1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def fetch_around(self, cell: i64) -> Done:
        """Ask for the memory of a cell's row and of those beside it: waiting is the main cost."""
        cols: i64 = self.lattice.cols
        width: i64 = 8 if len(self.steps.fractional) else 1
        prefetch(self.spent_bytes, 8 * cell, 8 * cols)
        prefetch(self.spent_bytes, 8 * cell, 8)
        prefetch(self.cost_bytes, width * cell, width * cols)
        prefetch(self.cost_bytes, width * cell, width)
        prefetch(self.trail, cell, cols)
        prefetch(self.cells, cell, 0)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def helpful_sides(self, cell: i64) -> i32:
        """Return the sides to try from a cell. Among squares, leave out those that cannot help."""
        sides: i32 = self.steps.entrances(cell) if self.backward else self.steps.exits(cell)
        cols: i64 = self.lattice.cols
        if self.backward or not (self.lattice.uniform and cols < cell < len(self.cells) - cols - 1):
            return sides  # `expand` tests them one by one.
        spent: f64 = self.spent[cell]
        helpful: i32 = (
            self.helps(spent, self.steps.straight, cell - cols)
            | self.helps(spent, self.steps.straight, cell + 1) << 1
            | self.helps(spent, self.steps.straight, cell + cols) << 2
            | self.helps(spent, self.steps.straight, cell - 1) << 3
        )
        if self.steps.diagonal:
            helpful |= (
                self.helps(spent, self.steps.slant, cell - cols + 1) << 4
                | self.helps(spent, self.steps.slant, cell + cols + 1) << 5
                | self.helps(spent, self.steps.slant, cell + cols - 1) << 6
                | self.helps(spent, self.steps.slant, cell - cols - 1) << 7
            )
        return sides & helpful

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def helps(self, spent: f64, length: f64, beyond: i64) -> i32:
        return spent + length * self.steps.of_cell(beyond) < self.spent[beyond]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def expand(self, cell: i32, sides: i32) -> Flag:
        """Step from a cell by these sides, and say whether it is a goal."""
        mark: i32 = self.trail[cell]
        self.trail[cell] = mark & ~SEEN
        if self.recorder.on and mark & SEEN:
            parent: i32 = cell if cell == self.start else self.parent(cell)
            self.recorder.note(EVENT_REMOVE, cell, parent)
        pattern: i64 = self.lattice.pattern_at(cell)
        spent: f64 = self.spent[cell]
        while sides:
            side: i32 = lowest_bit(sides)
            sides &= sides - 1
            beyond: i32 = cell + self.lattice.steps[pattern + side]
            cost: f64 = spent + self.steps.of_step(side, cell if self.backward else beyond)
            if cost < self.spent[beyond]:
                self.spent[beyond] = cost
                self.trail[beyond] = (
                    self.trail[beyond] & GOAL | SEEN | self.lattice.backs[pattern + side]
                )
                self.recorder.note(EVENT_ADD, beyond, cell)
                self.improved.append(beyond)
        return mark & GOAL != 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def enqueue_improved(self) -> Done:
        place: i64
        for place in range(self.improved.size):
            cell: i32 = self.improved.items[place]
            key: f64 = self.spent[cell] + self.estimate(cell)
            bucket: i64 = int(key * self.per_width)
            if self.sorts and bucket <= self.bucket:
                self.heap.push(key, cell)
            else:
                self.ring.put(max(bucket, self.bucket + 1), cell)
                self.in_ring += 1
        self.improved.size = 0


@cython.final
@cython.cclass
class SquareCheapestFirst(Search):
    """`CheapestFirst` for the commonest job: four sides, whole costs and one goal. It is used once.

    All steps into a cell cost the same, so the first is the best, and no costs need be kept. The
    rest is `SquareBreadthFirst`, with a bucket for each cost in place of its queue.
    """

    costs: ReadBytes
    goal: i32
    ring: BucketRing

    def __init__(self, steps: StepCosts, order: ReadBytes, goal: i32) -> None:
        Search.__init__(self, steps.lattice, steps.cells, order)
        self.costs = steps.whole
        self.goal = goal
        self.ring = BucketRing(int(steps.most) + 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def explore(self) -> i32:
        mark_entrances(self.cells, self.trail, self.lattice.cols)
        self.trail[self.start] = SEEN
        self.ring.put(0, self.start)
        self.recorder.note(EVENT_ADD, self.start, self.start)
        waiting: i64 = 1
        spent: i64 = 0
        work: i64 = 0
        while waiting and not self.trail[self.goal] & SEEN:
            slot: i64 = spent & self.ring.mask
            size: i64 = self.ring.sizes[slot]
            poll_after(work, size + 1)
            work += size + 1
            if size:
                first: i64 = slot * self.ring.room
                found: i64 = _expand_squares(
                    self.trail, self.queue, self.lattice, self.order, self.ring.items, first, size
                )
                self.ring.put_all(self.queue, found, spent, self.costs)
                if self.recorder.on:
                    self.note_bucket(slot, found)
                self.ring.sizes[slot] = 0
                waiting += found - size
            spent += 1
        return self.goal if self.trail[self.goal] & SEEN else -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def note_bucket(self, slot: i64, found: i64) -> Done:
        place: i64
        for place in range(self.ring.sizes[slot]):
            cell: i32 = self.ring.item(slot, place)
            self.recorder.note(
                EVENT_REMOVE, cell, cell if cell == self.start else self.parent(cell)
            )
        for place in range(found):
            self.recorder.note(EVENT_ADD, self.queue[place], self.parent(self.queue[place]))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _expand_squares(
    trail: Bytes, found: Ints, lattice: Lattice, order: ReadBytes, cells: Ints, at: i64, size: i64
) -> i64:
    """Put the new neighbours of so many cells from `at` in `found`, and return their number."""
    first: i32 = order[0]
    second: i32 = order[1]
    third: i32 = order[2]
    fourth: i32 = order[3]
    first_step: i64 = lattice.steps[first]
    second_step: i64 = lattice.steps[second]
    third_step: i64 = lattice.steps[third]
    fourth_step: i64 = lattice.steps[fourth]
    count: i64 = 0
    place: i64
    for place in range(at, at + size):
        cell: i64 = cells[place]
        count += try_step(trail, found, count, cell + first_step, first)
        count += try_step(trail, found, count, cell + second_step, second)
        count += try_step(trail, found, count, cell + third_step, third)
        count += try_step(trail, found, count, cell + fourth_step, fourth)
    return count
