"""The cost of entering each cell."""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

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


def checked_costs(table: "NDArray[Any]", solid: "NDArray[np.bool_]") -> Costs:
    """Make costs from a user's numbers. Those of solid cells count for nothing."""
    import numpy as np

    from mazewalk.model.arrays import refuse_any

    if table.dtype.kind == "f" and table.itemsize != 8:
        table = table.astype(np.float64)
    wrong = ~(table > 0) | (table == np.inf) if table.dtype.kind == "f" else table <= 0
    refuse_any(wrong & ~solid, table, "the cost of an open cell must be finite and above 0")
    values = np.where(solid, table.dtype.type(0), table) if solid.any() else table
    dearest = float(values.max())
    if dearest * values.size > _LARGEST_SUM:
        limit = f"{_LARGEST_SUM / values.size:.3g}"
        raise MazeError(f"a cost of {dearest:.3g} would overflow a sum; the most is {limit}")
    if dearest < 256 and ((whole := values.astype(np.uint8)) == values).all():
        return Costs(whole.tobytes(), "B")
    return Costs(values.astype(np.float64, copy=False).tobytes(), "d")
