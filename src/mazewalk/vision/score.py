"""The one measure by which readings of a picture are compared."""

from typing import NamedTuple

_POOR = 0.55  # A reading that scores less is refused. Real mazes seldom score under 0.8.
CLOSE = 0.88  # A reading with this share of the best score may just as well be meant.

_WEAKNESSES = (
    "much of its ink is no wall",
    "the spaces between its lines do not form connected corridors",
    "its lines have no outer wall",
    "its lines are far wider than the spaces between them",
)


class Agreement(NamedTuple):
    """How well a maze explains a picture. Each part is a share, and 1 is the best."""

    explained: float = 1  # Of the ink, how much is its walls.
    connected: float = 1  # Of its corridors, how many are joined to each other.
    enclosed: float = 1  # How well its rim keeps a route in.
    usual: float = 1  # How likely a maze is to be drawn so: thick or light walls are rarer.

    @property
    def value(self) -> float:
        return float(self.explained * self.connected * self.enclosed * self.usual)

    @property
    def is_poor(self) -> bool:
        """An unusual look counts against a reading only beside another."""
        return not self.usual or self.explained * self.connected * self.enclosed < _POOR

    @property
    def weakness(self) -> str:
        """What speaks most against the reading."""
        return _WEAKNESSES[self.index(min(self))]
