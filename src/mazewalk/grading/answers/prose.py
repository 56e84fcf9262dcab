"""Finding routes, and claims that there is none, among other words.

A run is a stretch of cells and moves with only separators and fillers between them. A run is a
claim if it stands apart, or is long enough to be no accident. What is left over is reported as
stray, because the route may go on there.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from mazewalk.grading.answers.claims import (
    Answer,
    Claim,
    Coordinates,
    Moves,
    NoPath,
    UnreadableError,
)
from mazewalk.grading.answers.words import CELL, Token, Vocabulary
from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Cell

_ITEM_NUMBER = re.compile(r"^[ \t*#>-]*(?:(?:step|move) *\d+[.):]?|\d+[.):](?!\S))[* ]*", re.I)
_LABEL = re.compile(r"(?=[^:]*\b(?:path|route|moves|directions|solution|answer)\b)[^:]*:", re.I)
_IDIOMS = re.compile(
    r"\b(?:top|bottom|upper|lower)[ -](?:left|right)\b|\bup with\b|\ball right\b"
    r"|\bright (?:path|route|answer|way)\b|\bfrom S to [EGF]\b",
    re.IGNORECASE,
)
# A line without words, or with just two fields.
_LIKE_A_CELL = re.compile(r"^(?:(?!.*[^\W\d_]{3}).+|[^\s,;]*[,;][^\s,;]*)$", re.M)
_FROM_TO = re.compile(rf"\bfrom\s+{CELL}\s+to\s+{CELL}", re.IGNORECASE)
_NO_PATH = re.compile(
    r"""\b(?:
        no[\s_-]*(?:(?:traversing|valid|such|possible|legal|open)\s+)?(?:path|route|solution)s?
        | no\s+way\s+(?:out|through|leads)
        | (?:is\s+not|isn['’]t|(?:does\s+not|doesn['’]t)\s+have)\s+(?:a|any)\s+(?:\w+\s+)?
          (?:path|route|solution)
        | (?:path|route|solution)\s+(?:(?:was\s+)?not\s+found|(?:does\s+not|doesn['’]t)\s+exist)
        | (?:path|route|solution|solvable)(?:\s+(?:found|exists))?:\s*(?:none|null|false|no$)
        | unsolvable | not\s+solvable | (?:cannot|can['’]t)\s+be\s+solved
        | (?:^|(?<=maze\sis\s))impossible
        | (?:goal|exit|end)\s+(?:is\s+(?:unreachable|not\s+reachable)|cannot\s+be\s+reached)
    )\b(?=\W*$|\s*[,:;(—–-]|\s+(?:
        exists?|(?:was|is|can\s+be|could\s+be)\s+(?:found|possible)|found|possible|available
        |from|between|because|since|as|(?:in|for|through)\s+th(?:e|is)\s+maze
        |to\s+th(?:e|is)\s+(?:goal|exit|end|maze)
    )\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_HEDGE = re.compile(
    r"\?|\b(?:if|whether|unless|maybe|perhaps|might|may|thought|seem\w*|sure|but|not|false|wrong)\b"
    r"|n['’]t\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"\b(?:not|never|cannot|fails?|wrong|blocked|invalid|tried)\b|n['’]t\b", re.I)
_RETRACTION = re.compile(
    r"\b(?:that|this)(?:['’]s| is| was) (?:wrong|incorrect|a mistake|not right)", re.IGNORECASE
)
# Next to a run, these change what it means: "east twice", "3 east", "turn left", "E X S".
_MODIFIER = re.compile(
    r"\d.*|#|\.\.\.|[B-HJ-Z]|twice|thrice|once|again|until|turn|forward|straight|by|for|all|x\d*"
    r"|one|two|three|four|five|six|seven|eight|nine|ten"
)


@dataclass
class _Run:
    tokens: list[Token]
    apart: bool  # It has its lines, or all that follows a colon, to itself.
    unsure: bool = False
    claims: list[Claim] = field(default_factory=list)

    @property
    def text(self) -> str:
        words = [token.text.strip() for token in self.tokens[:5]]
        return " ".join(words)[:40] + " ..." * (len(self.tokens) > 5)


def read_prose(text: str, maze: Maze, diagonal: bool) -> Answer:
    """Return the claims of a text that holds no grid."""
    if retraction := _RETRACTION.search(text):
        raise UnreadableError(f"cannot tell what {retraction[0]!r} takes back")
    claims: list[Claim] = [NoPath()] if _says_no_path(text) else []
    vocabulary = Vocabulary(maze, diagonal, one_word=text.isalpha())
    runs = list(_runs(text, maze, vocabulary))
    for run in runs:
        run.claims = list(_claims(run, maze))
    stated = [run for run in runs if run.claims and not run.unsure]
    longest = max(stated, key=lambda run: (run.apart, _width(run.tokens)), default=None)
    route = _Route.of(longest, maze) if longest else None
    stray = ""
    for run in runs:
        if run is not longest and route and not run.apart and route.includes(run):
            # Words about a route may equally be more of it.
            stray = stray or ("" if all(token.cell for token in run.tokens) else run.text)
        elif run.claims and run.unsure:
            raise UnreadableError(f"cannot tell what is meant around {run.text!r}")
        elif run.claims:
            claims += run.claims
        elif longest:
            stray = stray or run.text
    return Answer(claims, stray or _damaged_cell(text, claims, vocabulary))


def _damaged_cell(text: str, claims: Sequence[Claim], vocabulary: Vocabulary) -> str:
    """Return a line that looks like a cell but is none, unless it is the length of the list."""
    lengths = {len(claim.cells) for claim in claims if isinstance(claim, Coordinates)}
    counts = {str(length - fewer) for length in lengths for fewer in (0, 1)}
    for line in _LIKE_A_CELL.findall(text) if lengths else []:
        tokens = [] if line.strip() in counts else vocabulary.tokens(_ITEM_NUMBER.sub("", line))
        if any(not token.is_step and re.search(r"\d", token.text) for token in tokens):
            return str(line.strip()[:40])
    return ""


def _says_no_path(text: str) -> bool:
    for sentence in re.split(r"(?<=[.!?])\s|\n", text):
        rest, found = _NO_PATH.subn("", sentence.strip())
        # The reason that follows a claim may well say "not".
        if found and not _HEDGE.search(re.split(r"\b(?:because|since)\b", rest)[0]):
            return True
    return False


def _runs(text: str, maze: Maze, vocabulary: Vocabulary) -> Iterator[_Run]:
    """Yield the runs. Lines that hold nothing else continue one another."""
    open_run: _Run | None = None
    gap = False
    last_width = 0
    for whole_line in text.split("\n"):
        line = _ITEM_NUMBER.sub("", whole_line)
        label = _LABEL.match(line)
        if label and not _DENIAL.search(label[0]):
            line, open_run = line[label.end() :], None
        tokens = vocabulary.tokens(_without_mentions(line, maze))
        steps = [token for token in tokens if token.is_step]
        if not all(token.is_step or token.text in ".!" for token in tokens):
            inline = list(_inline_runs(tokens))
            if open_run and len(tokens) == 1 and re.fullmatch(r"[A-Z]|\.\.\.", tokens[0].text):
                open_run.unsure = True
            for run in inline if label and _DENIAL.search(label[0]) else []:
                run.unsure = True
            yield from inline
            goes_on = inline and tokens[-1].is_step and len(inline[-1].tokens) > 1
            open_run = inline[-1] if goes_on else None
        elif not steps:
            gap = True
            continue
        elif open_run and not (gap and max(last_width, _width(steps)) > 1):
            open_run.tokens += steps
        else:
            yield (open_run := _Run(steps, apart=True))
        gap, last_width = False, _width(steps)


def _width(steps: Sequence[Token]) -> int:
    """Count the steps that some tokens hold, be they given as moves, as cells or as both."""
    return sum(len(token.sides) for token in steps) or len(steps)


def _without_mentions(line: str, maze: Maze) -> str:
    """Blank out phrases that look like steps but only describe the task."""

    def unless_a_step(match: re.Match[str]) -> str:
        row, col, *goal = map(int, match.groups())
        return " task " if (row, col) == maze.start and tuple(goal) in maze.goals else match[0]

    return _IDIOMS.sub(" task ", _FROM_TO.sub(unless_a_step, line))


def _inline_runs(tokens: list[Token]) -> Iterator[_Run]:
    for is_stop, clause in groupby(tokens, lambda token: token.text in ".!:"):
        if is_stop:
            continue
        groups = [list(group) for _, group in groupby(clause, lambda token: token.is_step)]
        doubted = any(_DENIAL.search(token.text) for group in groups for token in group)
        broken = sum(any(token.sides for token in group) for group in groups) > 1
        for place, group in enumerate(groups):
            if group[0].is_step:
                before = groups[place - 1][-1:] if place else []
                after = groups[place + 1][:1] if place + 1 < len(groups) else []
                modified = any(_MODIFIER.fullmatch(token.text) for token in before + after)
                apart = len(groups) == 1 and _width(group) > 1
                yield _Run(group, apart, doubted or modified or broken)


def _claims(run: _Run, maze: Maze) -> Iterator[Claim]:
    cells = [token.cell for token in run.tokens if token.cell]
    sides = [side for token in run.tokens for side in token.sides]
    if sides and len(cells) > 1 and not {*cells} <= {maze.start, *maze.goals}:
        # In "east to (0, 1), south from (0, 1) to (1, 1)", each cell may come twice, or not at all.
        yield Coordinates([cell for cell, _ in groupby([maze.start, *cells])])
    if len(sides) > 1 or (sides and run.apart):
        yield Moves(sides)
    elif not sides and (run.apart or len(cells) > 2 or cells[:-1] == [maze.start]):
        yield Coordinates(cells)


class _Route(NamedTuple):
    """The main run, as others may mention it."""

    cells: set[Cell]
    moves: str

    @classmethod
    def of(cls, run: _Run, maze: Maze) -> "_Route":
        listed = {token.cell for token in run.tokens if token.cell}
        # A start that the run lacks may be its first cell, set apart by some words.
        return cls({*maze.goals, *(listed or [maze.start])}, _spelled(run))

    def includes(self, run: _Run) -> bool:
        """Whether a run only repeats a part of this one, or an end point."""
        cells = {token.cell for token in run.tokens if token.cell}
        return cells <= self.cells and _spelled(run) in self.moves


def _spelled(run: _Run) -> str:
    return " ".join(["", *(side for token in run.tokens for side in token.sides), ""])
