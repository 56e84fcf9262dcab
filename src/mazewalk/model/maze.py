"""The one maze type."""

import warnings
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Kind, Layout
from mazewalk.model.steps import exits
from mazewalk.shapes.shape import Cell
from mazewalk.support.blocks import blocks
from mazewalk.support.checks import choose, shown, truth, whole_number
from mazewalk.support.errors import MazeError

if TYPE_CHECKING:
    import networkx
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from mazewalk.model.rooms import Room


class Maze:
    """An immutable maze of thin walls or of tiles, with a start and one or more goals.

    Get one from `generate`, `load`, or a method such as `Maze.from_tiles`. A cell is `(row, col)`,
    from zero, with row 0 on top. Mazes are equal when their cells, costs and end points are.

    >>> maze = Maze.from_tiles([[0, 0], [1, 0]])
    >>> maze.start, maze.goals, maze.neighbors((0, 1))
    ((0, 0), ((1, 1),), [(1, 1), (0, 0)])
    """

    __slots__ = ("_goals", "_layout", "_rooms", "_seed", "_start")

    def __init__(
        self,
        layout: Layout,
        start: Cell | None = None,
        goals: Iterable[Cell] | None = None,
        seed: int | None = None,
        rooms: bytes = b"",
    ) -> None:
        if not isinstance(layout, Layout):
            raise MazeError(
                "make a maze with Maze.from_tiles, Maze.from_passages, generate or load"
            )
        grid = layout.grid
        self._layout = layout
        self._start = grid.cell(0 if start is None else grid.index(start, "the start"))
        self._goals = (grid.cell(grid.count - 1),) if goals is None else checked_goals(grid, goals)
        self._seed = seed
        self._rooms = rooms  # Packed, as model/rooms.py describes.

    @classmethod
    def from_tiles(
        cls, tiles: "ArrayLike", *, start: Cell | None = None, goals: Iterable[Cell] | None = None
    ) -> "Maze":
        """Make a tile maze from rows or an array, in which non-zero is a wall.

        The end points are the top left and bottom right corners unless they are given.
        """
        from mazewalk.model.arrays import flag_bytes

        return cls(Layout.of_tiles(*flag_bytes(tiles, "tiles")), start, goals)

    @classmethod
    def from_passages(
        cls,
        passages: "ArrayLike",
        *,
        start: Cell | None = None,
        goals: Iterable[Cell] | None = None,
    ) -> "Maze":
        """Make a thin-walled maze from the sides by which one may leave: N=1, E=2, S=4, W=8.

        >>> Maze.from_passages([[2, 0]]).neighbors((0, 0))  # One way, to the east.
        [(0, 1)]
        """
        from mazewalk.model.arrays import passage_bytes

        rows, cols, cells = passage_bytes(passages)
        return cls(Layout.of_passages(Grid(rows, cols), cells), start, goals)

    @classmethod
    def from_costs(
        cls, costs: "ArrayLike", *, start: Cell | None = None, goals: Iterable[Cell] | None = None
    ) -> "Maze":
        """Make a tile maze from the cost of entering each tile. 0, below 0 and inf are walls.

        >>> Maze.from_costs([[1, 2.5], [0, 1]]).costs.tolist()
        [[1.0, 2.5], [inf, 1.0]]
        """
        return cls(Layout.of_costs(costs), start, goals)

    @property
    def rows(self) -> int:
        """The number of rows, or of rings."""
        return self._layout.grid.rows

    @property
    def cols(self) -> int:
        """The number of columns, or of cells in the outer ring."""
        return self._layout.grid.cols

    @property
    def floors(self) -> int:
        """The number of floors. With more than one, a cell is `(floor, row, col)`."""
        return self._layout.grid.floors

    @property
    def crossings(self) -> tuple[Cell, ...]:
        """The cells of a weave that have a tunnel beneath them, in reading order."""
        grid = self._layout.grid
        return tuple(map(grid.cell, grid.crossing_numbers()))

    @property
    def kind(self) -> Kind:
        """`"tiles"` where walls are whole cells, `"walls"` where they lie between cells."""
        return self._layout.kind

    @property
    def shape(self) -> str:
        """The name of its cells' shape, such as `"square"` or `"polar"`."""
        return self._layout.grid.shape

    @property
    def wrap(self) -> bool:
        """Whether passages may cross the rim and come back on the other side."""
        return self._layout.grid.wrap

    @property
    def start(self) -> Cell:
        """The cell at which a route begins."""
        return self._start

    @property
    def goals(self) -> tuple[Cell, ...]:
        """The cells at which a route may end, in reading order."""
        return self._goals

    @property
    def seed(self) -> int | None:
        """The seed that generated the maze, if it is known."""
        return self._seed

    @property
    def costs(self) -> "NDArray[np.float64] | None":
        """A new array of the cost of entering each cell, inf where solid; None without costs."""
        if self._layout.costs is None:
            return None
        import numpy as np

        stored = np.asarray(self._layout.costs.view())
        costs = np.empty(len(stored))
        for block in blocks(len(costs), costs.itemsize):
            costs[block] = np.where(stored[block] == 0, np.inf, stored[block])
        return costs.reshape(self._layout.grid.dimensions)

    @property
    def rooms(self) -> "tuple[Room, ...]":
        """The rooms of a dungeon, each with its doors. Other mazes have none."""
        from mazewalk.model.rooms import unpack_rooms

        return unpack_rooms(self._layout, self._rooms)

    def cells(self) -> Iterator[Cell]:
        """Yield the cells that are not solid, in reading order."""
        cell = self._layout.grid.cell
        return (cell(at) for at, byte in enumerate(self._layout.cells) if byte != SOLID)

    def neighbors(self, cell: Cell) -> list[Cell]:
        """Return the cells to which one may step from this one, clockwise."""
        grid = self._layout.grid
        return exits(self._layout, grid.cell(grid.index(cell)))

    def with_endpoints(
        self, start: Cell | None = None, goals: Iterable[Cell] | None = None
    ) -> "Maze":
        """Return the same maze with another start, other goals, or both."""
        start = self._start if start is None else start
        goals = self._goals if goals is None else goals
        return Maze(self._layout, start, goals, self._seed, self._rooms)

    def with_costs(self, costs: "ArrayLike | None") -> "Maze":
        """Return the same maze with a cost for entering each cell, or with None, without costs.

        The walls stay as they are, so each open cell needs a finite cost above 0.

        >>> Maze.from_tiles([[0, 1, 0]]).with_costs([[2, 0, 0.5]]).costs.tolist()
        [[2.0, inf, 0.5]]
        """
        layout = self._layout.with_costs(costs)
        return Maze(layout, self._start, self._goals, self._seed, self._rooms)

    def as_tiles(self, border: bool = True, *, corridor_width: int = 1) -> "Maze":
        """Return the maze with its walls as tiles: cell (r, c) becomes (2r + 1, 2c + 1).

        Without the border it becomes (2r, 2c). `corridor_width` makes each cell so many tiles wide,
        while walls stay one thick. A tile maze is returned as it is.

        >>> Maze.from_passages([[2, 8]]).as_tiles(corridor_width=3)
        <Maze: 5x9 tiles, from (2, 2) to (2, 6)>
        """
        width = whole_number(corridor_width, "corridor_width", least=1)
        if self.kind == "tiles":
            if width > 1:
                raise MazeError("this maze is tiles already, so its corridors cannot be widened")
            return self
        from mazewalk.model.conversion import walls_to_tiles

        ends = [self._start, *self._goals]
        layout, ends = walls_to_tiles(self._layout, ends, truth(border, "border"), width)
        return Maze(layout, ends[0], ends[1:], self._seed)

    def as_walls(self) -> "Maze":
        """Undo `as_tiles`, with or without a border. Tiles that form no such lattice raise."""
        if self.kind == "walls":
            return self
        from mazewalk.model.conversion import tiles_to_walls

        layout, ends = tiles_to_walls(self._layout, [self._start, *self._goals])
        return Maze(layout, ends[0], ends[1:], self._seed)

    def to_numpy(self, form: str = "passages") -> "NDArray[np.uint8]":
        """Return a new array: `"passages"` (bit k is side k) or `"tiles"` (1 is a wall).

        It holds no end points, costs or crossings. A weave gives a warning, as its tunnels would
        be taken for one-way passages.

        >>> Maze.from_passages([[2, 8]]).to_numpy("tiles").tolist()
        [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]]
        """
        from mazewalk.model.arrays import as_array

        if choose(form, ("passages", "tiles"), "form") == "passages":
            if self._layout.grid.crossings:
                note = "the array does not show which cells have a tunnel beneath; see `crossings`"
                warnings.warn(note, stacklevel=2)
            return as_array(self._layout.grid, self._layout.passages()).copy()
        tiles = self.with_costs(None).as_tiles()._layout
        return as_array(tiles.grid, tiles.solids()).copy()

    def to_networkx(self) -> "networkx.Graph[Cell]":
        """Return the cells and passages as a `Graph`, or a `DiGraph` if any passage is one-way.

        With costs, each node has its own as the attribute `cost`.
        """
        try:
            import networkx
        except ImportError:
            raise MazeError("to_networkx needs NetworkX: pip install networkx") from None

        graph: networkx.Graph[Cell]
        graph = networkx.DiGraph() if self._layout.has_one_way() else networkx.Graph()
        graph.add_nodes_from(self.cells())
        if (costs := self.costs) is not None:
            networkx.set_node_attributes(graph, {at: float(costs[at]) for at in graph}, "cost")
        graph.add_edges_from((cell, to) for cell in self.cells() for to in self.neighbors(cell))
        return graph

    def _repr_svg_(self) -> str | None:
        from mazewalk.drawing.notebook import notebook_svg

        return notebook_svg(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[Layout, Cell, tuple[Cell, ...]]:
        return self._layout, self._start, self._goals

    def __reduce__(self) -> tuple[Any, ...]:
        return Maze, (*self._key(), self._seed, self._rooms)

    def __repr__(self) -> str:
        seed = "" if self._seed is None else f", seed {self._seed}"
        goals = self._goals[0] if len(self._goals) == 1 else f"{len(self._goals)} goals"
        return f"<Maze: {describe(self)}, from {self._start} to {goals}{seed}>"


def checked_goals(grid: Grid, goals: Any) -> tuple[Cell, ...]:
    """Return a user's goals, one cell or several, each once and in reading order."""
    try:
        listed = list(goals)
    except TypeError:
        raise MazeError(f"goals must be a list of (row, col) cells, not {shown(goals)}") from None
    if not listed:
        raise MazeError("a maze needs at least one goal")
    if not hasattr(listed[0], "__len__"):  # These are the parts of one cell.
        listed = [tuple(listed) if isinstance(goals, Iterator) else goals]
    return tuple(map(grid.cell, sorted({grid.index(goal, "the goal") for goal in listed})))


def layout_of(maze: Maze) -> Layout:
    """Give the rest of the package the bytes that `Maze` keeps from its users."""
    if not isinstance(maze, Maze):
        hint = "make one with load, generate, Maze.from_tiles or Maze.from_passages"
        raise MazeError(f"expected a Maze, not {type(maze).__name__}; {hint}")
    return maze._layout


def unchecked_maze(
    layout: Layout, start: Cell, goals: tuple[Cell, ...], seed: int | None, rooms: bytes = b""
) -> Maze:
    """Make a maze quickly, from end points that are on the grid, with goals as `checked_goals`."""
    maze = object.__new__(Maze)
    maze._layout, maze._start, maze._goals = layout, start, goals
    maze._seed, maze._rooms = seed, rooms
    return maze


def with_layout(maze: Maze, layout: Layout, seed: int | None) -> Maze:
    """Put a maze's end points in another layout of the same size, without checking them again."""
    return unchecked_maze(layout, maze._start, maze._goals, seed)


def packed_rooms(maze: Maze) -> bytes:
    """Return the rooms in the form that the constructor takes."""
    return maze._rooms


def describe(maze: Maze) -> str:
    """Say what a maze is in a few words, such as `5x8 hex cells`."""
    return layout_of(maze).grid.tiling.describe("tiles" if maze.kind == "tiles" else "cells")


def describe_ends(maze: Maze) -> str:
    """Spell the end points as the label in our PNG files has them: `from 0,0 to 4,7 2,2`."""
    start, *goals = (f"{row},{col}" for row, col in (maze.start, *maze.goals))
    return f"from {start} to {' '.join(goals)}"
