"""A sheet of characters, each with a role that sets its colour."""

from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from mazewalk.shapes.shape import Spot

Role: TypeAlias = Literal["wall", "cost", "stairs", "arrow", "route", "start", "goal"]

_COLOURS: dict[Role, str] = {
    "cost": "2",
    "stairs": "1;35",
    "arrow": "33",
    "route": "1;36",
    "start": "1;32",
    "goal": "1;31",
}


class Glyphs(NamedTuple):
    """`walls` and `route` are indexed by the arms of a crossing: N=1, E=2, S=4, W=8."""

    walls: str
    route: str
    arrows: str  # Clockwise from north, in eighths of a turn.
    rising: str
    falling: str
    block: str
    stairs: str  # Up, down, and both.
    rails: str  # Of a bridge: level and upright.
    costs: str  # From cheap to dear.


UNICODE = Glyphs(
    " ╵╶└╷│┌├╴┘─┴┐┤┬┼", "•╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", "↑↗→↘↓↙←↖", "╱", "╲", "█", "▲▼◆", "═║", "·░▒"
)
ASCII = Glyphs("+++++|++++-+++++", "*" * 16, "^>>>v<<<", "/", "\\", "#", "UDB", "=H", ".:%")


class Canvas:
    def __init__(self, glyphs: Glyphs) -> None:
        self.glyphs = glyphs
        self.origin: Spot = 0, 0  # Added to every spot, so that floors can lie side by side.
        self._marks: dict[Spot, tuple[str, Role]] = {}

    def put(self, spot: Spot, text: str, role: Role = "wall") -> None:
        line, column = spot[0] + self.origin[0], spot[1] + self.origin[1]
        for offset, character in enumerate(text):
            self._marks[line, column + offset] = character, role

    def text(self, colour: bool) -> str:
        widths: dict[int, int] = {}
        for line, column in self._marks:
            widths[line] = max(widths.get(line, 0), column + 1)
        lines = range(min(widths), max(widths) + 1)
        return "\n".join(self._line(line, widths.get(line, 0), colour) for line in lines)

    def _line(self, line: int, width: int, colour: bool) -> str:
        marks = [self._marks.get((line, column), (" ", "wall")) for column in range(width)]
        pieces = []
        for role, run in groupby(marks, key=lambda mark: mark[1]):
            piece = "".join(character for character, _ in run)
            coloured = colour and role in _COLOURS
            pieces.append(f"\x1b[{_COLOURS[role]}m{piece}\x1b[0m" if coloured else piece)
        return "".join(pieces).rstrip()
