"""Course 2's marking scheme, applied to a record.

A fault should cost only its own points, though every method leans on others. So either `toString`
or `write` may show what an object holds, and a method is judged only on objects that are seen to
hold the right maze. If no file is read rightly, the submission's random mazes stand in.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from mazewalk.classroom.marking.scores import Credit, Criterion, Fault, excerpt, score
from mazewalk.classroom.marking.seeding import has_path
from mazewalk.classroom.marking.tiles import algorithms
from mazewalk.classroom.marking.tiles.cases import LARGE_SIZE, Tiles, maze_of, text_of, tiles_of
from mazewalk.classroom.marking.tiles.records import Call, Execution, read_record
from mazewalk.classroom.tiles import FALLBACK_SIZE
from mazewalk.formats.course.tiles import read_strictly
from mazewalk.formats.source import Source
from mazewalk.grading.answers.claims import Marks
from mazewalk.grading.checking.checker import Checker
from mazewalk.support.errors import MazeError

CRITERIA = (
    OPEN := Criterion("read_write", "Maze(file)", 5),
    READ := Criterion("read_write", "read", 5),
    UNTIDY := Criterion("read_write", "Untidy files", 4),
    WRITE := Criterion("read_write", "write", 8),
    TO_STRING := Criterion("read_write", "toString", 2),
    EXCEPTION := Criterion("read_write", "The exception", 8),
    KEPT := Criterion("read_write", "The maze after a bad file", 2),
    FALLBACK := Criterion("read_write", "The fallback", 6),
    BOOLEAN := Criterion("solving", "The Boolean", 10),
    ROUTE := Criterion("solving", "The printed path", 14),
    UNCHANGED := Criterion("solving", "The maze after solve", 6),
    START := Criterion("algorithm_a", "The starting tiles", 3),
    OPENED := Criterion("algorithm_a", "The opened walls", 5),
    RANDOM := Criterion("algorithm_a", "Randomness", 2),
    TREE := Criterion("algorithm_b", "Algorithm B", 30),
    ORDER := Criterion("algorithm_b", "B's random order", 5),
    SPEED := Criterion("algorithm_b", "B's speed", 5),
)
_WITNESSES = ("toString", "write")  # The methods that show what an object holds.
_NO_MAZE = "not judged, as no object was seen to hold a maze"


class Subject(NamedTuple):
    """A run whose object is known to hold these tiles."""

    run: Execution
    tiles: Tiles

    def fault(self, reason: str | None) -> Fault | None:
        if reason is None:
            return None
        if self.run.case.file.tiles:
            return self.run.case.file.fault(reason)
        return Fault(reason, text_of(self.tiles) if self.tiles else "", self.run.case.size)


def judge(seed: int, folder: Path) -> list[Credit]:
    runs = read_record(folder, seed)

    def of_kind(*kinds: str) -> list[Execution]:
        return [run for run in runs if run.case.kind in kinds]

    files = of_kind("open", "read")

    def times_right(witness: str) -> int:
        return sum(run.first(witness).shown == run.case.file.tiles for run in files)

    # The witness that is more often right about files is believed about random mazes.
    witnesses = sorted(_WITNESSES, key=times_right, reverse=True)
    random = [Subject(run, _random_maze(run, witnesses)) for run in of_kind("random")]
    subjects = [Subject(run, run.case.file.tiles) for run in files if not _reading_fault(run)]
    subjects = subjects or [subject for subject in random if subject.tiles]
    solved = [subject for subject in subjects if subject.run.all("solve")]
    # Without any witness, `solve` is still the judge of its own answers.
    solved = solved or [Subject(run, run.case.file.tiles) for run in files if run.making.returned]
    scores = [
        score(OPEN, map(_reading_fault, of_kind("open"))),
        score(READ, map(_reading_fault, of_kind("read"))),
        score(UNTIDY, map(_reading_fault, of_kind("untidy"))),
        score(WRITE, (subject.fault(_write_fault(subject)) for subject in subjects), _NO_MAZE),
        score(TO_STRING, (subject.fault(_text_fault(subject)) for subject in subjects), _NO_MAZE),
    ]
    scores += _bad_file_scores(of_kind("reject"), of_kind("fallback"))
    return [*scores, *_solving_scores(solved), *_generator_scores(random, *of_kind("large"))]


def _reading_fault(run: Execution) -> Fault | None:
    file = run.case.file
    call = "read" if run.making.method == "read" else "Maze(file)"
    which = f"a file with {file.quirk}" if file.quirk else "a good file"
    if not run.making.returned:
        return file.fault(f"on {which}, {call} {run.making.mishap}")
    if file.tiles not in (run.first(witness).shown for witness in _WITNESSES):
        return file.fault(f"after {call} on {which}, neither toString nor write gave its maze")
    return None


def _random_maze(run: Execution, witnesses: Sequence[str]) -> Tiles:
    """Return the maze that the object shows, if it has the right size and only 0 and 1."""
    shown = (run.first(witness).shown for witness in witnesses)
    return next((tiles for tiles in shown if _is_maze(tiles, run.case.size)), ())


def _is_maze(tiles: Tiles, size: int) -> bool:
    return len(tiles) == size and not "".join(tiles).strip("01")


def _write_fault(subject: Subject) -> str | None:
    first, *later = subject.run.all("write")
    if not first.returned:
        return f"write {first.mishap}"
    if first.value is None:
        return "write made no file"
    try:
        written = tiles_of(read_strictly(Source("its file", first.text.encode(errors="replace"))))
    except MazeError as error:
        return f"write does not keep to the format: {excerpt(str(error))}"
    if written != subject.tiles:
        return "write saved another maze than the object holds"
    if any(call.shown == first.shown and call.text != first.text for call in later):
        return "write did not replace a file that was there already"
    return None


def _text_fault(subject: Subject) -> str | None:
    call = subject.run.first("toString")
    if not call.returned:
        return f"toString {call.mishap}"
    if [line.split() for line in call.text.strip().splitlines()] != list(map(list, subject.tiles)):
        return f"toString gave {excerpt(repr(call.text), 40)}, not the rows with spaces in them"
    return None


def _bad_file_scores(rejects: list[Execution], fallbacks: list[Execution]) -> Iterator[Credit]:
    faults = {run.case.file: _exception_fault(run) for run in rejects}
    yield score(EXCEPTION, faults.values())
    thrown = [run for run in rejects if run.making.outcome == "threw"]
    yield score(KEPT, map(_keeping_fault, thrown), "not judged, as read threw on no bad file")
    # A file that `read` lets through has cost its points already.
    yield score(FALLBACK, (_fallback_fault(r) for r in fallbacks if not faults.get(r.case.file)))


def _exception_fault(run: Execution) -> Fault | None:
    call, file = run.making, run.case.file
    if "MazeFormatException" in call.exception:
        return None
    deed = "threw nothing" if call.returned else call.mishap
    return file.fault(f"on a file with {file.quirk}, read {deed}; expected MazeFormatException")


def _keeping_fault(run: Execution) -> Fault | None:
    file = run.case.file
    if not _changed(run):
        return None
    return file.fault(f"read changed the maze, though it threw on a file with {file.quirk}")


def _changed(run: Execution) -> bool:
    """Say whether a witness that showed a maze at first shows something else in the end."""
    pairs = ((calls[0].shown, calls[-1].shown) for calls in map(run.all, _WITNESSES))
    return any(before and before != after for before, after in pairs)


def _fallback_fault(run: Execution) -> Fault | None:
    call, file = run.making, run.case.file
    which = f"with {file.quirk}" if file.quirk else "that does not exist"
    opening = f"on a file {which}, Maze(file)"
    if not call.returned:
        return file.fault(f"{opening} {call.mishap}")
    if not any(_is_maze(run.first(witness).shown, FALLBACK_SIZE) for witness in _WITNESSES):
        return file.fault(f"{opening} made no maze of {FALLBACK_SIZE} x {FALLBACK_SIZE}")
    if not (call.printed + call.errors).strip():
        return file.fault(f"{opening} printed no error message")
    return None


def _solving_scores(subjects: list[Subject]) -> Iterator[Credit]:
    booleans, routes, changes = [], [], []
    for subject in subjects:
        call, solvable = subject.run.first("solve"), has_path(maze_of(subject.tiles))
        booleans.append(subject.fault(_boolean_fault(call, solvable)))
        # Doing nothing earns nothing, so a trial that any stub would pass counts only if it fails.
        if solvable:
            routes.append(subject.fault(_route_fault(call, subject.tiles)))
        elif "2" in "".join(call.shown) and len(call.shown) == len(subject.tiles):
            routes.append(subject.fault("solve printed a path, but there is none"))
        if call.returned and ((change := _change_fault(subject.run)) or call.value or call.shown):
            changes.append(subject.fault(change))
    yield score(BOOLEAN, booleans, _NO_MAZE)
    yield score(ROUTE, routes, _NO_MAZE)
    yield score(UNCHANGED, changes, "not judged, as solve found no path")


def _boolean_fault(call: Call, solvable: bool) -> str | None:
    if not call.returned:
        return f"solve {call.mishap}"
    if not isinstance(call.value, bool):
        return "solve returned no Boolean"
    if call.value != solvable:
        truth = "there is a path" if solvable else "there is no path"
        return f"solve returned {str(call.value).lower()}, but {truth}"
    return None


def _route_fault(call: Call, tiles: Tiles) -> str | None:
    shown, size = call.shown, len(tiles)
    if len(shown) != size or "2" not in "".join(shown):
        deed = "printed no maze with a path of 2s" if call.returned else call.mishap
        return f"solve {deed}"
    marked = []
    for row, col in product(range(size), repeat=2):
        printed, held = shown[row][col], tiles[row][col]
        if printed == "2":
            marked.append((row, col))
        elif printed != held:
            return f"solve printed {printed} at ({row}, {col}), which holds {held}"
    verdict = Checker(maze_of(tiles)).judge(Marks(marked, (size, size)))
    return None if verdict else verdict.message


def _change_fault(run: Execution) -> str | None:
    first, *again = run.all("solve")
    if _changed(run):
        return "toString or write gave another maze after solve than before it"
    if any((call.outcome, call.value) != (first.outcome, first.value) for call in again):
        return "a second call of solve did not return what the first did"
    return None


def _generator_scores(subjects: list[Subject], large: Execution) -> Iterator[Credit]:
    """Algorithm B takes the place of A, so it earns A's points as well as its own."""

    def trials(find: Callable[[Tiles], str | None]) -> list[Fault | None]:
        return [_generator_fault(subject, find) for subject in subjects]

    def whole(criterion: Criterion, reason: str | None) -> Credit:
        return score(criterion, [Fault(f"Maze(n) {reason}") if reason else None])

    mazes = [subject.tiles for subject in subjects if subject.tiles]
    is_a = algorithms.is_meant_as_a(mazes)
    opened = trials(algorithms.a_fault if is_a else algorithms.b_fault)
    yield score(START, trials(algorithms.start_fault))
    yield score(OPENED, opened)
    repeated = algorithms.repetition_fault(mazes) if mazes else "made no maze"
    yield whole(RANDOM, repeated or (algorithms.a_bias(mazes) if is_a else None))
    if is_a or all(opened):
        # The extra points were not tried for, or the lines above say why they are lost.
        yield from (Credit(criterion, 0, None) for criterion in (TREE, ORDER, SPEED))
        return
    yield score(TREE, opened)
    trees = [subject.tiles for subject, fault in zip(subjects, opened, strict=True) if not fault]
    yield whole(ORDER, repeated or algorithms.b_bias(trees))
    making = large.making
    yield whole(SPEED, None if making.returned else f"{making.mishap} for n = {LARGE_SIZE}")


def _generator_fault(subject: Subject, find: Callable[[Tiles], str | None]) -> Fault | None:
    call, size = subject.run.making, subject.run.case.size
    if not call.returned:
        reason: str | None = call.mishap
    elif not subject.tiles:
        reason = f"made no maze of {size} x {size} that toString or write shows"
    else:
        reason = find(subject.tiles)
    return subject.fault(reason and f"Maze({size}) {reason}")
