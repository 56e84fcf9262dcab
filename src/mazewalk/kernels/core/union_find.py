"""Disjoint sets of cells. Each cell points towards its set's root, which points at itself."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.prelude import Flag, Ints, i32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def root_of_set(sets: Ints, cell: i32) -> i32:
    """Find the root of a cell's set, halving the path to it."""
    while sets[cell] != cell:
        sets[cell] = sets[sets[cell]]
        cell = sets[cell]
    return cell


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def unite_sets(sets: Ints, one: i32, other: i32) -> Flag:
    """Join the sets of two cells, and say whether they were apart."""
    one = root_of_set(sets, one)
    other = root_of_set(sets, other)
    sets[max(one, other)] = min(one, other)
    return one != other
