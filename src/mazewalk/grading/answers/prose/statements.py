"""Sorting the sentences of a text into statements and remarks.

A statement is a route, a marked grid or "no path". Every other sentence is a remark, and so is one
whose steps stand among words that may change what they mean.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import TypeAlias

from mazewalk.grading.answers.claims import BARE_GRID, MARKED_GRID, Answer, Length, Marks, NoPath
from mazewalk.grading.answers.prose import english
from mazewalk.grading.answers.prose.routes import cells_passed, read_route
from mazewalk.grading.answers.prose.sentences import Sentence, read_sentence, split_sentences
from mazewalk.grading.answers.prose.words import BRACKETED_CELL, Token, cell_of, spelled
from mazewalk.grading.rules import Rules
from mazewalk.shapes.shape import Cell

_START_NAME = re.compile(r"\b(?:(?i:(?:top|upper)[ -]left)|S)\b")
_GOAL_NAME = re.compile(r"\b(?:(?i:(?:bottom|lower)[ -]right)|[EG])\b")
_TRAILING = re.compile("[.!\"'\\])>}$ \U0001f600-\U0001f62f]+$")  # With faces that are glad or sad.
_UNDERSCORE = re.compile(r"(?<=[a-z])_(?=[a-z])", re.IGNORECASE)
_LONGEST_DENIAL = 600  # In characters, with its reason.
_LONGEST_HEADING = 3  # In words.


@dataclass(eq=False)
class Statement:
    """A claim that stands by itself, or steps that may go on over several sentences."""

    rules: Rules
    claim: Marks | NoPath | None = None
    tokens: list[Token] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    lengths: list[Length] = field(default_factory=list)
    labelled: bool = False  # As in `The path is ...`, or below such a line.
    ambiguous: bool = False
    end: Cell = ()  # Where its steps lead, with no regard for walls.

    @cached_property
    def route(self) -> Answer:
        """What the steps claim. Ask only once the statement is whole."""
        return read_route(self.tokens, self.rules)

    @cached_property
    def cells(self) -> list[Cell]:
        return cells_passed(self.route, self.rules)

    @cached_property
    def places(self) -> set[Cell]:
        return set(self.cells)

    @cached_property
    def sides(self) -> list[str]:
        return spelled(self.tokens) or self.rules.sides_along(self.cells)

    @property
    def text(self) -> str:
        words = [token.text.strip() for token in self.tokens[:5]]
        return " ".join(words)[:40] + " ..." * (len(self.tokens) > 5)

    @property
    def is_narrative(self) -> bool:
        """Whether it tells of steps in words, as against listing them."""
        return self.has(english.MOTIONS - english.LIST_HEADS) or not self.is_plain

    @property
    def is_plain(self) -> bool:
        """Whether its words do no more than to introduce and join the steps."""
        return english.PLAIN.issuperset(self.words)

    def has(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words)


Part: TypeAlias = Statement | Sentence


class Sorter:
    """Goes through a text once. `parts` then has its statements and remarks in their order."""

    def __init__(self, text: str, rules: Rules, grids: Sequence[Marks]) -> None:
        self.rules, self.maze = rules, rules.maze
        self.parts: list[Part] = []
        self.ends: list[Cell] = []  # End points that were named apart from any route.
        self._open: Statement | None = None  # The statement that further steps would continue.
        self._label: Sentence | None = None  # A line that announces a route.
        texts, marks = list(split_sentences(text)), iter(grids)
        size_line = list(map(str, rules.grid.dimensions))
        if len(texts) > 1 and texts[0].replace(",", " ").split() == size_line:
            del texts[0]
        self._counted = 0
        self._is_one_sentence = len(texts) == 1
        self._has_arrows = any(arrow in text for arrow in "↑↓←")
        for piece in texts:
            if piece == MARKED_GRID:
                self._add(Statement(rules, next(marks)))
            elif piece != BARE_GRID:
                self._take(piece)

    def _add(self, statement: Statement) -> None:
        if self._label:
            statement.labelled = True
            statement.words += [word for word in self._label.words if word in english.TURNS]
        self.parts.append(statement)
        self._open = statement if statement.claim is None else None
        self._label = None

    def _take(self, text: str) -> None:
        if (reason := self._reason_for_no_path(text)) is not None:
            self._add(Statement(self.rules, NoPath(), labelled=True))
            if not reason:
                return
            text = reason
        sentence = read_sentence(
            text, self.rules, self._is_one_sentence, self._has_arrows, self._counted
        )
        self._counted += sentence.counted
        if sentence.steps and not sentence.unknown and reason is None:
            if not self._only_names_ends(sentence):
                self._take_route(sentence)
                return
            self.ends += [step.cell for step in sentence.steps]
            sentence.tokens = [token for token in sentence.tokens if not token.is_step]
        self.parts.append(sentence)
        words = set(sentence.words)
        heads = words & (english.HEADS | english.LIST_HEADS | english.TURNS)
        if sentence.unknown or (heads and not sentence.lengths):
            leads_on = text.rstrip("*# ").endswith((":", " is", " are"))
            announces = not sentence.unknown and (leads_on or len(words) <= _LONGEST_HEADING)
            self._open = None
            self._label = sentence if announces else None

    def _only_names_ends(self, sentence: Sentence) -> bool:
        """Say whether a sentence is like `The start is (0, 0)`, and so takes no step."""
        ends = {self.maze.start, *self.maze.goals}
        words = set(sentence.words)
        if words <= english.PLACES | english.HEADS or any(
            step.cell not in ends for step in sentence.steps
        ):
            return False
        if self._open and (words & english.MOTIONS or sentence.tokens[0].cell):
            return False
        is_whole = len(sentence.steps) > 1 or self.maze.start in self.maze.goals
        return not (words & english.HEADS and is_whole)

    def _take_route(self, sentence: Sentence) -> None:
        for tokens in _clauses(sentence.tokens):
            lead = [token.text.lower() for token in takewhile(lambda t: not t.is_step, tokens)]
            steps = steps_of(tokens)
            if lead and len(steps) > 1 and self._is_aim(*steps[:2]):
                del steps[0]
            labelled = _is_label(lead)
            if labelled or not english.TURNS.isdisjoint(lead) or self._begins_anew(steps):
                self._add(Statement(self.rules, labelled=labelled, end=self.maze.start))
            statement = self._open
            assert statement is not None
            statement.tokens += steps
            statement.words += [token.text.lower() for token in tokens if token.kind == "word"]
            statement.end = steps[-1].cell or self.rules.trail(spelled(steps), statement.end)[-1]
        assert self._open is not None
        self._open.lengths += sentence.lengths
        self._open.ambiguous |= sentence.ambiguous

    def _is_aim(self, first: Token, second: Token) -> bool:
        """Say whether a goal is named as in `To reach (4, 4), go ...`."""
        is_goal = first.cell in self.maze.goals and first.cell != self.maze.start
        return is_goal and bool(second.sides) and not self._open

    def _begins_anew(self, steps: list[Token]) -> bool:
        """Say whether steps cannot be going on with the open statement, or need not."""
        if self._open is None:
            return True
        end, last, start = self._open.end, self._open.tokens[-1], self.maze.start
        if steps[0].cell == start and end != start:
            return end in self.maze.goals or end not in self.rules.grid.beside(*start)
        if end not in self.maze.goals or all(step.cell == end for step in steps):
            return False
        # Steps that are tied to the goal go on past it, and so does a list with one on each line.
        cells = [step.cell for step in steps if step.cell]
        if cells and (cells[0] == end or self.rules.trail(spelled(steps), end)[-1] == cells[-1]):
            return False
        is_list = len(steps) == 1 and last.after != "step" and len(steps[0].sides + last.sides) <= 2
        return not (is_list and steps[0].style == last.style)

    def _reason_for_no_path(self, text: str) -> str | None:
        """If a sentence says that the maze has no path, return the rest of it."""

        def end_point(match: re.Match[str]) -> str:
            cell = cell_of(match[0])
            return "S" if cell == self.maze.start else "G" if cell in self.maze.goals else "place"

        if len(text) > _LONGEST_DENIAL or not english.NO_PATH_HINT.search(text):
            return None
        text = _UNDERSCORE.sub(" ", text).lstrip("#>-•\"'[(<{ ")
        cells = [match.span() for match in re.finditer(BRACKETED_CELL, text)]
        cuts = [cut.span() for cut in english.REASON_BEGINS.finditer(text)]
        for end, rest in [(len(text), len(text)), *reversed(cuts)]:
            if not any(begin < rest <= stop for begin, stop in cells):
                claim = re.sub(BRACKETED_CELL, end_point, text[:end])
                claim = _GOAL_NAME.sub("goalcell", _START_NAME.sub("startcell", claim))
                if english.NO_PATH.fullmatch(_TRAILING.sub("", claim)):
                    return text[rest:]
        return None


def _clauses(tokens: list[Token]) -> Iterator[list[Token]]:
    """Cut a sentence where a label or an `or` begins another route. Each part has steps."""
    begin = gap = 0
    for at, token in enumerate(tokens):
        if token.is_step:
            if gap > begin and _is_label([between.text.lower() for between in tokens[gap:at]]):
                yield tokens[begin:gap]
                begin = gap
            gap = at + 1
    yield tokens[begin:]


def _is_label(words: list[str]) -> bool:
    """Say whether the words before a step announce a whole route."""
    if not english.HEADS.isdisjoint(words) or not english.ALTERNATIVES.isdisjoint(words):
        return True
    first = next((at for at, word in enumerate(words) if word in english.LIST_HEADS), len(words))
    return not {":", "=", "is", "are"}.isdisjoint(words[first:])


def steps_of(tokens: list[Token]) -> list[Token]:
    """Return the steps, and note in each what lies before it."""
    steps: list[Token] = []
    has_word = False
    for token in tokens:
        if token.is_step:
            token.after = "word" if has_word else "step" if steps else "line"
            steps.append(token)
        has_word = not token.is_step and (has_word or token.kind == "word" or token.text == ":")
    return steps
