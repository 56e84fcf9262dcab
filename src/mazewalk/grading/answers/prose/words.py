"""Splitting a sentence into tokens: cells, moves, numbers, marks and other words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from mazewalk.grading.answers.claims import Unit, UnreadableError
from mazewalk.grading.rules import Rules
from mazewalk.model.grid import DIAGONAL_NAMES
from mazewalk.shapes.shape import Cell

MOST_COUNTED_STEPS = 1_000_000

_WHOLE = r"-?\d{1,18}(?:\.0*)?"
_NEXT = rf"(?:\s*+[,;]|\s)\s*+{_WHOLE}"
BRACKETED_CELL = rf"[(\[{{<]\s*+{_WHOLE}(?:{_NEXT}){{1,2}}\s*+[)\]}}>]"
_VALUE = rf"\W{{0,4}}?{_WHOLE}"
_NAMED_CELL = (
    rf"\b(?:(?:floor|level){_VALUE}\W{{1,4}})?(?:row|r(?=\W{{0,4}}\d+\W{{0,4}}c)){_VALUE}\W{{0,4}}"
    rf"(?:and\s)?c(?:ol(?:umn)?)?{_VALUE}|\bx{_VALUE}\W{{1,4}}y{_VALUE}"
)
_BARE_CELL = rf"(?<![\w.,])(?<!\d-){_WHOLE}(?:,{_WHOLE}){{1,2}}(?!\w|[.,]\d)"
_TOKEN = re.compile(
    rf"(?P<cell>{BRACKETED_CELL}|{_NAMED_CELL}|{_BARE_CELL})"
    r"|(?P<size>\b\d+\s?[x×]\s?\d+\b)|(?P<number>(?:\bx|\b)\d{1,18}(?:\.\d+)?(?:x\b|\b))"
    r"|(?P<word>[^\W_]+(?:'[^\W_]+)?)|(?P<mark>[,;:()=→])|(?P<arrow>[↑↓←↗↘↙↖])"
    r"|(?P<sign>\.\.\.|~~|!=|[^\s\w\"'`*^×.!#|/\\\[\]{}<>$&+•·–—✓✔-]|(?<= )-(?=\d))",
    re.IGNORECASE,
)
_ONLY_NUMBERS = re.compile(r"""[-\d\s,;|/>→"'.]+""")
_DASH_AS_SEPARATOR = re.compile(r"(?<=\d)-(?=\d)")
_COMPOUND = re.compile(r"(?<![\w-])(north|south|up|down)-(east|west|left|right)(?![\w-])", re.I)
_COUNTED_LETTERS = re.compile(r"(?:[A-Z](?:X?\d{1,9})?)+|(?:(?:\d{1,9}X?)?[A-Z])+")
_COUNTED_WORD = re.compile(r"([A-Z]{2,}?)X?(\d{1,9})")

_UP_AND_DOWN = {"UP": "N", "DOWN": "S", "NORTH": "N", "SOUTH": "S"}
_SIDEWAYS = {"RIGHT": "E", "LEFT": "W", "EAST": "E", "WEST": "W"}
_STRAIGHT = _UP_AND_DOWN | _SIDEWAYS
_SLANTED = {a + b: _UP_AND_DOWN[a] + _SIDEWAYS[b] for a in _UP_AND_DOWN for b in _SIDEWAYS}
_SPELT_OUT = {"CLOCKWISE": "CW", "COUNTERCLOCKWISE": "CCW", "ANTICLOCKWISE": "CCW"}
_STAIRS = {"UPSTAIRS": "UP", "DOWNSTAIRS": "DOWN"}
_PAGE_LETTERS = {"U": "N", "R": "E", "D": "S", "L": "W"}
ARROWS = dict(zip("↑→↓←↗↘↙↖", ("N", "E", "S", "W", *DIAGONAL_NAMES), strict=True))
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: value for value, word in enumerate(_NUMBER_WORDS.split())}
_NUMBERS |= {"once": 1, "twice": 2, "thrice": 3}
# Unless they are in capitals or stand among moves, these are no moves.
_ALSO_ENGLISH = {
    "we",
    "see",
    "sees",
    "seen",
    "new",
    "news",
    "sense",
    "dull",
    "url",
    "in",
    "a",
    "ed",
}
_LIKE_A_NAME = re.compile("[NESW][nesw]{1,4}|[UDLR][udlr]{1,4}")


@dataclass(slots=True)
class Token:
    """`style` tells apart the ways of spelling a move, as one may be a gloss of another."""

    kind: Literal["cell", "move", "number", "word", "mark"]
    text: str
    cell: Cell = ()
    sides: tuple[str, ...] = ()
    style: str = ""
    number: float = 0
    count: int | None = None  # How often a move is made, where the text says so.
    or_length: Unit | None = None  # The unit, if the count may instead be the route's length.
    after: Literal["step", "line", "word"] = "step"  # What lies between it and the step before.

    @property
    def is_step(self) -> bool:
        return self.kind in ("cell", "move")


class Vocabulary:
    """The moves of one shape. `SE` may be two steps or one, and `up` may be stairs."""

    def __init__(self, names: frozenset[str], parts: int, diagonal: bool) -> None:
        self.names = names
        self.parts = parts  # Of a cell's address.
        self.slanted = diagonal or not names.isdisjoint(DIAGONAL_NAMES)
        self.has_compass = not names.isdisjoint([*"NESW", *DIAGONAL_NAMES])
        self.words = {word: side for word, side in (_SPELT_OUT | _STAIRS).items() if side in names}
        if self.has_compass:
            self.words |= _STRAIGHT | _SLANTED
        self.words |= {name: name for name in names if len(name) > 1}
        stairs = {name[0]: name for name in _STAIRS.values() if name in names}
        self.letters = (_PAGE_LETTERS if self.has_compass else {}) | stairs
        # Where N and S are no sides of their own, they only begin a name.
        pairs = ["[NS][EW]"] if self.slanted and "N" not in names else []
        packable = {*self.words, *names, *("NESW" if self.has_compass else ""), *stairs}
        packable -= {*_SLANTED, *DIAGONAL_NAMES}
        self.packed = re.compile("|".join([*pairs, *sorted(packable, key=len, reverse=True)]))

    def tokens(self, sentence: str, alone: bool = False, arrows: bool = False) -> list[Token]:
        """Split a sentence.

        `alone` says that it is the whole answer, and `arrows` that the answer has arrows for moves.
        """
        sentence = _DASH_AS_SEPARATOR.sub(" ", sentence)
        if cells := self._bare_cells(sentence):
            return cells
        if self.slanted:
            sentence = _COMPOUND.sub(r"\1\2", sentence)
        tokens = list(self._scan(sentence))
        words = [token for token in tokens if token.kind != "mark"]
        sure = sum(token.is_step and not _is_english(token.text) for token in words)
        among_moves = all(token.is_step for token in words) and (
            sure or (alone and len(words) == 1)
        )
        for at, token in enumerate(tokens):
            if token.kind == "move" and _is_english(token.text) and not among_moves:
                tokens[at] = Token("word", token.text)
        if self.has_compass and "→" in sentence:
            _find_right_arrows(tokens, arrows)
        return tokens

    def _scan(self, sentence: str) -> Iterator[Token]:
        for match in _TOKEN.finditer(sentence):
            kind, text = match.lastgroup, match[0]
            if kind == "cell":
                cell = cell_of(text)
                if len(cell) != self.parts:
                    raise UnreadableError(
                        f"expected cells of {self.parts} numbers, found {text!r:.40}"
                    )
                yield Token("cell", text, cell)
            elif kind == "number":
                yield Token("number", text, number=float(text.strip("xX")))
            elif kind == "word" and text.lower() in _NUMBERS:
                yield Token("number", text, number=_NUMBERS[text.lower()])
            elif kind == "word":
                yield from self._moves(text) or [Token("word", text)]
            elif kind == "arrow" and self.has_compass:
                yield Token("move", text, sides=(ARROWS[text],), style="arrow")
            elif kind != "size" and not _is_ornament(text):
                yield Token("mark" if kind == "mark" else "word", text)

    def _moves(self, text: str) -> list[Token]:
        word = text.upper()
        if sides := self._sides(word):
            return [Token("move", text, sides=sides, style=self._style(word))]
        if word.isalpha():
            return []
        if match := _COUNTED_WORD.fullmatch(word):
            counted = [(match[1], match[2])] if match[1] in self.words else []
        else:
            counted = []
        if not counted and _COUNTED_LETTERS.fullmatch(word):
            counted = re.findall(r"([A-Z])(?:X?(\d+))?", word)
            if word[0].isdigit():
                counted = [(name, n) for n, name in re.findall(r"(?:(\d+)X?)?([A-Z])", word)]
        moves = [
            Token(
                "move", text, (), self._sides(name), self._style(name), count=int(n) if n else None
            )
            for name, n in counted
        ]
        return moves if all(move.sides for move in moves) else []

    def _sides(self, word: str) -> tuple[str, ...]:
        word = word.removesuffix("WARDS").removesuffix("WARD")
        word = (
            word[:-1]
            if word in ("UPS", "RIGHTS", "DOWNS", "LEFTS") and "UP" not in self.names
            else word
        )
        if word in self.words or word in self.names:
            return (self.words.get(word, word),)
        if self.slanted and word in DIAGONAL_NAMES:
            return (word,)
        if word and self.letters and not word.strip("".join(self.letters)):
            sides = tuple(self.letters[letter] for letter in word)
            return (self._sides("".join(sides)) or sides) if self.slanted else sides
        parts = self.packed.findall(word)
        if sum(map(len, parts)) != len(word):
            return ()
        return tuple(self.words.get(part) or self.letters.get(part, part) for part in parts)

    def _style(self, word: str) -> str:
        if re.match("NORTH|EAST|SOUTH|WEST", word):
            return "compass word"
        if re.match("UP|RIGHT|DOWN|LEFT", word):
            return "page word"
        return "page letter" if word[0] in _PAGE_LETTERS else "letter"

    def _bare_cells(self, line: str) -> list[Token]:
        """Read `0 0, 0 1` or `0, 0; 0, 1`, where one separator joins and another parts."""
        if not _ONLY_NUMBERS.fullmatch(line):
            return []
        pieces = re.split(r"(-?\d{1,18})(?:\.0*(?!\d))?", line)
        numbers, between = pieces[1::2], pieces[2:-1:2]
        partings = set(between[self.parts - 1 :: self.parts])
        joins = {gap for at, gap in enumerate(between, 1) if at % self.parts}
        if len(numbers) % self.parts or len(joins) != 1 or joins & partings:
            return []
        if any(not gap or "." in gap for gap in between):
            return []
        cells = zip(*(map(int, numbers[at :: self.parts]) for at in range(self.parts)), strict=True)
        return [Token("cell", str(cell), cell) for cell in cells]


_remembered_vocabulary = lru_cache(maxsize=16)(Vocabulary)


def vocabulary_of(rules: Rules) -> Vocabulary:
    grid = rules.grid
    return _remembered_vocabulary(grid.tiling.move_names, len(grid.dimensions), rules.diagonal)


def cell_of(text: str) -> Cell:
    return tuple(map(int, re.findall(r"(-?\d+)(?:\.0*)?", text)))


def _is_ornament(sign: str) -> bool:
    return (
        len(sign) == 1 and (sign == "✅" or sign >= "\U0001f300") and sign not in "👎🚫🛑🤔🤷🙃💀"
    )


def _is_english(word: str) -> bool:
    return not word.isupper() and (
        word.lower() in _ALSO_ENGLISH or bool(_LIKE_A_NAME.fullmatch(word))
    )


def _find_right_arrows(tokens: list[Token], text_has_arrows: bool) -> None:
    """Make `→` a move where it does not just part steps, or stand for `to`."""
    steps = [at for at, token in enumerate(tokens) if token.is_step]
    among_arrows = any(tokens[at].style == "arrow" for at in steps)
    has_words = any(token.kind == "word" for token in tokens)
    alone = not steps and (not has_words or any(token.text == ":" for token in tokens))
    for at, token in enumerate(tokens):
        if token.text == "→":
            bracketed = [near.text for near in tokens[at - 1 : at + 2]] == ["(", "→", ")"]
            outside = text_has_arrows and bool(steps) and not steps[0] < at < steps[-1]
            if bracketed or among_arrows or alone or outside:
                tokens[at] = Token("move", "→", sides=("E",), style="arrow")


def spelled(tokens: Iterable[Token]) -> list[str]:
    """List the sides of these tokens' moves, each as often as it is counted."""
    sides: list[str] = []
    for token in tokens:
        if token.count is not None and len(sides) + token.count > MOST_COUNTED_STEPS:
            raise UnreadableError(f"its counts add up to over {MOST_COUNTED_STEPS:,} steps")
        sides += token.sides * (1 if token.count is None else token.count)
    return sides
