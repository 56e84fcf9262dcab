"""What symbols usually mean, and the table of conventions that say otherwise."""

from typing import NamedTuple

BLOCKS = "█▓▒■"
WALLS = "#%XW@" + BLOCKS + "🧱⬛"
FLOORS = "0.-_ ·░□⬜"
STARTS = "SAP🚩"
GOALS = "GEFB🏁"
MOST_MARKS = 4  # More of a letter, other than S and G, are terrain and no marks.
LEAST_BLANK_FLOOR = 1 / 8  # Fewer blanks, for each tile of written floor, are missing values.


class Convention(NamedTuple):
    """It holds for a grid that has its start once, and no symbols but its own and the walls."""

    name: str
    start: str
    goal: str  # Any one of these, which must occur once.
    floors: str = FLOORS
    walls: str = ""  # Where it holds only with this wall.
    no_goal: str | None = None  # Where it holds without a goal too, what to say then.


CONVENTIONS = (
    # G and the digits are ghosts, O is a capsule, and dots are food.
    Convention(
        "Pacman", "P", ".", " .OG1234", "%", no_goal="this Pacman layout has no single dot to go to"
    ),
    Convention("Pacman", "P", ".", " O"),
    Convention("so_long", "P", "E", "0C", "1"),  # C is a coin.
    Convention("numbered ends", "2", "3"),
    Convention("plus to minus", "+", "-"),
    Convention("X to Y", "X", "Y"),
    Convention("départ to arrivée", "D", "A"),
    Convention("entrance to exit", "E", "X"),
    Convention("in to out", "I", "O"),
    Convention("mouse to cheese", "M", "C"),
    Convention("roguelike", "@", "$>X*!"),
)


def convention_for(walls: str, counts: dict[str, int]) -> tuple[Convention, str] | None:
    """Return the first convention that fits the symbols other than walls, and its goal mark."""
    for row in CONVENTIONS:
        goal = "".join(mark for mark in row.goal if counts.get(mark) == 1)
        own = set(counts) <= set(row.floors + row.start + goal) and row.walls in ("", walls)
        if own and counts.get(row.start) == 1 and (len(goal) == 1 or row.no_goal):
            return row, goal
    return None
