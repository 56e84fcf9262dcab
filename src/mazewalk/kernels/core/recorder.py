"""A log of what a generator or a search does, step by step."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.prelude import Done, Flag, Ints, i32, i64

from mazewalk.kernels.core.buffers import zeros


@cython.final
@cython.cclass
class Recorder:
    """Keeps the first `capacity` events, three numbers each, and counts them all."""

    on: Flag
    capacity: i64
    count: i64
    events: Ints

    def __init__(self, capacity: i64 = 0) -> None:
        self.on = capacity > 0
        self.capacity = capacity
        self.count = 0
        self.events = zeros(3 * capacity, "i")

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def note(self, event: i32, cell: i32, other: i32) -> Done:
        if self.on:
            if self.count < self.capacity:
                self.events[3 * self.count] = event
                self.events[3 * self.count + 1] = cell
                self.events[3 * self.count + 2] = other
            self.count += 1

    def overflowed(self) -> bool:
        return self.count > self.capacity

    def numbers(self) -> list[int]:
        return memoryview(self.events)[: 3 * min(self.count, self.capacity)].tolist()
