"""Making a kit, and grading what the submissions have left in it.

    kit.json           the course, the seed and the students
    Driver.java        for course 2, with driver.py
    students/NAME/     that student's mazes, and later the record of what their code did

A submission can reach its own folder. Grading therefore makes the mazes again from the seed.
"""

import hashlib
import json
import os
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mazewalk.classroom.marking.cells import cases as cells_cases
from mazewalk.classroom.marking.cells import scheme as cells_scheme
from mazewalk.classroom.marking.roster import MOST_STUDENTS, name_fault
from mazewalk.classroom.marking.scores import Credit, Criterion, Grade, NothingToGradeError
from mazewalk.classroom.marking.stored import VERSION, garbled, read_document
from mazewalk.classroom.marking.tiles import cases as tiles_cases
from mazewalk.classroom.marking.tiles import scheme as tiles_scheme
from mazewalk.kernels.core.rng import mix
from mazewalk.support.errors import MazeError, MazeFormatError

_FORMAT = "mazewalk-kit"
_MOST_MEGABYTES = 10
_DISCARDED, _SECONDS_TO_DISCARD = ".mazewalk-discarded", 0.5


class Assignment(NamedTuple):
    criteria: Sequence[Criterion]
    files: Callable[[int], dict[str, str]]  # From a student's seed to the files in their folder.
    judge: Callable[[int, Path], list[Credit]]  # From the seed and that folder.
    drivers: Sequence[Path] = ()


COURSES = {
    "tiles": Assignment(
        tiles_scheme.CRITERIA, tiles_cases.files, tiles_scheme.judge, tiles_cases.DRIVERS
    ),
    "cells": Assignment(cells_scheme.CRITERIA, cells_cases.files, cells_scheme.judge),
}


def make_kit(course: str, students: Sequence[str], folder: Path, seed: int) -> None:
    """Fill a new or empty folder. After a failure, it can be given again."""
    existed = folder.exists()
    if existed and (not folder.is_dir() or set(folder.iterdir()) - {folder / _DISCARDED}):
        raise MazeError(f"{folder} is in use, and a kit needs a new or empty folder")
    shutil.rmtree(folder / _DISCARDED, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for student in students:
            for name, text in COURSES[course].files(_seed_of(student, seed)).items():
                path = folder / "students" / student / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text.encode())
        for driver in COURSES[course].drivers:
            shutil.copyfile(driver, folder / driver.name)
        fields = {"format": _FORMAT, "version": VERSION, "course": course, "seed": seed}
        text = json.dumps(fields | {"students": list(students)}, indent=2, ensure_ascii=False)
        (folder / "kit.json").write_bytes(f"{text}\n".encode())
    except BaseException:
        for name in "kit.json", *(driver.name for driver in COURSES[course].drivers):
            (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            _discard(folder / "students")
        if not existed and not any(folder.iterdir()):
            folder.rmdir()
        raise


def _discard(students: Path) -> None:
    """Delete what a moment allows, so that Ctrl-C is answered. The next kit deletes the rest."""
    discarded = students.rename(students.with_name(_DISCARDED))
    deadline = time.monotonic() + _SECONDS_TO_DISCARD
    for student in discarded.iterdir():
        if time.monotonic() >= deadline:
            return
        shutil.rmtree(student)
    discarded.rmdir()


def grade_kit(folder: Path) -> list[Grade]:
    """Judge each student's record. Nothing is run, and nothing is written."""
    course, seed, students = _read_kit(folder)
    grades = []
    for student in students:
        try:
            scores = course.judge(_seed_of(student, seed), folder / "students" / student)
            grades.append(Grade(student, scores))
        except NothingToGradeError as error:
            nothing = [Credit(criterion, 0, None) for criterion in course.criteria]
            grades.append(Grade(student, nothing, str(error)))
    return grades


def _read_kit(folder: Path) -> tuple[Assignment, int, list[str]]:
    path = folder / "kit.json"
    try:
        if not os.path.lexists(path):
            raise MazeFormatError("found no kit.json; give the folder that `classroom kit` made")
        fields = read_document(path, _FORMAT, _MOST_MEGABYTES)
        course, seed, students = (fields.get(name) for name in ("course", "seed", "students"))
        if not isinstance(course, str) or course not in COURSES:
            raise garbled(path, f"the course must be {' or '.join(COURSES)}")
        if type(seed) is not int or not 0 <= seed < 2**64:
            raise garbled(path, "the seed must be a whole number from 0 to 2**64 - 1")
        if not isinstance(students, list) or not 0 < len(students) <= MOST_STUDENTS:
            raise garbled(path, f"the students must be a list of 1 to {MOST_STUDENTS:,} names")
        if any(not isinstance(name, str) or name_fault(name) for name in students):
            raise garbled(path, "a student's name is not that of a folder")
    except MazeFormatError as error:
        raise MazeFormatError(f"{folder}: {error}") from None
    return COURSES[course], seed, students


def _seed_of(student: str, seed: int) -> int:
    """Depend on the name alone, so that a student who joins late changes no other's mazes."""
    return mix(seed, int.from_bytes(hashlib.sha256(student.encode()).digest()[:8]))
