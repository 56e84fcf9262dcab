"""The cost of entering each cell."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Costs:
    """One value a cell: a byte (`code` "B") if all are whole and below 256, else a double ("d").

    An open cell's cost is finite and above 0, and a solid cell's is 0. Equal costs therefore have
    equal bytes.
    """

    values: bytes = field(repr=False)
    code: Literal["B", "d"]

    def view(self) -> "memoryview[int] | memoryview[float]":
        """Return the costs by cell number."""
        whole = memoryview(self.values)
        return whole if self.code == "B" else whole.cast("d")
