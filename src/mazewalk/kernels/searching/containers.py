"""Containers that grow as a search needs: a list, a heap and a ring of buckets."""

from typing import Any

import cython

if not cython.compiled:
    from mazewalk.kernels.core.prelude import Done, Doubles, Ints, ReadBytes, f64, i32, i64

from mazewalk.kernels.core.buffers import doubles, zeros


def enlarged(old: Any, larger: Any) -> Any:
    """Copy a buffer to the front of a larger one of the same type, and return that."""
    larger[: len(old)] = memoryview(old)
    return larger


@cython.final
@cython.cclass
class IntList:
    """A list of 32-bit integers."""

    items: Ints
    size: i64

    def __init__(self) -> None:
        self.items = zeros(256, "i")
        self.size = 0

    def packed(self) -> bytes:
        return bytes(memoryview(self.items)[: self.size])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def reserve(self, more: i64) -> Done:
        if self.size + more > len(self.items):
            with cython.gil:
                self.grow(more)

    def grow(self, more: i64) -> None:
        self.items = enlarged(self.items, zeros(2 * (self.size + more), "i"))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def append(self, item: i32) -> Done:
        self.reserve(1)
        self.items[self.size] = item
        self.size += 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def pop(self) -> i32:
        self.size -= 1
        return self.items[self.size]


@cython.final
@cython.cclass
class CostHeap:
    """A binary heap of integers, each with a floating-point key. The least is at place 1."""

    keys: Doubles
    items: Ints
    size: i64

    def __init__(self) -> None:
        self.keys = doubles(256)
        self.items = zeros(256, "i")
        self.size = 0
        self.keys[0] = -float("inf")  # Nothing rises past the top, so `rise` needs no test for it.

    def grow(self) -> None:
        self.keys = enlarged(self.keys, doubles(2 * self.size))
        self.items = enlarged(self.items, zeros(2 * self.size, "i"))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def push(self, key: f64, item: i32) -> Done:
        self.size += 1
        if self.size == len(self.keys):
            with cython.gil:
                self.grow()
        self.rise(self.size, key, item)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def rise(self, place: i64, key: f64, item: i32) -> Done:
        while self.keys[place >> 1] > key:
            self.keys[place] = self.keys[place >> 1]
            self.items[place] = self.items[place >> 1]
            place >>= 1
        self.keys[place] = key
        self.items[place] = item

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def pop(self) -> i32:
        """Take out the least item.

        The gap sinks to the bottom and the last item rises from there. That item belongs near the
        bottom anyway, and sinking a gap needs no branch that the processor could guess wrong.
        """
        least: i32 = self.items[1]
        last: i64 = self.size
        self.size -= 1
        gap: i64 = 1
        while 2 * gap < last:
            child: i64 = 2 * gap + (self.keys[2 * gap + 1] < self.keys[2 * gap])
            self.keys[gap] = self.keys[child]
            self.items[gap] = self.items[child]
            gap = child
        self.rise(gap, self.keys[last], self.items[last])
        return least


@cython.final
@cython.cclass
class BucketRing:
    """Lists of integers, numbered without end, of which so many in a row can be in use at once.

    Bucket b is `sizes[b & mask]` items from `(b & mask) * room`.
    """

    items: Ints
    sizes: Ints
    mask: i64
    room: i64

    def __init__(self, at_once: int) -> None:
        count = 1 << (at_once - 1).bit_length()
        self.mask = count - 1
        self.room = 48  # No power of two, or all buckets would share a few lines of the cache.
        self.sizes = zeros(count, "i")
        self.items = zeros(count * self.room, "i")

    def grow(self) -> None:
        old, room = memoryview(self.items), 2 * self.room + 16
        items = zeros(len(self.sizes) * room, "i")
        for slot, size in enumerate(memoryview(self.sizes)):
            items[slot * room :][:size] = old[slot * self.room :][:size]
        self.items, self.room = items, room

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def put(self, bucket: i64, item: i32) -> Done:
        slot: i64 = bucket & self.mask
        size: i32 = self.sizes[slot]
        if size == self.room:
            with cython.gil:
                self.grow()
        self.items[slot * self.room + size] = item
        self.sizes[slot] = size + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def put_all(self, cells: Ints, count: i64, bucket: i64, costs: ReadBytes) -> Done:
        """Put each of so many cells in the bucket that lies its cost after `bucket`."""
        place: i64 = 0
        while place < count:
            mask: i64 = self.mask
            room: i64 = self.room
            while place < count:
                cell: i32 = cells[place]
                slot: i64 = (bucket + costs[cell]) & mask
                size: i32 = self.sizes[slot]
                if size == room:
                    break
                self.sizes[slot] = size + 1
                self.items[slot * room + size] = cell
                place += 1
            if place < count:
                with cython.gil:
                    self.grow()

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def item(self, slot: i64, place: i64) -> i32:
        return self.items[slot * self.room + place]
