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
# Counts follow their moves, as in R2Dx3, or come first, as in 2R3xD. X is never a move.
_COUNT_AFTER = re.compile(r"([A-WYZ])(?:X?(\d{1,9}))?")
_COUNT_BEFORE = re.compile(r"(?:(\d{1,9})X?)?([A-WYZ])")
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
_ALSO_ENGLISH = {"we", "see", "sees", "seen", "new", "news", "sense", "dull", "url", "in", "ed"}
_LIKE_A_NAME = re.compile("[NESW][nesw]{1,4}|[UDLR][udlr]{1,4}")
# Any other emoji counts as an unknown word, as it may be a frown.
_ORNAMENTS = frozenset("✅🎉🥳😀😃😄😁😊🙂😎👍👌👉🙌🙏🏁🏆🚩🎯🚀✨🌟💡📍📌🧭🗺🧩🟢")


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
        if not pairs:  # Then SE is two moves where it stands among others.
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
        self._unmake_english_moves(tokens, alone)
        if self.has_compass and "→" in sentence:
            _find_right_arrows(tokens, arrows)
        return tokens

    def _unmake_english_moves(self, tokens: list[Token], alone: bool) -> None:
        """Make words of `we`, `see` and `in`, unless they stand as moves do."""
        words = [token for token in tokens if token.kind != "mark"]
        if all(token.is_step for token in words):
            has_sure_step = not all(_is_english(token.text) for token in words)
            if has_sure_step or (alone and len(words) == 1):
                return
        for at, token in enumerate(tokens):
            if token.kind == "move" and _is_english(token.text):
                # A side's own name is a move in `cw, in, cw`, and a word in `in 4 steps`.
                is_own_name = token.sides == (token.text.upper(),)
                if not is_own_name or any(map(_is_object, tokens[at + 1 : at + 2])):
                    tokens[at] = Token("word", token.text)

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
            elif kind != "size" and text not in _ORNAMENTS:
                yield Token("mark" if kind == "mark" else "word", text)

    def _moves(self, text: str) -> list[Token]:
        word = text.upper()
        if sides := self._sides(word):
            return [Token("move", text, sides=sides, style=self._style(word))]
        if word.isalpha():
            return []
        moves = [
            Token("move", text, (), self._sides(name), self._style(name), count=count)
            for name, count in self._counted_names(word)
        ]
        return moves if all(move.sides for move in moves) else []

    def _counted_names(self, word: str) -> list[tuple[str, int | None]]:
        """Split a word such as `RIGHT2`, `R2D` or `2RD` into names and their counts."""
        if (match := _COUNTED_WORD.fullmatch(word)) and match[1] in self.words:
            return [(match[1], int(match[2]))]
        pattern = _COUNT_BEFORE if word[0].isdigit() else _COUNT_AFTER
        if pattern.sub("", word):
            return []
        pairs = (pair[::-1] if word[0].isdigit() else pair for pair in pattern.findall(word))
        return [(name, int(count) if count else None) for name, count in pairs]

    def _sides(self, word: str) -> tuple[str, ...]:
        word = word.removesuffix("WARDS").removesuffix("WARD")
        if word in ("UPS", "RIGHTS", "DOWNS", "LEFTS") and "UP" not in self.names:
            word = word.removesuffix("S")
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


def _is_object(token: Token) -> bool:
    """Say whether a token could be what a preposition before it is about."""
    return token.kind in ("word", "number") and token.text.lower() not in ("then", "and", "to")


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
        sides += token.sides * (1 if token.count is None else token.count)
    return sides
