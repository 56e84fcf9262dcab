"""Reading an answer that is text: tidying it, and finding the part that is marked as final."""

import re
import unicodedata
from collections.abc import Callable

from mazewalk.grading.answers.claims import (
    BARE_GRID,
    MARKED_GRID,
    Answer,
    Claim,
    Coordinates,
    Length,
    NoPath,
    UnreadableError,
)
from mazewalk.grading.answers.drawings import take_drawings
from mazewalk.grading.answers.prose import english
from mazewalk.grading.answers.prose.meaning import read_prose
from mazewalk.grading.answers.prose.remarks import casts_doubt, doubt
from mazewalk.grading.answers.prose.tables import flatten_tables
from mazewalk.grading.answers.prose.words import BRACKETED_CELL
from mazewalk.grading.checking.steps import Steps
from mazewalk.model.maze import Maze

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LOOKALIKES = str.maketrans(
    "−’‘“”⬆➡⬇⬅⇧⇨⇩⇦⇒⟶➔➜⮕", "-''\"\"↑→↓←↑→↓←→→→→→", f"\ufeff\ufe0f\u200b{MARKED_GRID}{BARE_GRID}"
)
_THINKING_ENDS = re.compile(r"</(?:think|thinking|reasoning|scratchpad)>", re.IGNORECASE)
_SPECIAL_TOKEN = re.compile(
    r"<\|[\w ]{1,30}\|>|\[(?:EOS|PAD|SEP|END)\]|\bEOS$"
    r"|</?(?:s|eos|bos|pad|end|eot|end_of_turn|path(?:_start|_end)?|solution|moves|br)>",
    re.IGNORECASE,
)
_NUMPY_NUMBER = re.compile(r"\b(?:np|numpy)\.(?:u?int|float|str_)\d*\(([-\w.']+)\)")
_ARRAY_TYPE = re.compile(
    r",\s*dtype=[\w.]+|\b(?:np\.|numpy\.)?(?:array|tensor|deque)(?=\()"
    r"|\b(?:Direction|Move|Action|Dir|java\.awt)\.(?=[A-Z])"
)
_EXPONENT = re.compile(r"\b\d(?:\.\d+)?e[+-]\d+", re.IGNORECASE)  # As numpy.savetxt writes.
_LATEX_ARROWS = {"uparrow": "↑", "downarrow": "↓", "leftarrow": "←", "rightarrow": "→", "to": "→"}
_LATEX = re.compile(r"\\(text\w*|math\w+|\w+arrow|to|left|right|q?quad|times)\b|\\[,;!()\[\] ]")
_FENCE = re.compile(r"```(?:[a-z]{2,12}(?=\n))?")
_CARETS = re.compile(r"(?:^|(?<=:))(?=[<>^v ,]*[v^])[<>^v ,]{2,}$", re.MULTILINE)
_MARKER = re.compile(
    r"<(?P<tag>(?:final_)?answer)>(?P<tagged>(?:[^<]|<(?!/?(?:final_)?answer>))*+)</(?P=tag)>"
    r"|\\boxed\{(?P<boxed>(?:[^{}]|\{[^{}]*\})*+)\}"
    r"|\b(?:final\s+(?:answer|path|route|solution)[ *]*(?::|is\b[ *]*:?|\n)"
    r"|answer[ *]*(?:is[ *]*)?[:=])"
    r"|^#+ *answer *$|(?P<weak>\banswer\s+is\b)",
    re.IGNORECASE | re.MULTILINE,
)
_EXPLANATION = re.compile(r"(?im)^[ #*]*(?:explanation|reasoning|justification)[ *]*(?::|$)")
_OWN_QUESTION = re.compile(r"(?im)(?:(?<=solvable)|(?<=found))\?(?= (?:true|false|yes|no)$)")
_LENGTH_ABOVE = re.compile(r"\blength(?: of the path)?(?: is|:| =)? (\d+)\.?\s*$", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[.!?\n]|[,;] (?=so|but|thus|therefore)")
_COURSE_VERDICT = re.compile(r"^.*(?:has a traversing path|No traversing path).*$", re.I | re.M)
# What mazewalk's own commands say beside their answers.
_OWN_LINES = re.compile(
    r"^(?:Path of [\d,]+ cells? \(.*\.|No path: .*\.(?=\n)|(?:note|warning): .*"
    r"|(?:Random maze|Example maze|Maze from .*), \d+x\d+(?:, seed \d+)?:)$",
    re.MULTILINE,
)
_COLUMN_FIRST = re.compile(r"[(\[]\s*col(?:umn)?\s*,\s*row\s*[)\]]", re.IGNORECASE)
_X_AND_Y = re.compile(r"\bx\W{1,4}(?:\d+\W{1,4})?y\b", re.IGNORECASE)
_FROM_ONE = re.compile(
    r"\b(?:1|one)[ -](?:based|indexed)|\b(?:counting|counted) from (?:1|one)\b", re.I
)


def tidy(text: str) -> str:
    """Leave out what programs and models add round an answer, and spell signs in one way."""
    text = unicodedata.normalize("NFKC", _COLOUR.sub("", text)).translate(_LOOKALIKES)
    text = _THINKING_ENDS.split("\n".join(text.splitlines()))[-1]
    if "<think>" in text:
        raise UnreadableError("the text ends inside <think>, before any answer")
    text = _ARRAY_TYPE.sub("", _NUMPY_NUMBER.sub(r"\1", _SPECIAL_TOKEN.sub(" ", text)))
    return text.strip("\n").rstrip()


def read_text(text: str, steps: Steps, read_data: Callable[[str], Answer | None]) -> Answer:
    """Read the last part that is marked as the answer, or else the whole.

    `read_data` reads a text that is a plain list or JSON, and gives None for any other.
    """
    for marker in reversed(list(_MARKER.finditer(text))[-2:]):
        final = _final_part(text, marker)
        try:
            answer = read_data(final) or _read_final(final, steps)
        except UnreadableError:
            if marker["weak"]:  # "I hope that this answer is useful" marks nothing.
                continue
            raise
        stated = _LENGTH_ABOVE.findall(text[: marker.start()][-100:])
        return answer._replace(lengths=[*answer.lengths, *(Length(int(n), "any") for n in stated)])
    return read_data(text) or _read_whole(text, steps)


def _final_part(text: str, marker: re.Match[str]) -> str:
    """Return the text from a marker on, unless its clause denies it, as `Wrong answer:` does."""
    clause = _CLAUSE_END.split(text[: marker.start()][-200:])[-1]
    lead = set(re.findall(r"[a-z']+", clause.lower())) - english.REVISIONS - {"wait"}
    if lead & (english.DOUBTS | english.REJECTIONS | english.ALTERNATIVES) - english.TERRAIN:
        raise doubt(clause.strip())
    enclosed = marker["tagged"] if marker["tag"] else marker["boxed"]
    rest = _MARKER.sub(" ", text[marker.end() :])
    return rest if enclosed is None else f"{enclosed}\n{rest}"


def _read_final(text: str, steps: Steps) -> Answer:
    """Read a final answer. What it heads as its explanation need only be free of doubts."""
    answer, *explanation = _EXPLANATION.split(text, maxsplit=1)
    if not explanation or not answer.strip():
        return _read_whole(text, steps)
    reading = _read_whole(answer, steps)
    is_denial = isinstance(reading.claims[0], NoPath)
    contradiction = english.HAS_PATH if is_denial else english.LIKE_NO_PATH
    weak = english.TERRAIN | english.NEGATIONS | english.CONTRASTS
    if contradiction.search(explanation[0]) or casts_doubt(explanation[0], weak):
        raise UnreadableError("cannot tell whether the explanation takes the answer back")
    return reading


def _read_whole(text: str, steps: Steps) -> Answer:
    text = _without_random_maze(_FENCE.sub("\n", text), steps.maze)
    text = _EXPONENT.sub(lambda number: f"{float(number[0]):.15g}", text)
    text = _LATEX.sub(lambda command: f" {_LATEX_ARROWS.get(command[1], '')} ", text)
    text = re.sub(BRACKETED_CELL, lambda cell: cell[0].replace("\n", " "), text)
    indices = r" ?".join([r"\[(-?\d+)\]"] * len(steps.maze.start))
    text = re.sub(indices, lambda cell: f"({', '.join(cell.groups())})", text)
    grids, rest, has_bare_maze = take_drawings(text, steps)
    rest = _OWN_LINES.sub("", rest + "\n" * has_bare_maze)
    if has_bare_maze and set(rest.split()) == {BARE_GRID}:
        return Answer([NoPath(in_words=False)])
    rest = _CARETS.sub(lambda line: line[0].translate(str.maketrans("^>v<", "↑→↓←")), rest)
    rest = flatten_tables(_OWN_QUESTION.sub(":", re.sub(r"\*\*|__|`", "", rest)))
    answer = read_prose(_FROM_ONE.sub("note", rest), steps, grids)
    if re.search("traversing path", text, re.IGNORECASE):  # Course 1 counts cells.
        answer = answer._replace(
            lengths=[Length(length.value, "cells") for length in answer.lengths]
        )
    if re.search(r"\bstep\b", text, re.IGNORECASE):  # Step 1 may be the one that leaves the start.
        listed = [claim.cells for claim in answer.claims if isinstance(claim, Coordinates)]
        begun = [Coordinates([steps.maze.start, *cells]) for cells in listed]
        answer = answer._replace(rivals=[*answer.rivals, *begun])
    return _with_stated_axes(answer, rest)


def _with_stated_axes(answer: Answer, text: str) -> Answer:
    """Follow `(col, row)`, and do not call cells wrong that are right in the text's own terms."""
    if _COLUMN_FIRST.search(text):
        return answer._replace(claims=[_moved(claim, swap=True) for claim in answer.claims])
    swaps = [False, True] if _X_AND_Y.search(text) else [False]
    shifts = [0, 1] if _FROM_ONE.search(text) else [0]
    others = [_moved(c, swap, shift) for c in answer.claims for swap in swaps for shift in shifts]
    return (
        answer._replace(rivals=[*answer.rivals, *others])
        if len(others) > len(answer.claims)
        else answer
    )


def _moved(claim: Claim, swap: bool, shift: int = 0) -> Claim:
    if not isinstance(claim, Coordinates):
        return claim
    cells = (cell[::-1] if swap else cell for cell in claim.cells)
    return Coordinates([tuple(part - shift for part in cell) for cell in cells])


def _without_random_maze(text: str, maze: Maze) -> str:
    """Course 1's program also searches a random maze, which is rarely the one that is checked."""
    verdicts = list(_COURSE_VERDICT.finditer(text))
    if len(verdicts) != 2:
        return text
    first, second = verdicts
    if f"{maze.rows}x{maze.cols}, seed {maze.seed}:" in text[: first.start()]:
        return text[first.start() : second.start()].rsplit("\n\n", 1)[0]
    if re.search("random|probability", text[: first.end()], re.IGNORECASE):
        return text[second.start() :]
    if later := re.search("(?im)^.*(?:random|probability)", text[first.end() : second.end()]):
        return text[: first.end() + later.start()]
    return text
