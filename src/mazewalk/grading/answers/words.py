"""The words of an answer: cells, moves, and all the rest."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mazewalk.model.grid import DIAGONAL_NAMES
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Cell

_WHOLE = r"(-?\d{1,18})(?:\.0*)?"
_PAIR = rf"{_WHOLE}(?:\s*+[,;]|\s)\s*+{_WHOLE}"
_NAMED_PAIR = rf"\brow\W{{0,4}}?{_WHOLE}\W{{1,4}}col(?:umn)?\W{{0,4}}?{_WHOLE}"
CELL = rf"[(\[{{<]\s*(?:{_PAIR})\s*[)\]}}>]"
_TOKEN = re.compile(
    rf"{CELL}|{_NAMED_PAIR}|(?<![\w.,])(?<!\d-){_WHOLE},{_WHOLE}(?![\w]|[.,]\d)"
    r"|[^\W_]+(?:['’][^\W_]+)?|[:?#]|\.\.\.|[.!](?=\s|$)",
    re.IGNORECASE,
)
_ONLY_A_PAIR = re.compile(rf"""[\s"'|]*{_WHOLE}[\s"',;|]+{_WHOLE}[\s"',;|]*""")
_ONLY_NUMBERS = re.compile(r"[-\d\s,;|/>→]+")
_DASH_AS_SEPARATOR = re.compile(r"(?<=\d)-(?=\d)")
_COMPOUND = re.compile(r"(?<![\w-])(north|south|up|down)-(east|west|left|right)(?![\w-])", re.I)

_UP_AND_DOWN = {"UP": "N", "DOWN": "S", "NORTH": "N", "SOUTH": "S"}
_SIDEWAYS = {"RIGHT": "E", "LEFT": "W", "EAST": "E", "WEST": "W"}
_COMPASS = {
    **_UP_AND_DOWN,
    **_SIDEWAYS,
    **{a + b: _UP_AND_DOWN[a] + _SIDEWAYS[b] for a in _UP_AND_DOWN for b in _SIDEWAYS},
}
_DIRECTION = re.compile("|".join([*_UP_AND_DOWN, *_SIDEWAYS]))
_SPELT_OUT = {"CLOCKWISE": "CW", "COUNTERCLOCKWISE": "CCW", "ANTICLOCKWISE": "CCW"}
_AS_COMPASS = str.maketrans("URDL", "NESW")

# These may stand between the steps of a route without changing it.
_FILLERS = re.compile("and|then|next|finally|first|go|move|to|from|at|start(ing)?|begin|cell|reach")
# Among other words, and unless they are in capitals, these are no moves.
_LIKE_A_NAME = re.compile("[NESW][nesw]{2,4}|[UDLR][udlr]{2,4}")
_ALSO_ENGLISH = {"we", "see", "sees", "seen", "new", "news", "sense", "dull", "url", "in"}


class Token(NamedTuple):
    """A cell, the sides of one or more moves, or else a word or stop that is neither."""

    text: str
    cell: Cell | None = None
    sides: tuple[str, ...] = ()

    @property
    def is_step(self) -> bool:
        return bool(self.cell or self.sides)


class Vocabulary:
    """Which words are moves depends on the shape: `SE` is two steps or one."""

    def __init__(self, maze: Maze, diagonal: bool, one_word: bool) -> None:
        self.one_word = one_word
        self.names = layout_of(maze).grid.tiling.move_names
        self.slanted = diagonal or not self.names.isdisjoint(DIAGONAL_NAMES)

    def tokens(self, line: str) -> list[Token]:
        """Split a line, leaving out separators and fillers."""
        if pair := _ONLY_A_PAIR.fullmatch(line):
            return [Token(line, (int(pair[1]), int(pair[2])))]
        line = _DASH_AS_SEPARATOR.sub(" ", line)
        if pairs := _bare_pairs(line):
            return pairs
        if self.slanted:
            line = _COMPOUND.sub(r"\1\2", line)
        tokens = list(self._scan(line))
        if len(tokens) > 3 and all(token.is_step or token.text == ":" for token in tokens):
            return [token for token in tokens if token.is_step]
        sentence = len(tokens) > 1 and all(_is_english(token.text) for token in tokens)
        if not sentence and all(token.is_step or token.text in ".!" for token in tokens):
            return tokens
        return [Token(token.text) if _is_english(token.text) else token for token in tokens]

    def _scan(self, line: str) -> Iterator[Token]:
        for match in _TOKEN.finditer(line):
            if match.lastindex:
                row, col = (int(number) for number in match.groups() if number)
                yield Token(match[0], (row, col))
            elif not _FILLERS.fullmatch(match[0].lower()):
                word = match[0]
                is_name = not self.one_word and _LIKE_A_NAME.fullmatch(word)
                yield Token(word, None, () if is_name else self._sides(word.upper()))

    def _sides(self, word: str) -> tuple[str, ...]:
        if _SPELT_OUT.get(word, word) in self.names:
            return (_SPELT_OUT.get(word, word),)
        if self.names.isdisjoint(_COMPASS.values()):
            return ()
        if word in _COMPASS:
            return (_COMPASS[word],)
        if not _DIRECTION.sub("", word):
            word = "".join(_COMPASS[part] for part in _DIRECTION.findall(word))
        if not word.strip("URDL"):
            word = word.translate(_AS_COMPASS)
        if word.strip("NESW"):
            return ()
        if self.slanted and "N" not in self.names:  # There N and S only begin a name.
            return tuple(re.findall("[NS][EW]|.", word))
        return (word,) if self.slanted and word in DIAGONAL_NAMES else tuple(word)


def _bare_pairs(line: str) -> list[Token]:
    """Read `0 0, 0 1` or `0, 0; 0, 1`, where one separator joins and another parts."""
    if not _ONLY_NUMBERS.fullmatch(line):
        return []
    parts = re.split(r"(-?\d{1,18})", line)
    numbers, joins, partings = parts[1::2], set(parts[2:-1:4]), set(parts[4:-1:4])
    if len(numbers) % 2 or len(joins) != 1 or joins & partings or "" in joins | partings:
        return []
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    return [Token(f"{row},{col}", (int(row), int(col))) for row, col in pairs]


def _is_english(word: str) -> bool:
    return word.lower() in _ALSO_ENGLISH and not word.isupper()
