"""Subgoal graphs (Uras, Koenig and Hernández, 2013), for tiles that all cost the same.

A cheapest route is like a taut string: it bends only round the corners of walls. The subgoals are
the tiles diagonally off such corners. An arc joins two of them if the whole parallelogram of
cheapest routes between them is open and holds no other subgoal.
"""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import SIDES
    from mazewalk.kernels.core.prelude import Flag, ReadBytes, f64, i32, i64, poll, poll_after
    from mazewalk.kernels.routing.graph import ArcGraph
    from mazewalk.kernels.searching.bitboard import Bitboard
    from mazewalk.kernels.searching.containers import IntList
    from mazewalk.kernels.searching.step_costs import DIAGONAL_UNIT, STRAIGHT_UNIT


@cython.final
@cython.cclass
class Subgoals:
    """The subgoals of a tile maze: as a list, and as the stops of a bitboard."""

    board: Bitboard
    tiles: IntList
    diagonal: Flag
    straight: f64
    slant: f64

    def __init__(self, rows: i32, cols: i32, cells: ReadBytes, diagonal: Flag) -> None:
        self.board = Bitboard(rows, cols, cells)
        self.tiles = IntList()
        self.diagonal = diagonal
        self.straight = STRAIGHT_UNIT if diagonal else 1
        self.slant = DIAGONAL_UNIT if diagonal else 2
        cell: i32
        with cython.nogil:
            for cell in range(rows * cols):
                poll(cell)
                if self.is_off_corner(cell):
                    self.tiles.append(cell)
                    self.board.flip_stops(cell, 15)

    def __len__(self) -> int:
        return self.tiles.size

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_off_corner(self, cell: i32) -> Flag:
        sides: i32 = self.board.cells[cell] & SIDES
        east: i32 = self.board.cells[cell + (sides >> 1 & 1)]
        west: i32 = self.board.cells[cell - (sides >> 3 & 1)]
        return sides & ~(east & west) & 0b0101 != 0

    def graph(self, arcs: i32) -> ArcGraph:
        """Make the graph, with room for so many arcs."""
        count: i32 = self.tiles.size
        graph: ArcGraph = ArcGraph(self.tiles.items, count, len(self.board.cells), True, arcs)
        found: IntList = IntList()
        work: i64 = 0
        node: i32
        with cython.nogil:
            for node in range(count):
                cell: i32 = graph.cell_of[node]
                scans: i64 = self.find_in_sight(cell, found)
                poll_after(work, 8 * scans)
                work += 8 * scans
                graph.make_room(node, found.size + 2)
                while found.size:
                    other: i32 = found.pop()
                    graph.append(node, graph.node_of[other], self.distance(cell, other), -1)
        return graph

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def distance(self, cell: i32, other: i32) -> f64:
        """Return the cost between two tiles on open ground."""
        rows: i32 = abs(cell // self.board.cols - other // self.board.cols)
        cols: i32 = abs(cell % self.board.cols - other % self.board.cols)
        return abs(rows - cols) * self.straight + min(rows, cols) * self.slant

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def find_in_sight(self, origin: i32, found: IntList) -> i32:
        """Append the subgoals to which an open tile would have arcs. Return the scans made."""
        scans: i32 = 8
        cols: i32 = self.board.cols
        corner: i32
        for corner in range(4):
            across: i32 = corner | 1
            down: i32 = (corner + 1) & 2
            cell: i32 = origin
            row: i32 = cell // cols
            col: i32 = cell % cols
            # Each straight line from the origin borders two corners, and counts for one of them.
            width: i32 = abs(self.board.scan(row, col, across)) - 1
            height: i32 = abs(self.board.scan(row, col, down)) - 1
            self.look(row, col, corner, max(width, height) + 1, found)
            while self.board.diagonal_is_free(cell, across, down):
                row += down - 1
                col += 2 - across
                cell = row * cols + col
                if self.is_off_corner(cell):
                    found.append(cell)
                    break
                width = self.look(row, col, across, width, found)
                height = self.look(row, col, down, height, found)
                scans += 2
        return scans

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def look(self, row: i32, col: i32, side: i32, most: i32, found: IntList) -> i32:
        """Append the next subgoal on a side, if it is at most so far. Return the clear steps."""
        steps: i32 = self.board.scan(row, col, side)
        if 0 < steps <= most:
            found.append(row * self.board.cols + col + steps * self.board.offset(side))
        return min(most, abs(steps) - 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def line_is_free(self, cell: i32, end: i32) -> Flag:
        """Say whether the line that `Bitboard.lay_line` would lay is open."""
        rows: i32 = end // self.board.cols - cell // self.board.cols
        cols: i32 = end % self.board.cols - cell % self.board.cols
        across: i32 = 1 if cols > 0 else 3
        down: i32 = 2 if rows > 0 else 0
        for _ in range(min(abs(rows), abs(cols))):
            if not self.board.diagonal_is_free(cell, across, down):
                return False
            cell += self.board.offset(across) + self.board.offset(down)
        side: i32 = down if abs(rows) > abs(cols) else across
        while cell != end and self.board.cells[cell] >> side & 1:
            cell += self.board.offset(side)
        return cell == end
