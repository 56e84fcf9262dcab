"""Reading an answer that is text: the part that is marked as final, or else the whole."""

import re
from collections.abc import Callable
from itertools import product

from mazewalk.grading.answers.claims import (
    BARE_GRID,
    Answer,
    CellList,
    Claim,
    Length,
    NoPath,
    UnreadableError,
)
from mazewalk.grading.answers.drawings import take_drawings
from mazewalk.grading.answers.prose import english
from mazewalk.grading.answers.prose.meaning import read_prose
from mazewalk.grading.answers.prose.remarks import casts_doubt, doubt
from mazewalk.grading.answers.prose.tables import flatten_tables
from mazewalk.grading.answers.tidying import with_plain_cells, without_markup, without_summaries
from mazewalk.grading.rules import Rules

_MARKER = re.compile(
    r"<(?P<tag>(?:final_)?answer)>(?P<tagged>(?:[^<]|<(?!/?(?:final_)?answer>))*+)</(?P=tag)>"
    r"|\\boxed\{(?P<boxed>(?:[^{}]|\{[^{}]*\})*+)\}"
    r"|\b(?:final\s+(?:answer|path|route|solution)[ *]*(?::|is\b[ *]*:?|\n)"
    r"|answer[ *]*(?:is[ *]*)?[:=])"
    r"|^#+ *answer *$|(?P<weak>\banswer\s+is\b)",
    re.IGNORECASE | re.MULTILINE,
)
_EXPLANATION = re.compile(r"(?im)^[ #*]*(?:explanation|reasoning|justification)[ *]*(?::|$)")
_LENGTH_ABOVE = re.compile(r"\blength(?: of the path)?(?: is|:| =)? (\d+)\.?\s*$", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[.!?\n]|[,;] (?=so|but|thus|therefore)")
_COLUMN_FIRST = re.compile(r"[(\[]\s*col(?:umn)?\s*,\s*row\s*[)\]]", re.IGNORECASE)
_X_AND_Y = re.compile(r"\bx\W{1,4}(?:\d+\W{1,4})?y\b", re.IGNORECASE)
_FROM_ONE = re.compile(
    r"\b(?:1|one)[ -](?:based|indexed)|\b(?:counting|counted) from (?:1|one)\b", re.I
)


def read_text(text: str, rules: Rules, read_data: Callable[[str], Answer | None]) -> Answer:
    """Read the last part that is marked as the answer, or else the whole.

    `read_data` reads a text that is a plain list or JSON, and gives None for any other.
    """
    for marker in reversed(list(_MARKER.finditer(text))[-2:]):
        final = _final_part(text, marker)
        try:
            answer = read_data(final) or _read_final(final, rules)
        except UnreadableError:
            if marker["weak"]:  # "I hope that this answer is useful" marks nothing.
                continue
            raise
        stated = _LENGTH_ABOVE.findall(text[: marker.start()][-100:])
        return answer._replace(lengths=[*answer.lengths, *(Length(int(n), "any") for n in stated)])
    return read_data(text) or _read_whole(text, rules)


def _final_part(text: str, marker: re.Match[str]) -> str:
    """Return the text from a marker on, unless its clause denies it, as `Wrong answer:` does."""
    clause = _CLAUSE_END.split(text[: marker.start()][-200:])[-1]
    lead = set(re.findall(r"[a-z']+", clause.lower())) - english.REVISIONS - {"wait"}
    if lead & (english.DOUBTS | english.REJECTIONS | english.ALTERNATIVES) - english.TERRAIN:
        raise doubt(clause.strip())
    enclosed = marker["tagged"] if marker["tag"] else marker["boxed"]
    rest = _MARKER.sub(" ", text[marker.end() :])
    return rest if enclosed is None else f"{enclosed}\n{rest}"


def _read_final(text: str, rules: Rules) -> Answer:
    """Read a final answer. What it heads as its explanation need only be free of doubts."""
    answer, *explanation = _EXPLANATION.split(text, maxsplit=1)
    if not explanation or not answer.strip():
        return _read_whole(text, rules)
    reading = _read_whole(answer, rules)
    is_denial = isinstance(reading.claims[0], NoPath)
    contradiction = english.HAS_PATH if is_denial else english.LIKE_NO_PATH
    weak = english.TERRAIN | english.NEGATIONS | english.CONTRASTS
    if contradiction.search(explanation[0]) or casts_doubt(explanation[0], weak):
        raise UnreadableError("cannot tell whether the explanation takes the answer back")
    return reading


def _read_whole(text: str, rules: Rules) -> Answer:
    grids, rest, has_bare_maze = take_drawings(with_plain_cells(text, rules.maze), rules)
    rest = without_summaries(rest, has_drawing=bool(grids or has_bare_maze))
    if has_bare_maze and set(rest.split()) == {BARE_GRID}:
        return Answer([NoPath(in_words=False)])
    rest = flatten_tables(without_markup(rest))
    answer = read_prose(_FROM_ONE.sub("note", rest), rules, grids)
    if re.search("traversing path", text, re.IGNORECASE):  # Course 1 counts cells.
        answer = answer._replace(
            lengths=[Length(length.value, "cells") for length in answer.lengths]
        )
    if re.search(r"\bstep\b", text, re.IGNORECASE):  # Step 1 may be the one that leaves the start.
        listed = [claim.cells for claim in answer.claims if isinstance(claim, CellList)]
        begun = [CellList([rules.maze.start, *cells]) for cells in listed]
        answer = answer._replace(rivals=[*answer.rivals, *begun])
    return _with_stated_axes(answer, rest)


def _with_stated_axes(answer: Answer, text: str) -> Answer:
    """Follow `(col, row)`, and do not call cells wrong that are right in the text's own terms."""
    if _COLUMN_FIRST.search(text):
        return answer._replace(claims=[_moved(claim, swap=True) for claim in answer.claims])
    swaps = [False, True] if _X_AND_Y.search(text) else [False]
    shifts = [0, 1] if _FROM_ONE.search(text) else [0]
    changes = list(product(swaps, shifts))[1:]
    others = [_moved(claim, *change) for claim in answer.claims for change in changes]
    return answer._replace(rivals=[*answer.rivals, *others])


def _moved(claim: Claim, swap: bool, shift: int = 0) -> Claim:
    if not isinstance(claim, CellList):
        return claim
    cells = (cell[::-1] if swap else cell for cell in claim.cells)
    return CellList([tuple(part - shift for part in cell) for cell in cells])
