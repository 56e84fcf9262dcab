"""From a run of cells and moves to the route that it claims, and the other ways to read it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from mazewalk.grading.answers.claims import (
    Answer,
    CellList,
    Claim,
    Length,
    Moves,
    UnreadableError,
)
from mazewalk.grading.answers.prose.words import Token, spelled
from mazewalk.grading.rules import Rules
from mazewalk.shapes.shape import Cell

_UNIT_STEPS = {(-1, 0): "N", (0, 1): "E", (1, 0): "S", (0, -1): "W"}
_STAIRS = {"UP", "DOWN"}
_LONGEST_RUN = 100  # Nobody goes 1, 2, 3 and so on up to this many steps at a time.


def read_route(tokens: list[Token], rules: Rules) -> Answer:
    """Return what the steps claim. Cells and moves that do not fit each other are two claims."""
    rivals: list[Claim] = []
    lengths: list[Length] = []
    if len(inner := _without_end_labels(tokens, rules)) < len(tokens):
        tokens = inner
        rivals.append(to_goal([rules.maze.start, *_cells(inner)], rules))
    moves = _settle_counts([token for token in tokens if token.sides], rivals, lengths)
    sides, cells = _said_once(moves, rivals), _cells(tokens)
    for run in _runs(tokens):
        rivals += [Moves(spelled(run)), CellList(_cells(run))]
    rivals += _listed_routes(tokens, rules)
    _check_chain(tokens)
    stray = _stairs_in_doubt(moves)
    if not sides:
        if len(cells) > 1 and _UNIT_STEPS.keys() >= set(cells):  # Offsets, and not places.
            rivals.append(Moves([_UNIT_STEPS[cell[0], cell[1]] for cell in cells]))
        if any(token.after == "word" for token in tokens[1:]):
            rivals.append(CellList(_joined(cells, rules)))
        return Answer([CellList(cells)] if cells else [Moves([])], rivals, stray, lengths)
    if _lie_on(cells, rules.trail(sides), tokens):
        return Answer([Moves(sides)], rivals, stray, lengths)
    walked, fits = _walk(tokens, rules)
    if fits:
        return Answer([CellList(walked)], rivals, stray, lengths)
    if {move.text for move in moves} == {"←"}:
        rivals.append(CellList(cells[::-1]))
    listed = cells if cells[0] == rules.maze.start else [rules.maze.start, *cells]
    return Answer([CellList(listed), Moves(sides)], [*rivals, CellList(walked)], stray, lengths)


def cells_passed(route: Answer, rules: Rules) -> list[Cell]:
    """Return the cells that a result of `read_route` claims to pass, with no regard for walls."""
    claim = route.claims[0]
    assert isinstance(claim, CellList | Moves)
    return rules.trail(claim.sides) if isinstance(claim, Moves) else list(claim.cells)


def to_goal(cells: Sequence[Cell], rules: Rules) -> CellList:
    """Add a goal that lies one step beyond the last cell, for a text that only calls it by name."""
    beyond = rules.exits(cells[-1]) if rules.grid.contains(*cells[-1]) else []
    return CellList([*cells, *[cell for cell in beyond if cell in rules.maze.goals][:1]])


def _without_end_labels(tokens: list[Token], rules: Rules) -> list[Token]:
    """In `S → right → down → E`, the letters are the start and the end."""
    first, *inner = tokens
    if first.text == "S" and len(inner) > 1 and inner[-1].text == "E":
        others = inner[:-1]
        # In `S UP E`, all three are the maze's own names of sides.
        own = all(token.text in rules.grid.tiling.move_names for token in others)
        if not own and all(token.style not in ("letter", "compass word") for token in others):
            return others
    return tokens


def _settle_counts(moves: list[Token], rivals: list[Claim], lengths: list[Length]) -> list[Token]:
    """Take back the counts that rather number the moves, or give the length of the route."""
    counts = [move.count for move in moves]
    if len(moves) > 2 and counts in ([*range(len(moves))], [*range(1, len(moves) + 1)]):
        numbered = [replace(move, count=None) for move in moves]
        repeats = any(one.sides == other.sides for one, other in pairwise(moves))
        rivals.append(Moves(spelled(moves if repeats and len(moves) < _LONGEST_RUN else numbered)))
        return numbered if repeats else moves
    for at in {0, len(moves) - 1} if len(moves) > 1 else ():
        if (count := counts[at]) is None:
            continue
        without = [*moves[:at], replace(moves[at], count=None), *moves[at + 1 :]]
        steps, is_only = len(spelled(without)), counts.count(None) == len(moves) - 1
        fits = count == steps or (count == steps + 1 and steps > 2)
        unit = moves[at].or_length
        if is_only and fits and unit:
            rivals.append(Moves(spelled(moves)))
            lengths.append(Length(count, unit))
            return without
        if (unit and (fits or is_only)) or (is_only and count >= steps > 2):
            rivals.append(Moves(spelled(without)))
    return moves


def _said_once(moves: list[Token], rivals: list[Claim]) -> list[str]:
    """Return the sides, once only if they are given in several spellings, as in `right / east`."""
    styles = defaultdict(list)
    for move in moves:
        styles[move.style].append(move)
    sides, versions = spelled(moves), [spelled(group) for group in styles.values()]
    if len(versions) < 2:
        return sides
    rivals += map(Moves, [sides, *versions])
    return versions[0] if all(version == versions[0] for version in versions) else sides


def _cells(tokens: list[Token]) -> list[Cell]:
    """List the cells, and those only once that end one part of the route and begin the next."""
    listed = [token for token in tokens if token.cell]
    cells = [token.cell for token in listed]
    if len(cells) > 2 and len(cells) % 2 == 0 and cells[1:-1:2] == cells[2::2]:
        return [*cells[::2], cells[-1]]
    one_a_line = all(token.after == "line" for token in tokens[1:])
    if one_a_line:
        return cells
    mixed = len(listed) < len(tokens)
    return [
        token.cell
        for at, token in enumerate(listed)
        if not (at and token.cell == cells[at - 1] and (mixed or token.after != "step"))
    ]


def _check_chain(tokens: list[Token]) -> None:
    """Refuse steps that are given as pairs, if some join the pair before them and some do not."""
    cells = [token for token in tokens if token.cell]
    joints = list(zip(cells[1:-1:2], cells[2::2], strict=False))
    apart = [begin.text for end, begin in joints if end.cell != begin.cell]
    in_pairs = len(cells) % 2 == 0 and all(cell.after != "line" for cell in cells[1::2])
    if in_pairs and 0 < len(apart) < len(joints) and all(c.after == "line" for c in cells[2::2]):
        raise UnreadableError(f"the step from {apart[0]!r} does not join the one before it")


def _joined(corners: list[Cell], rules: Rules) -> list[Cell]:
    """Fill in the straight stretches of `(0, 0) to (0, 4) to (4, 4)`."""
    route = corners[:1]
    for corner in corners[1:]:
        lines = (
            _line(route[-1], side, corner, rules) for side in sorted(rules.grid.tiling.move_names)
        )
        route += next(filter(None, lines), [corner])
    return route


def _line(cell: Cell, side: str, end: Cell, rules: Rules) -> list[Cell]:
    """Return the cells after one, as far as `end`, if going on by the same side leads there."""
    apart = sum(abs(one - other) for one, other in zip(cell, end, strict=True))
    line = rules.trail([side] * min(apart, max(rules.grid.dimensions)), cell)[1:]
    return line[: line.index(end) + 1] if end in line else []


def _runs(tokens: list[Token]) -> Iterator[list[Token]]:
    """Yield the stretches between lines, and between words, as one may be the whole route."""
    for breaks in ("line",), ("line", "word"):
        cuts = [at for at, token in enumerate(tokens) if at and token.after in breaks]
        for begin, end in pairwise([0, *cuts, len(tokens)] if cuts else []):
            if end - begin > 1 or len(tokens[begin].sides) > 1:
                yield tokens[begin:end]


def _listed_routes(tokens: list[Token], rules: Rules) -> list[Claim]:
    """In `DDRR DRDR`, each word may be a whole route, since all of them end in one place."""
    if len(tokens) < 2 or not all(len(token.sides) > 1 for token in tokens):
        return []
    ends = {rules.trail(spelled([token]))[-1] for token in tokens}
    return [Moves(spelled([token])) for token in tokens] if len(ends) == 1 else []


def _stairs_in_doubt(moves: list[Token]) -> str:
    """Beside `left` and `right`, `down` may be meant as a direction on the page."""
    on_page = [move for move in moves if move.style.startswith("page")]
    plain = (move for move in on_page if not move.text.lower().endswith("stairs"))
    stairs = [move.text for move in plain if not _STAIRS.isdisjoint(move.sides)]
    says_north = any(side in "NS" for move in moves for side in move.sides)
    sideways = any(side in "EW" for move in on_page for side in move.sides)
    return stairs[0] if stairs and sideways and not says_north else ""


def _lie_on(cells: Sequence[Cell], trail: Sequence[Cell], tokens: list[Token]) -> bool:
    """Say whether the cells are places that the moves pass, in order and with the same ends."""
    if (tokens[0].cell and cells[0] != trail[0]) or (tokens[-1].cell and cells[-1] != trail[-1]):
        return False
    ahead = iter(trail)
    return all(cell in ahead for cell, _ in groupby(cells))


def _walk(tokens: list[Token], rules: Rules) -> tuple[list[Cell], bool]:
    """Take each token in turn, and let `right to (0, 5)` run as far as that cell.

    Also say whether that explains every cell.
    """
    origin = rules.maze.start
    route, fits = [origin], True
    for at, token in enumerate(tokens):
        if token.sides:
            ahead = rules.trail(spelled([token]), route[-1])[1:]
            # A move may be followed by the cell that it leaves, and then the one that it reaches.
            named = [other.cell for other in takewhile(lambda t: t.cell, tokens[at + 1 : at + 3])]
            named = [cell for cell in named if cell != route[-1]]
            if named and token.count is None and len(token.sides) == 1:
                ahead = _line(route[-1], token.sides[0], named[0], rules) or ahead
            origin, fits = route[-1], fits and bool(ahead)
            route += ahead
        elif token.cell != route[-1] and not (at and tokens[at - 1].sides and token.cell == origin):
            route.append(token.cell)
            fits = False
    return route, fits
