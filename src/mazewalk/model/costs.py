"""The cost of entering each cell."""

import math
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from mazewalk.support.blocks import blocks, joined
from mazewalk.support.errors import MazeError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_LARGEST_SUM = 1e300  # Doubles end at 1.8e308, which leaves room for diagonals and estimates.


class Costs(NamedTuple):
    """One value a cell: a byte (`code` "B") if all are whole and below 256, else a double ("d").

    An open cell's cost is finite and above 0, and a solid cell's is 0. Equal costs therefore have
    equal bytes.
    """

    values: bytes
    code: Literal["B", "d"]

    def view(self) -> "memoryview[int] | memoryview[float]":
        """Return the costs by cell number."""
        whole = memoryview(self.values)
        return whole if self.code == "B" else whole.cast("d")


def is_wall(table: "NDArray[Any]") -> "NDArray[np.bool_]":
    """Mark the numbers that are no cost of an open cell: 0, below 0 and inf."""
    return (table <= 0) | (table == math.inf) if table.dtype.kind == "f" else table <= 0


def checked_costs(table: "NDArray[Any]", solid: "NDArray[np.bool_]") -> Costs:
    """Make costs from a `cost_table`. Those of solid cells count for nothing."""
    import numpy as np

    from mazewalk.model.arrays import refuse_any

    refuse_any(
        is_wall(table) & ~solid, table, "the cost of an open cell must be finite and above 0"
    )
    values = np.where(solid, table.dtype.type(0), table) if solid.any() else table
    dearest = float(values.max())
    if dearest * values.size > _LARGEST_SUM:
        limit = f"{_LARGEST_SUM / values.size:.3g}"
        raise MazeError(f"a cost of {dearest:.3g} would overflow a sum; the most is {limit}")
    if dearest < 256 and ((whole := values.astype(np.uint8)) == values).all():
        return Costs(whole.tobytes(), "B")
    runs = (values[rows] for rows in blocks(len(values), 8 * values[0].size))
    return Costs(joined(np.ascontiguousarray(run, np.float64).data for run in runs), "d")
