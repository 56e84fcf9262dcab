"""`score`: judging a model's answers to the mazes of one split."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from mazewalk.datasets.actions import moves_of, whole_numbers_in, without_padding
from mazewalk.datasets.answers import AnswerLine, read_entries
from mazewalk.datasets.columns import ids_of
from mazewalk.datasets.dataset import (
    Dataset,
    bare_batches,
    data_and_split,
    one_split,
    opened,
    spec_of,
)
from mazewalk.datasets.mazes import cell_bytes, mazes_of, solutions_of
from mazewalk.datasets.rows import Rows
from mazewalk.grading.checking.checker import Checker, Verdict, outcome
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.parallel.progress import progress_bar
from mazewalk.support.errors import MazeError, MazeFormatError
from mazewalk.support.files import PathLike
from mazewalk.support.intervals import wilson

COUNTS = ("correct", "shortest", "wrong", "unreadable", "missing")
_MOST_GROUPS = 8


@dataclass(frozen=True, kw_only=True)
class Score:
    """How many of `count` answers were `correct`, `wrong`, `unreadable` or `missing`.

    `shortest` counts those of the correct ones that are a shortest route. `solvable` of the mazes
    have a route, and the shortest ones have `min_steps` to `max_steps`. `by_length` has a `Score`
    for each range of those steps, and last one for the mazes without a path, whose steps are None.
    `verdicts` has each maze's `Verdict` by its index, or None where the answer is missing.
    """

    split: str
    count: int
    solvable: int
    min_steps: int | None
    max_steps: int | None
    correct: int
    shortest: int
    wrong: int
    unreadable: int
    missing: int
    by_length: tuple["Score", ...] = field(default=(), repr=False)
    verdicts: tuple[Verdict | None, ...] = field(default=(), repr=False)

    @property
    def shares(self) -> dict[str, tuple[float, float, float]]:
        """Each count's share, and the low and high end of its 95 % Wilson interval.

        `shortest` is a share of the solvable mazes, and is left out if there are none.
        """
        totals = {name: self.solvable if name == "shortest" else self.count for name in COUNTS}
        return {
            name: (getattr(self, name) / total, *wilson(getattr(self, name), total))
            for name, total in totals.items()
            if total
        }


def score(
    data: Dataset | Rows | PathLike,
    answers: PathLike | Mapping[int, Any] | Iterable[Any],
    *,
    split: str | None = None,
) -> Score:
    """Judge answers to the mazes of one split of a data set or its folder, or to `data["test"]`.

    `answers` is a JSON Lines file of `{"index": 0, "answer": ...}`, such dicts, a dict from index
    to answer, or a list of answers in the order of the split. A maze's `id` can stand for its
    index. An answer is anything that `check` takes, or a list of action numbers. Cells of -1 at
    the end of a path are padding. `split` can be left out if there is only one, or if one is
    called `test`.

    >>> import mazewalk as mw
    >>> data = mw.dataset(2, 4, algorithm="wilson", seed=1)
    >>> result = score(data, {0: "right, down", 1: [2, 1], 2: "Hmm."})
    >>> result.unreadable, result.missing, result.correct + result.wrong
    (1, 1, 2)
    """
    source, split = data_and_split(data, split)
    data = opened(source)
    split = one_split(data, split, usual="test")
    entries = read_entries(answers, split, data.splits[split])
    verdicts: list[Verdict | None] = []
    by_steps: defaultdict[int, Counter[str]] = defaultdict(Counter)
    with progress_bar(data.splits[split], "answers") as advance:
        for steps, verdict in _judge_all(data, split, entries):
            verdicts.append(verdict)
            tally = by_steps[steps]
            tally["missing" if verdict is None else outcome(verdict)] += 1
            tally["shortest"] += verdict is not None and bool(verdict.shortest)
            advance(1)
    groups = tuple(_summed(split, group) for group in _grouped(by_steps))
    return _summed(split, by_steps, by_length=groups, verdicts=tuple(verdicts))


def _judge_all(
    data: Dataset, split: str, entries: dict[int, AnswerLine]
) -> Iterator[tuple[int, Verdict | None]]:
    """Yield the steps of each maze's shortest route (-1 without one), and the answer's verdict."""
    spec, first = spec_of(data), 0
    for batch in bare_batches(data, split):
        indices = range(first, first + batch.count)
        first = indices.stop
        ids = ids_of(cell_bytes(spec, batch), split, indices)
        solved = zip(indices, ids, mazes_of(spec, batch), solutions_of(spec, batch), strict=True)
        for index, id, maze, route in solved:
            entry = entries.pop(index, None)
            if entry and entry.id not in (None, id):
                cause = f"maze {index} is {id}, so the answers may be for another data set"
                raise MazeFormatError(f"{entry.place}: unknown id {entry.id!r}; {cause}")
            verdict = _judge(maze, route, entry.answer) if entry else None
            yield -1 if route is None else route.steps, verdict


def _judge(maze: Maze, best: Route | None, answer: Any) -> Verdict:
    checker = Checker(maze, best=best)
    try:
        answer = without_padding(answer)
        actions = whole_numbers_in(answer)
        return checker.check(answer if actions is None else moves_of(maze, actions))
    except MazeError as error:  # One answer of a strange type must not end the whole run.
        return checker.unreadable(str(error))


def _grouped(by_steps: Mapping[int, Counter[str]]) -> list[dict[int, Counter[str]]]:
    """Cut the lengths into a few ranges of equal, round width. Mazes without a path come last."""
    lengths = sorted(steps for steps in by_steps if steps >= 0)
    groups: defaultdict[int, dict[int, Counter[str]]] = defaultdict(dict)
    if lengths:
        widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
        width = next(w for w in widths if lengths[-1] // w - lengths[0] // w < _MOST_GROUPS)
        for steps in lengths:
            groups[steps // width][steps] = by_steps[steps]
    if -1 in by_steps:
        groups[-1][-1] = by_steps[-1]
    return list(groups.values())


def _summed(split: str, by_steps: Mapping[int, Counter[str]], **details: Any) -> Score:
    lengths = [steps for steps in by_steps if steps >= 0]
    mazes = {steps: tally.total() - tally["shortest"] for steps, tally in by_steps.items()}
    counts: dict[str, Any] = {
        name: sum(tally[name] for tally in by_steps.values()) for name in COUNTS
    }
    return Score(
        split=split,
        count=sum(mazes.values()),
        solvable=sum(mazes[steps] for steps in lengths),
        min_steps=min(lengths, default=None),
        max_steps=max(lengths, default=None),
        **(counts | details),
    )
