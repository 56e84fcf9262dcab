"""The symbols that the user's flags name."""

from typing import NamedTuple

from mazewalk.formats.records import Options
from mazewalk.formats.text.table import Table
from mazewalk.support.errors import MazeError


class Named(NamedTuple):
    """None stands for a flag that was not given."""

    walls: str | None
    passable: str | None
    start: str | None
    goal: str | None

    @property
    def describes_tiles(self) -> bool:
        return self.walls is not None or self.passable is not None

    @property
    def marks(self) -> str:
        return (self.start or "") + (self.goal or "")


def in_one_case(table: Table, options: Options) -> tuple[Table, Named]:
    """Turn the rows and the flags to capitals, but for letters whose two cases a flag parts."""
    flags = options.wall, options.passable, options.start_mark, options.goal_mark
    named = [None if flag is None else table.alphabet.symbols(flag) for flag in flags]
    letters = {letter for symbols in named for letter in symbols or "" if letter.isalpha()}
    if options.describes_tiles:
        letters |= set("SG")
    if options.passable is None:
        letters -= set("xXwW")  # People type these walls in either case.
    tiles = "".join(table.rows) if letters else ""
    kept = {s.lower() for s in letters if s.lower() in tiles and s.upper() in tiles}

    def upper(text: str) -> str:
        if kept or len(capitals := text.upper()) != len(text):
            return "".join(s if s in kept or len(s.upper()) > 1 else s.upper() for s in text)
        return capitals

    walls, passable, start, goal = (symbols and upper(symbols) for symbols in named)
    if both := set(walls or "") & set((passable or "") + (start or "") + (goal or "")) - {","}:
        raise MazeError(f"{table.alphabet.shown(min(both))} cannot be both a wall and open")
    return table._replace(rows=list(map(upper, table.rows))), Named(walls, passable, start, goal)
