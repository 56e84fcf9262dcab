"""Whether the remarks round an answer can change it. One that may raises `UnreadableError`.

- After the answer a remark must consist of neutral words, as any other may take the answer back.
- Before the answer it is working. That may reject other routes, but not the one that is given, and
  it may not cast doubt on what follows.
"""

import re
from collections.abc import Sequence

from mazewalk.grading.answers.claims import NoPath, UnreadableError
from mazewalk.grading.answers.prose import english
from mazewalk.grading.answers.prose.routes import cells_passed, read_route
from mazewalk.grading.answers.prose.sentences import Sentence
from mazewalk.grading.answers.prose.statements import Part, Statement, steps_of
from mazewalk.grading.answers.prose.words import cell_of, spelled
from mazewalk.grading.rules import Rules
from mazewalk.shapes.shape import Cell

_POINTS_FORWARD = english.HEADS | {"following", "follows", "below", "here", "here's", "next"}
_POINTS_BACK = {"this", "that", "it", "my", "answer"}
_DETOURS = {"around", "round", "past", "through", "via", "backtrack"}
_REASONING = english.NEUTRAL | english.TERRAIN | english.NEGATIONS | english.REASONS
_WORKING = _REASONING | english.OPENERS
_UNSETTLING = (english.DOUBTS | english.REJECTIONS) - english.TERRAIN
_DOUBTS_OF_A_DENIAL = english.DOUBTS - _REASONING - english.CONTRASTS
_ONWARD = re.compile(r"\b(?:reach|path|route|solution|way|get|connect|solv)", re.IGNORECASE)
_LIKE_A_CELL = re.compile(
    r"""(?=.*\d) (?: (?:(?![^\W\d_]{3}).)+  # No word of three letters, as in `O, 0`.
                  | [^\s,;]*[,;][^\s,;]*   # As in `0,NaN`.
                  | \([^,]*,[^,]*\) )      # As in `(NaN, 0)`.
    """,
    re.VERBOSE,
)
_NEGATIVE_PREFIX = re.compile("un|in[cvf]|im|mis|non|dis|counter")


def doubt(text: str) -> UnreadableError:
    shown = text if len(text) < 60 else text[:57] + "..."
    return UnreadableError(f"cannot tell what {shown!r} does to the answer")


def is_same_route(cells: list[Cell], statement: Statement) -> bool:
    if statement.claim is None:
        return cells == statement.cells
    marked = () if isinstance(statement.claim, NoPath) else statement.claim.cells
    return 0 < len(marked) <= len(cells) and set(marked) <= set(cells)


def check_working(parts: Sequence[Part], answer: Statement, rules: Rules) -> str:
    """Check all that comes before the answer, and return any text that may be a part of it."""
    is_sure = answer.labelled or answer.has(english.REVISIONS)
    has_tried = False  # Whether the working has come to a route, which doubts may then be about.
    stray = ""
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        if isinstance(part, Statement):
            has_tried = True
            continue
        if part.steps:
            has_tried = True
            harmless = _is_other_route(part, following, answer, rules)
            stray = stray if is_sure else part.text
        elif isinstance(answer.claim, NoPath):
            harmless = _leads_to_no_path(part, has_tried)
        else:
            unsettles = not _UNSETTLING.isdisjoint(part.words) and not (has_tried and is_sure)
            harmless = not unsettles and not english.LIKE_NO_PATH.search(part.text)
            stray = _damaged_cell(part, answer, rules) or stray
        if not harmless:
            raise doubt(part.text)
    if answer.has(english.CONTRASTS) and not (has_tried or answer.labelled):
        raise doubt(answer.text)  # As in `anything but ...`.
    lead = parts[-1] if parts else None
    if isinstance(lead, Sentence) and not _introduces(lead, answer, has_tried):
        raise doubt(lead.text)
    return stray


def _is_other_route(
    sentence: Sentence, following: Part | None, answer: Statement, rules: Rules
) -> bool:
    """Steps in the working must be rejected, or be a piece that a labelled answer outweighs."""
    tokens = steps_of(sentence.tokens)
    words = {*sentence.words, *(following.words if isinstance(following, Sentence) else ())}
    rejects = not english.REJECTIONS.isdisjoint(sentence.words)
    is_doubted = not words.isdisjoint(english.REJECTIONS | english.DOUBTS)
    has_route = len(tokens) > 1 or len(tokens[0].sides) > 1
    cells = cells_passed(read_route(tokens, rules), rules)
    if is_same_route(cells, answer):
        # Models ask themselves whether a route works, and then give it.
        return answer.labelled and words.isdisjoint(english.REJECTIONS)
    if has_route and cells[-1] in rules.maze.goals and not is_doubted:
        return not any(token.sides for token in tokens) and answer.labelled
    goes_on = bool(answer.words) and answer.words[0] in english.CONTINUATIONS
    return answer.labelled or answer.has(english.REVISIONS) or (rejects and not goes_on)


def _leads_to_no_path(sentence: Sentence, has_tried: bool) -> bool:
    """Say whether a remark is about the maze, and not about why its writer has no answer."""
    words = set(sentence.words)
    if english.HAS_PATH.search(sentence.text) and words.isdisjoint(english.NEGATIONS):
        return False
    if english.EXCUSE.search(sentence.text) or words & _DOUBTS_OF_A_DENIAL:
        return False
    is_about_ways = words & (english.TERRAIN | english.MOTIONS) or _ONWARD.search(sentence.text)
    if words & english.NEGATIONS and not is_about_ways:
        return has_tried
    is_about_maze = not words.isdisjoint(english.TERRAIN | english.MAZE_WORDS)
    return has_tried or is_about_maze or words <= _WORKING


def _introduces(lead: Sentence, answer: Statement, has_tried: bool) -> bool:
    """Say whether the sentence just before the answer is known to say nothing against it."""
    announces = lead.text.endswith(":")
    if lead.words[-1:] == ["or"] or (announces and lead.steps and isinstance(answer.claim, NoPath)):
        return False
    points_forward = not _POINTS_FORWARD.isdisjoint(lead.words)
    is_closed = lead.text.endswith((".", "!", "?")) or answer.labelled
    if not announces and (lead.steps or has_tried or (is_closed and not points_forward)):
        return True
    capitalised = lead.tokens[1:] if announces or points_forward else lead.tokens
    names = {token.text.lower() for token in capitalised if token.text[0].isupper()} - _UNSETTLING
    names = {name for name in names if not _NEGATIVE_PREFIX.match(name)}
    known = _REASONING if isinstance(answer.claim, NoPath) else english.NEUTRAL | english.TERRAIN
    unknown = {word for word in lead.unknown if not re.search(r"\d", word)}
    odd = unknown - known - english.OPENERS - names
    return not odd and not (points_forward and english.TERRAIN.intersection(lead.words))


def _damaged_cell(remark: Sentence, answer: Statement, rules: Rules) -> str:
    """Return a line such as `0,` or `Here it is: 0 0`, which may hold a cell that was not read."""
    text, start = remark.text, rules.maze.start
    if text in map(str, [rules.maze.rows, len(answer.tokens), len(answer.tokens) - 1]):
        return ""  # The size of the maze, or the length of the list.
    ends_with_start = not remark.steps and text[-1].isdigit() and cell_of(text[-40:]) == start
    return text if ends_with_start or _LIKE_A_CELL.fullmatch(text) else ""


def check_remarks(remarks: Sequence[Sentence], answer: Statement, rules: Rules) -> str:
    """Check the remarks from the first statement on, and return any that may be a part of it."""
    is_denial = isinstance(answer.claim, NoPath)
    for remark in remarks:
        if not (_is_reason(remark) if is_denial else _leaves_route_alone(remark, answer)):
            raise doubt(remark.text)
    return next(filter(None, (_damaged_cell(remark, answer, rules) for remark in remarks)), "")


def _leaves_route_alone(remark: Sentence, answer: Statement) -> bool:
    words = set(remark.words)
    if not remark.unknown:
        return words.isdisjoint(english.REVISIONS)
    if not _WORKING.issuperset(remark.unknown) or words & _POINTS_BACK:
        return False
    # As in `SSEE would hit a wall`, or `Going down first is a dead end`.
    theirs = spelled(remark.steps)
    ours = answer.sides if answer.tokens and answer.cells[0] == answer.rules.maze.start else []
    from_start = "first" in words or any(len(step.sides) > 2 for step in remark.steps)
    is_another = bool(theirs and ours) and from_start and theirs[0] != ours[0]
    return is_another and not words.isdisjoint(english.TERRAIN)


def casts_doubt(text: str, weak: frozenset[str] = frozenset()) -> bool:
    """Say whether a text that is not read any further, such as an explanation, has a doubt in it.

    Words that are `weak` count only in a sentence that points back to the answer.
    """
    for sentence in re.split(r"(?<=[.!?])\s|\n", english.REASSURANCES.sub("", text).lower()):
        words = set(re.findall(r"[a-z']+|\?", sentence))
        doubts = words & (english.DOUBTS | english.REJECTIONS)
        if doubts - weak or (doubts and words & _POINTS_BACK):
            return True
    return False


def _is_reason(remark: Sentence) -> bool:
    """Say whether a remark can only be explaining why there is no path."""
    words = set(remark.words)
    about_walls = not words.isdisjoint(english.TERRAIN)
    if english.EXCUSE.search(remark.text) or words & english.REVISIONS - english.CONTRASTS:
        return False
    is_bare_length = bool(remark.lengths) and not words
    if not words <= _REASONING or is_bare_length or english.NO_WALL.search(remark.text):
        return False
    if words & english.NEGATIONS:
        return about_walls or bool(_ONWARD.search(remark.text))
    if about_walls:
        return words.isdisjoint(_DETOURS) or not words.isdisjoint({"every", "all", "any"})
    has_moves = any(step.sides for step in remark.steps)
    return not (has_moves or english.HAS_PATH.search(remark.text) or _ONWARD.search(remark.text))
