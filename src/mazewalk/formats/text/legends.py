"""What the text round a grid says of its symbols."""

import re

from mazewalk.formats.text.flags import Named

_COMPACT = r"\d+x\d+(\D).{2}(.)(.)(?m:$)"
_END_WORDS = "START|ENTRANCE|ENTRY", "GOAL|END|EXIT|FINISH|TARGET"
_KEYS = (
    r"""(?<!\w)([^\s'"])['"]? ?(?:[-=:,\t]|IS|MARKS) ?(?:THE )?(?:%s)\b""",
    r"""\b(?:%s) ?[=:] ?['"]?([^\s\d'"(\[])(?!\w)""",
)
_WALL_WORDS = "wall|block|obstacle|barrier|impassable"
_FLOOR_WORDS = "open|free|floor|path|passable|passage|walkable|road|corridor"
_MEANS = r"(?: ?= ?| (?:is|are|for|means?|represents?|denotes?) )(?:an? )?"
# In `Maze 1 is open`, the number follows a noun and is no symbol.
_SYMBOL = r"""(?:^|[^\w\s.]|\b(?:and|where))\s{0,9}['"]?%ss?['"]?"""
_ZERO_AS_WALL = (
    r"\b0s?[^\w,;\n]{0,4}(is|are|for|means?|represents?)?\W{0,2}(a )?wall|wall\w*\s?[=:]\s?0",
    rf"{_SYMBOL % 0}(?:{_MEANS}|: ?| - )(?:{_WALL_WORDS})",
    rf"{_SYMBOL % 1}{_MEANS}(?:{_FLOOR_WORDS})",
    rf"\b(?:{_WALL_WORDS})\w*(?: cells)? (?:is|are) (?:marked )?(?:as |by |with )?0s?\b",
)
_MOST_PROSE = 10_000


def explained_marks(prose: str, counts: dict[str, int], named: Named) -> tuple[str, str] | None:
    """Return the two marks that a legend such as `E = entrance, X = exit` explains."""
    if not prose or named.marks:
        return None
    lone = {s for s, count in counts.items() if count == 1 and s not in (named.walls or "")}
    prose = prose[:_MOST_PROSE].upper()
    for pattern in _KEYS:
        starts, goals = (lone & set(re.findall(pattern % words, prose)) for words in _END_WORDS)
        if len(starts) == len(goals) == 1 and starts != goals:
            return starts.pop(), goals.pop()
    return None


def compact_legend(prose: str) -> list[str]:
    """Return the wall, the start and the goal of a first line such as `4x5* o12`, or nothing."""
    legend = prose and re.match(_COMPACT, prose.lower())
    return [symbol.upper() for symbol in legend.groups()] if legend else []


def says_zero_is_wall(prose: str) -> bool:
    return bool(prose and re.search("|".join(_ZERO_AS_WALL), prose[:_MOST_PROSE], re.I | re.M))
