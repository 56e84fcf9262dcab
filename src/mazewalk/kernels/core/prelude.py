"""The kernels' types as Python sees them. prelude.pxi gives the same names to C."""

from typing import TypeAlias

u8: TypeAlias = int
i32: TypeAlias = int
u32: TypeAlias = int
i64: TypeAlias = int
u64: TypeAlias = int
f64: TypeAlias = float
Flag: TypeAlias = bool
# The return type of a function with no result. In C it is an int, so that a function that runs
# without the GIL can report an exception by returning -1.
Done: TypeAlias = None
# The return type of a function with no result whose loops should use AVX2, where there is one.
Vectorised: TypeAlias = None

ReadBytes: TypeAlias = bytes | bytearray | memoryview
Bytes: TypeAlias = bytearray | memoryview
ReadShorts: TypeAlias = memoryview
Shorts: TypeAlias = memoryview
ReadInts: TypeAlias = memoryview
Ints: TypeAlias = memoryview
UInts: TypeAlias = memoryview
Longs: TypeAlias = memoryview
ULongs: TypeAlias = memoryview
Doubles: TypeAlias = "memoryview[float]"
ReadDoubles: TypeAlias = "memoryview[float]"

INFINITY = float("inf")


def poll(progress: i64) -> Done:
    """Let Ctrl-C through about once in a million values of `progress`. Python always does.

    It has to count up or down by one: cell numbers met in another order can miss every such value.
    """


def poll_after(progress: i64, advance: i64) -> Done:
    """Do as `poll` where `progress` grows by `advance` at a time, such as by a row."""


def lowest_bit(word: u64) -> i32:
    """Return the place of the lowest bit that is set, in a word that is not 0."""
    return (word & -word).bit_length() - 1


def highest_bit(word: u64) -> i32:
    """Return the place of the highest bit that is set, in a word that is not 0."""
    return word.bit_length() - 1


def prefetch(buffer: ReadBytes, place: i64, reach: i64) -> None:
    """Hint that the bytes so far before and after a place, if there are any, are needed soon."""


def fill(buffer: Bytes, value: i32) -> Done:
    """Set every byte of the buffer."""
    buffer[:] = bytes([value]) * len(buffer)


def copy(source: ReadBytes, target: Bytes) -> Done:
    """Overwrite `target` with a buffer of the same length."""
    target[:] = source
