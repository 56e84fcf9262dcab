"""Deciding which statements of a text are its answer."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from mazewalk.grading.answers.claims import (
    Answer,
    CellList,
    Claim,
    Length,
    Marks,
    UnreadableError,
)
from mazewalk.grading.answers.prose import english
from mazewalk.grading.answers.prose.remarks import (
    check_remarks,
    check_working,
    doubt,
    is_same_route,
)
from mazewalk.grading.answers.prose.routes import read_route, to_goal
from mazewalk.grading.answers.prose.sentences import Sentence
from mazewalk.grading.answers.prose.statements import Part, Sorter, Statement
from mazewalk.grading.answers.prose.words import Token, spelled
from mazewalk.grading.rules import Rules
from mazewalk.shapes.shape import Cell

_MOST_STATEMENTS = 200  # Each is compared with the others, and only a model in a loop has more.


def read_prose(text: str, rules: Rules, grids: Sequence[Marks]) -> Answer:
    """Read a text whose grids have been taken out."""
    sorter = Sorter(text, rules, grids)
    parts = sorter.parts
    standing = _standing(parts, rules)
    if not standing:
        if unsure := [part for part in parts if isinstance(part, Sentence) and part.steps]:
            raise doubt(unsure[-1].text)
        raise UnreadableError(
            "found no marked grid, coordinates or moves, and no claim that there is no path"
        )
    first = next(at for at, part in enumerate(parts) if part is standing[0])
    remarks = [part for part in parts[first:] if isinstance(part, Sentence)]
    if isinstance(parts[-1], Sentence) and re.search(r"(?::|\bis below\.?)$", parts[-1].text):
        raise doubt(parts[-1].text)  # The text breaks off before what it announces.
    stray = check_working(parts[:first], standing[0], rules)
    stray = check_remarks(remarks, standing[-1], rules) or stray
    # Lengths in the working are about other routes, but those just above the answer are not.
    above = takewhile(
        lambda part: isinstance(part, Sentence) and not part.steps, parts[:first][::-1]
    )
    measured: list[Part] = [*above, *remarks, *standing]
    answer = _claims(standing, sorter.ends, rules)
    lengths = [*answer.lengths, *(length for part in measured for length in part.lengths)]
    return answer._replace(stray=stray or answer.stray, lengths=lengths)


def _standing(parts: Sequence[Part], rules: Rules) -> list[Statement]:
    """Return the statements that are neither working, nor taken back, nor descriptions."""
    standing: list[Statement] = []
    rejected: set[Statement] = set()
    for part in parts:
        if isinstance(part, Sentence):
            # As in `Try SSEE. That hits a wall.` It counts only if a labelled answer follows.
            if not part.steps and not english.REJECTIONS.isdisjoint(part.words):
                rejected.update(standing[-1:])
        elif standing and _describes(part, standing[0], rules):
            standing[0].lengths += part.lengths
        else:
            if part.labelled or part.has(english.REVISIONS):
                standing = [
                    old for old in standing if not _gives_way(old, part, old in rejected, rules)
                ]
            standing.append(part)
            if len(standing) > _MOST_STATEMENTS:
                raise UnreadableError(f"it holds over {_MOST_STATEMENTS} routes, or pieces of them")
    return standing


def _gives_way(old: Statement, new: Statement, is_rejected: bool, rules: Rules) -> bool:
    """Say whether a statement is no part of the answer once a labelled one has followed it."""
    if old.claim is not None:
        return False
    if is_rejected and is_same_route(old.cells, new):
        raise doubt(new.text)
    if is_rejected or (new.has(english.REVISIONS) and not new.has(english.CONTRASTS)):
        return True
    is_whole = old.end in rules.maze.goals and len(old.route.claims) == 1
    return old.is_narrative and not is_whole and not new.has(english.ALTERNATIVES)


def _describes(later: Statement, route: Statement, rules: Rules) -> bool:
    """Say whether a statement only tells of parts of a route, as in `It runs along the top`."""
    goals = rules.maze.goals
    if not later.tokens or route.end not in goals or (later.is_plain and "it" not in later.words):
        return False
    if later.has(english.TURNS) or later.words[0] in english.CONTINUATIONS:
        return False
    if later.labelled and not later.has(english.EXTENTS):
        return False
    sides = iter(route.sides)
    on_route = route.places.issuperset(step.cell for step in later.tokens if step.cell)
    return on_route and all(side in sides for side in spelled(later.tokens))


def _claims(statements: list[Statement], ends: list[Cell], rules: Rules) -> Answer:
    """`ends` are the end points that the text names outside its statements."""
    maze = rules.maze
    claims: list[Claim] = []
    rivals: list[Claim] = []
    lengths: list[Length] = []
    stray = ""
    for statement in statements:
        if statement.claim is not None:
            claims.append(statement.claim)
            continue
        if maze.start in ends and statement.tokens[0].cell not in ((), maze.start):
            start = Token("cell", str(maze.start), maze.start)
            route = read_route([start, *statement.tokens], rules)
        else:
            route = statement.route
        claims += route.claims
        rivals += route.rivals
        lengths += route.lengths
        stray = route.stray or (statement.text if _may_be_partial(statement, rules) else stray)
        if ends or statement.has(english.END_WORDS):  # As in `start → (0, 1) → goal`.
            for cells in (claim.cells for claim in route.claims if isinstance(claim, CellList)):
                begun = cells if cells[0] == maze.start else [maze.start, *cells]
                rivals += [CellList(begun), to_goal(begun, rules)]
    if len(statements) > 1 and (tokens := [step for some in statements for step in some.tokens]):
        rivals += read_route(tokens, rules).claims
    return Answer(claims, rivals, stray, lengths)


def _may_be_partial(statement: Statement, rules: Rules) -> bool:
    """Say whether the steps may be only an outline of the route, or no route at all."""
    is_short, tokens = statement.end not in rules.maze.goals, statement.tokens
    may_mend = statement.has(english.REVISIONS) and not statement.labelled  # `Actually, down.`
    if statement.ambiguous or (may_mend and is_short):
        return True
    is_one_word = len(tokens) == 1 and len(tokens[0].sides) > 2
    is_surely_route = statement.is_plain or is_one_word or statement.has(english.HEADS)
    if not is_surely_route and (is_short or "" in rules.sides_along(statement.cells)):
        return True  # As in `the open cells are ...`.
    moves = [step for step in tokens if step.sides]
    has_a_cell_for_each = 2 * len(moves) <= len(tokens)
    if has_a_cell_for_each or all(move.count or len(move.sides) > 1 for move in moves):
        return False
    # In `right along the top, then down to the goal`, each move runs on.
    repeats = any(one.sides == other.sides for one, other in pairwise(moves[-2:]))
    names_end = statement.is_narrative and statement.has(english.END_WORDS) and not repeats
    return is_short and (statement.has(english.EXTENTS) or names_end)
