"""Sets of sides, held as six bits."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.prelude import ReadBytes, i32


def _members(sides: int) -> bytes:
    """Make a set's row of the table: 63 bytes that cycle through its sides, then their count."""
    members = [side for side in range(6) if sides >> side & 1]
    return (bytes(members or [0]) * 63)[:63] + bytes([len(members)])


_MEMBERS = cython.declare(ReadBytes, b"".join(map(_members, range(64))))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def count_sides(sides: i32) -> i32:
    return _MEMBERS[sides * 64 + 63]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def nth_side(sides: i32, rank: i32) -> i32:
    """Return a member, counting round the set from its lowest; `rank` is below 63."""
    return _MEMBERS[sides * 64 + rank]
