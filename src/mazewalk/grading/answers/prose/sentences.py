"""What one sentence holds: its steps with their counts, the lengths that it states, and words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from mazewalk.grading.answers.claims import Length, Unit, UnreadableError
from mazewalk.grading.answers.prose import english
from mazewalk.grading.answers.prose.words import (
    BRACKETED_CELL,
    Token,
    Vocabulary,
    spelled,
    vocabulary_of,
)
from mazewalk.grading.rules import Rules

_ITEM_NUMBER = re.compile(
    r"^[ \t*#>•-]*(?:step *#?\d+(?: *[.):-]|(?= +(?:go|move)\b))|move *#?\d+ *[.):]"
    r"|\(?\d+[.):](?!\d)|\[\d+\]|#\d+\b|[a-z]\)(?= +\w)|\d+(?=\s+[(\[]\d+[,\]]))[* ]*",
    re.IGNORECASE,
)
_INLINE_NUMBER = re.compile(rf"{BRACKETED_CELL}|(?<!\S)(?:step +)?(\d+)[.):] ", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\.\.\.)(?<!\b[ie]\.[eg]\.)\s+(?![\d\s,.]{0,40}[)\]])")
_LONG_GAP = re.compile(r"[^\S\n]{40,}")  # Some patterns would scan it again from each space.
_SIDE = r"up|down|left|right|north|south|east|west"
_LEGEND = re.compile(
    rf"\b([UDLRNSEW])['\"]? *(?:=|means|stands for|for|is) *['\"]?((?i:{_SIDE}))\b"
)
_CELLS = rf"{BRACKETED_CELL}(?:(?:,? and |, ){BRACKETED_CELL})*"
_WALL = r"(?:walls?|obstacles?|blocked(?: cells?)?)"
_WALL_MENTION = re.compile(
    rf"\b(?:(?:avoid\w*|around|bypass\w*) (?:the )?(?:{_WALL} (?:at|in|on) )?"
    rf"|(?<!into a )(?<!into the )(?<!through a )(?<!through the )"
    rf"{_WALL}(?: are| is)?(?: at| in|:) )"
    rf"{_CELLS}|{_CELLS} (?:is|are) (?:an? )?{_WALL}",
    re.IGNORECASE,
)
_EXPLAINS_SYMBOLS = re.compile(r"mark|show|denote|represent|legend|open|free", re.IGNORECASE)
_PROGRESS = re.compile(r"^(\w+ing\b.*)\.\.\.$")  # As in `Solving the maze...`.
# Lines about the author or the run, whose values can be anything.
_ASIDE = re.compile(
    r"\W*(?:(?:student|author|name|date|file|id|seed|sep|class|course|elapsed|(?:\w+ ?)?time)"
    r"(?: name| id| taken)?\s*[:=]|(?:submitted|written) by\b).{0,60}",
    re.IGNORECASE,
)

_LONGEST_PROSE = 2000  # In characters. A longer sentence is a list of steps.
_MOST_COUNTED_STEPS = 1_000_000

_KNOWN = english.NEUTRAL | english.REVISIONS
_GOING_ON = {"more", "continue", "keep", "return"}
_UNITS: dict[str, Unit] = {"step": "steps", "move": "steps", "cost": "cost"}
_UNITS |= dict.fromkeys(["cell", "tile", "square", "node", "position"], "cells")
_UNITS |= dict.fromkeys(["length", "distance", "total", "long"], "any")
_COUNT_UNITS = {"step", "move", "cell", "tile", "square", "time", "unit", "space", "place"}
_COUNT_LINKS = {"x", "for", "by", "to", "the", "more", "another", "exactly", "a", "further"}
_ORDINAL_NOUNS = {"row", "column", "col", "floor", "level", "ring"}
_BEFORE_LENGTH = {"of", "the", "path", "route", "is", "was", "taken", "this", "traversing", "count"}
_BEFORE_LENGTH |= {"shortest", "through", "maze", "in", "on", ":", "=", "(", ")"}


@dataclass(eq=False)
class Sentence:
    """`unknown` has the words and numbers that could change what the steps mean."""

    text: str
    tokens: list[Token]
    lengths: list[Length] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    ambiguous: bool = False  # A count stands between two moves, and may belong to either.
    counted: int = 0  # The sum of its moves' counts.

    @property
    def steps(self) -> list[Token]:
        return [token for token in self.tokens if token.is_step]

    @property
    def words(self) -> list[str]:
        return [token.text.lower() for token in self.tokens if token.kind == "word"]


def split_sentences(text: str) -> Iterator[str]:
    """Yield sentences and main clauses, without the numbers of list items."""
    for line in filter(None, _LONG_GAP.sub("  ", text).split("\n")):
        for item in _items(line):
            bare = english.INTERJECTION.sub("", _ITEM_NUMBER.sub("", item))
            for sentence in _SENTENCE_END.split(bare):
                clauses = english.CLAUSE_BEGINS.split(sentence)
                if len(sentence) < _LONGEST_PROSE:
                    clauses[:1] = english.OPENING_REASON.split(clauses[0])
                yield from filter(None, map(str.strip, clauses))


def _items(line: str) -> list[str]:
    """Cut a line such as `1. right 2. down` before each of its numbers."""
    numbers = [match for match in _INLINE_NUMBER.finditer(line) if match[1]]
    if len(numbers) < 2 or any(match[1] != str(n) for n, match in enumerate(numbers, 1)):
        return [line]
    if line[: numbers[0].start()].rstrip()[-1:] not in ":":  # As in `right 1. down 2. `.
        return [line]
    cuts = [0, *(match.start() for match in numbers), len(line)]
    return [line[begin:end] for begin, end in pairwise(cuts)]


def read_sentence(text: str, rules: Rules, alone: bool, arrows: bool, counted: int) -> Sentence:
    """`alone` and `arrows` are those of `Vocabulary.tokens`. `counted` sums the earlier counts."""
    vocabulary = vocabulary_of(rules)
    plain = "" if _ASIDE.fullmatch(text) else _without_harmless_phrases(text, vocabulary, rules)
    tokens = _without_task(vocabulary.tokens(plain, alone, arrows), rules)
    sentence = Sentence(text, list(_without_echoes(tokens)))
    sentence.unknown += _further_steps(sentence.tokens)
    _read_numbers(sentence)
    sentence.counted = sum(token.count or 0 for token in sentence.tokens)
    if counted + sentence.counted > _MOST_COUNTED_STEPS:
        raise UnreadableError(f"its counts add up to over {_MOST_COUNTED_STEPS:,} steps")
    _drop_glosses(sentence)
    if retreat := english.RETREATS.search(plain):
        sentence.unknown.append(retreat[0])
    sentence.unknown += [word for word in sentence.words if word not in _KNOWN]
    return sentence


def _further_steps(tokens: list[Token]) -> list[str]:
    """Return words after the last step that tell of more, as in `RRDD and then one more step`."""
    tail = [token.text.lower() for token in takewhile(lambda t: not t.is_step, tokens[::-1])]
    if len(tail) == len(tokens) or any(word.startswith(("reach", "arriv")) for word in tail):
        return []
    # A `then` at the very end leads on to the next line.
    return [word for at, word in enumerate(tail) if word in _GOING_ON or (at and word == "then")]


def _without_harmless_phrases(text: str, vocabulary: Vocabulary, rules: Rules) -> str:
    def unless_open(match: re.Match[str]) -> str:
        cells = [token.cell for token in vocabulary.tokens(match[0]) if token.cell]
        walls = all(rules.grid.contains(*cell) and rules.is_wall(cell) for cell in cells)
        return " note " if walls else match[0]

    def unless_redefined(match: re.Match[str]) -> str:
        letter, word = (vocabulary.tokens(part)[0].sides for part in match.groups())
        return " note " if letter == word else f"{match[0]} ?"

    if len(text) < _LONGEST_PROSE:
        text = _PROGRESS.sub(r"\1", text)
        text = _LEGEND.sub(unless_redefined, _WALL_MENTION.sub(unless_open, text))
        text = english.IDIOMS.sub(" note ", english.REASSURANCES.sub(" note ", text))
    return text


def _without_task(tokens: list[Token], rules: Rules) -> list[Token]:
    """Leave out `from (0, 0) to (4, 4)`, which says what is asked and not how it is done."""
    maze = rules.maze
    places = [at for at, token in enumerate(tokens) if token.is_step]
    for first, second in pairwise(places):
        ends = tokens[first].cell, tokens[second].cell
        start, goal = ends if ends[0] == maze.start else ends[::-1]
        between = {token.text.lower() for token in tokens[first:second]}
        is_task = start == maze.start and goal in maze.goals and between & {"to", "and", "from"}
        if is_task and goal not in rules.grid.beside(*start):
            return [*tokens[:first], *tokens[first + 1 : second], *tokens[second + 1 :]]
    return tokens


def _without_echoes(tokens: list[Token]) -> Iterator[Token]:
    """Leave out what adds nothing to the move before it, as in `down (south)` or `down again`."""
    at = 0
    while at < len(tokens):
        yield (token := tokens[at])
        at += 1
        if token.sides and _stem(tokens, at) == "again":
            at += 1
        elif token.sides and (_stem(tokens, at), _stem(tokens, at + 2)) == ("(", ")"):
            echo = tokens[at + 1]
            at += 3 if (echo.sides, echo.count) == (token.sides, token.count) else 0
        elif token.sides and (_stem(tokens, at), _stem(tokens, at + 2)) == (",", ")"):
            at += tokens[at + 1].kind == "number"  # The comma of `("down", 4)`.


def _read_numbers(sentence: Sentence) -> None:
    """Make each number the count of a move, or a length. Any other is unknown."""
    tokens = sentence.tokens
    is_legend = not sentence.steps and bool(_EXPLAINS_SYMBOLS.search(sentence.text))
    used: set[int] = set()
    for at, token in enumerate(tokens):
        if token.kind != "number":
            continue
        before = _nearest(tokens, at, -1, {*_COUNT_LINKS, "(", ":", "="})
        after = _nearest(tokens, at, 1, _COUNT_LINKS | _COUNT_UNITS)
        unit = _unit(tokens, at)
        if _stem(tokens, at - 1) in _ORDINAL_NOUNS:
            continue
        used.update(near for near in (at - 1, at + 1) if _stem(tokens, near) == "x")
        if move := _counted_move(sentence, at, before, after):
            move.count = int(token.number)
            move.or_length = unit or ("any" if _stem(tokens, at - 1) == "(" else None)
            used.update(range(at, after if _stem(tokens, at + 1) in _COUNT_UNITS else at + 1))
        elif unit:
            sentence.lengths.append(Length(token.number, unit))
        elif len(tokens) == 1:
            sentence.lengths.append(Length(token.number, "any"))
        elif token.text.lower() != "one" and not (is_legend and token.text in ("0", "1", "2")):
            sentence.unknown.append(token.text)
    sentence.tokens = [
        token for at, token in enumerate(tokens) if token.kind != "number" and at not in used
    ]


def _counted_move(sentence: Sentence, at: int, before: int, after: int) -> Token | None:
    tokens = sentence.tokens

    def free_move(place: int) -> Token | None:
        token = tokens[place] if 0 <= place < len(tokens) else None
        return token if token and len(token.sides) == 1 and token.count is None else None

    earlier, later = free_move(before), free_move(after)
    if tokens[at].number % 1:
        return None
    if earlier and later:
        following = _nearest(tokens, after, 1, _COUNT_LINKS)
        sentence.ambiguous |= following == len(tokens) or tokens[following].kind != "number"
    return earlier or later


def _nearest(tokens: list[Token], at: int, way: int, skipped: set[str]) -> int:
    """Return the place of the nearest token on one side that is not among those skipped."""
    at += way
    while _stem(tokens, at) in skipped:
        at += way
    return at


def _stem(tokens: list[Token], at: int) -> str:
    word = tokens[at].text.lower() if 0 <= at < len(tokens) and not tokens[at].is_step else ""
    return word if word in ("is", "was", "this") else word.removesuffix("s")


def _unit(tokens: list[Token], at: int) -> Unit | None:
    """Return what a number measures, as in `4 steps` or `the length of the path is 5`."""
    following = _stem(tokens, _nearest(tokens, at, 1, {"total", "("}))
    if following in ("step", "move", "long") or _UNITS.get(following) == "cells":
        return _UNITS[following]
    place = _nearest(tokens, at, -1, _BEFORE_LENGTH)
    is_label = place >= 0 and tokens[place].text.lower() not in ("step", "move", "cell", "tile")
    return _UNITS.get(_stem(tokens, place)) if is_label else None


def _drop_glosses(sentence: Sentence) -> None:
    """Leave out moves in brackets that repeat those before them, as in `RD (right, down)`."""
    kept: list[Token] = []
    opened = None
    for token in sentence.tokens:
        if token.text == "(":
            opened = len(kept)
        elif token.text == ")" and opened is not None:
            inside = [step for step in kept[opened:] if step.sides]
            gloss = spelled(inside)
            recent = [
                step for step in kept[max(opened - 4 * len(gloss) - 4, 0) : opened] if step.is_step
            ]
            before = spelled(recent) if recent and recent[-1].sides else []
            if gloss and before and not _is_bracketed(kept, opened):
                if before[-len(gloss) :] == gloss:
                    kept[opened:] = [other for other in kept[opened:] if not other.sides]
                else:
                    sentence.unknown.append(inside[0].text)
            opened = None
        kept.append(token)
    sentence.tokens = kept


def _is_bracketed(tokens: list[Token], opened: int) -> bool:
    """Say whether the move before this bracket has brackets too, as in `(right) (down)`."""
    place = next(at for at in range(opened - 1, -1, -1) if tokens[at].sides)
    return tokens[place + 1].text == ")"
