"""Measures of a route: the sides that it takes, its turns and its choices."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import Bytes, Ints, ReadBytes, ReadInts, f64, i32, i64, poll
    from mazewalk.kernels.core.sides import count_sides


def sides_taken(lattice: Lattice, route: ReadInts, sides: Bytes) -> None:
    """Write the side of each step. On a square grid, 4 to 7 are the diagonals."""
    step: i32
    side: i32
    with cython.nogil:
        for step in range(len(route) - 1):
            poll(step)
            cell: i32 = route[step]
            beyond: i32 = route[step + 1]
            if lattice.uniform:
                down: i32 = (beyond > cell + 1) - (beyond < cell - 1)
                if lattice.cols <= 2:  # Then different sides have the same offset.
                    down = beyond // lattice.cols - cell // lattice.cols
                sides[step] = _square_side(down, beyond - cell - down * lattice.cols)
                continue
            for side in range(lattice.sides):
                if lattice.neighbour(cell, side) == beyond:
                    sides[step] = side


@cython.cfunc
@cython.inline
@cython.nogil
def _square_side(down: i32, right: i32) -> i32:
    """Return the side, N E S W NE SE SW NW from 0, of a step by these rows and columns."""
    if right == 0:
        return 1 + down
    if down == 0:
        return 2 - right
    return 4 + (down > 0) if right > 0 else 7 - (down > 0)


def count_turns(lattice: Lattice, route: ReadInts, sides: ReadBytes) -> int:
    """Count the cells that a route does not cross straight on. `sides` are those that it takes."""
    turns: i32 = 0
    step: i32
    for step in range(1, len(sides)):
        poll(step)
        entry: i32 = lattice.back(route[step - 1], sides[step - 1])
        turns += not lattice.straight_on(route[step], entry) >> sides[step] & 1
    return turns


def count_decisions(lattice: Lattice, cells: ReadBytes, route: ReadInts) -> int:
    """Count the cells before the goal that offer more than one way on, turning back aside."""
    decisions: i32 = 0
    step: i32
    side: i32
    with cython.nogil:
        for step in range(len(route) - 1):
            poll(step)
            sides: i32 = cells[route[step]]
            for side in range(lattice.sides if step else 0):
                sides &= ~((lattice.neighbour(route[step], side) == route[step - 1]) << side)
            decisions += count_sides(sides) > 1
    return decisions


def cells_before(lattice: Lattice, cells: ReadBytes, distances: ReadInts, cell: i32) -> list[int]:
    """List the cells from which a shortest route steps into this one."""
    found = []
    side: i32
    for side in range(lattice.sides):
        beyond: i32 = lattice.neighbour(cell, side)
        # Past the rim is some other cell or none, and no passage of it leads here.
        if not 0 <= beyond < lattice.count or distances[beyond] != distances[cell] - 1:
            continue
        if cells[beyond] >> lattice.back(cell, side) & 1:
            found.append(beyond)
    return found


def write_addresses(numbers: ReadInts, rows: i32, cols: i32, parts: i32, cells: Ints) -> None:
    """Write each cell number as its row and column, after its floor if there are three parts."""
    per_col: f64 = 1.0 / cols
    place: i64
    for place in range(len(numbers)):
        poll(place)
        number: i32 = numbers[place]
        row: i32 = int((number + 0.5) * per_col)  # Exact, and quicker than a division.
        cells[parts * (place + 1) - 1] = number - row * cols
        if parts == 3:
            cells[3 * place] = row // rows
            row %= rows
        cells[parts * (place + 1) - 2] = row
