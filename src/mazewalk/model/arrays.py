"""Users' arrays, of any type and stride, as flat bytes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazewalk.model.grid import Grid
from mazewalk.support.errors import MazeError


def number_table(values: Any, what: str, dimensions: int = 2) -> NDArray[Any]:
    """Return a user's rows of numbers as an array, none of which is NaN."""
    try:
        table = np.asarray(list(values) if isinstance(values, Iterator) else values)
    except ValueError:
        raise MazeError(f"the rows of {what} must all have the same length") from None
    if table.ndim == 0:
        raise MazeError(f"{what} must be a list of rows or an array, not {type(values).__name__}")
    if table.ndim != dimensions:
        rows = "rows" if dimensions == 2 else "floors of rows"
        expected = f"{rows} of numbers ({dimensions} dimensions)"
        raise MazeError(f"{what} must be {expected}, not {table.ndim}")
    Grid(*table.shape[-2:])  # It refuses a size that no maze can have.
    if table.dtype.kind not in "biuf":
        raise MazeError(f"{what} must hold numbers, not values of type {table.dtype}")
    if table.dtype.kind == "f":
        refuse_any(np.isnan(table), table, f"{what} must hold numbers")
    return table


def cost_table(costs: Any, dimensions: int = 2) -> NDArray[Any]:
    """Do as `number_table`, with floats as doubles."""
    # NumPy would use the numbers under a mask, which in a survey are often -9999 or 1e20.
    if hasattr(costs, "filled") and np.ma.is_masked(costs):
        raise MazeError("some costs are masked; give costs.filled(0) to make those cells walls")
    table = number_table(costs, "costs", dimensions)
    with np.errstate(over="ignore"):
        return table.astype(np.float64, copy=False) if table.dtype.kind == "f" else table


def refuse_any(wrong: NDArray[Any], table: NDArray[Any], rule: str) -> None:
    """Raise an error that names the first cell which breaks a rule, if one does."""
    if wrong.any():
        cell = tuple(map(int, np.unravel_index(wrong.argmax(), table.shape)))
        raise MazeError(f"{rule}, but cell {cell} is {table[cell]}")


def _flat(table: NDArray[Any]) -> tuple[int, int, memoryview]:
    rows, cols = table.shape
    return rows, cols, np.ascontiguousarray(table).view(np.uint8).reshape(-1).data


def flag_bytes(values: Any, what: str) -> tuple[int, int, memoryview]:
    """Return the rows, the columns, and a byte for each value that is 0 just where it is."""
    table = number_table(values, what)
    return _flat(table if table.itemsize == 1 else table != 0)


def passage_bytes(values: Any) -> tuple[int, int, memoryview]:
    """Return the rows, the columns, and a byte for each value from 0 to 15."""
    table = number_table(values, "passages")
    wrong = (table < 0) | (table > 15)
    if table.dtype.kind == "f":
        wrong |= table != np.floor(table)
    refuse_any(wrong, table, "passages must be sums of N=1, E=2, S=4 and W=8")
    return _flat(table.astype(np.uint8, copy=False))


def as_array(grid: Grid, cells: bytes) -> NDArray[np.uint8]:
    """Return one byte a cell as a read-only array of rows, or of floors of rows."""
    return np.frombuffer(cells, np.uint8).reshape(grid.dimensions)


def numbers_of(grid: Grid, cells: NDArray[Any], what: str) -> NDArray[np.intp]:
    """Return the numbers of cells that are given as n x 2 or n x 3. One off the grid raises."""
    parts = cells.astype(np.intp).T
    inside = ((parts >= 0) & (parts < np.array(grid.dimensions)[:, None])).all(axis=0)
    if grid.row_length(0) < grid.cols:  # Rings are shorter towards the centre.
        lengths = np.array([grid.row_length(row) for row in range(grid.rows)])
        inside &= parts[-1] < lengths.take(parts[-2], mode="clip")
    if not inside.all():
        grid.index(cells[inside.argmin()], what)  # It raises the usual error.
    numbers: NDArray[np.intp] = np.ravel_multi_index(tuple(parts), grid.dimensions)
    return numbers
