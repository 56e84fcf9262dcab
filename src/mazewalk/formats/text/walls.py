"""Which symbol is the wall, where no flag says so."""

from mazewalk.formats.text import advice
from mazewalk.formats.text.conventions import FLOORS, WALLS
from mazewalk.formats.text.legends import says_zero_is_wall
from mazewalk.formats.text.table import Table
from mazewalk.formats.text.tiles import encloses


def likeliest_wall(table: Table, counts: dict[str, int], marks: str) -> str:
    """Pick the commonest sure wall symbol; else 1, * or -1; else the symbol that draws a border."""
    symbols = [symbol for symbol in counts if symbol not in marks]
    sure = [symbol for symbol in symbols if symbol in WALLS]
    usual = "1" if {"0", "1"} <= set(counts) else "1*"
    unsure = [symbol for symbol in symbols if symbol in usual]
    unsure = unsure or [symbol for symbol in symbols if table.alphabet.value(symbol) == "-1"]
    border = _border_wall(table, counts)
    # A lone X, @ or W is a mark, if anything else can be the wall.
    if sure and not ((unsure or border) and counts[sure[0]] == 1 and sure[0] in "X@W"):
        return sure[0]
    if unsure[:1] == ["1"] and says_zero_is_wall(table.prose):
        raise advice.refusal(table, counts, "the text says that 0 is a wall")
    if border and not (unsure and counts[unsure[0]] > 1):
        return border
    floors = [symbol for symbol in symbols if symbol in FLOORS]
    if not unsure and set(floors) == {"0", " "}:
        return "0"
    if not unsure and len(floors) > 1:
        shown = " and ".join(map(repr, floors[:2]))
        raise advice.refusal(table, counts, f"cannot tell which of {shown} is the wall")
    return "".join(unsure[:1])


def _border_wall(table: Table, counts: dict[str, int]) -> str:
    """Return the symbol that closes the rim, if the only other common one is a known floor."""
    common = [symbol for symbol, count in counts.items() if count > 1]
    if len(common) != 2 or {*"SGO."} == set(counts):  # O may be a route that mazewalk drew.
        return ""
    for wall, floor in (common, common[::-1]):
        plausible = floor == " " if wall == "0" else floor in FLOORS and wall not in FLOORS + "12"
        if plausible and encloses(wall, [row.strip() for row in table.rows if row.strip()]):
            return wall
    return ""
