"""A seed keeps giving the same marking kit, and stored records keep their points and fields."""

import csv
import hashlib
import json
import zipfile
from pathlib import Path

import pytest

STORED = Path(__file__).with_name("stored") / "kit-1"
TILES_PARTS = ["read_write", "solving", "algorithm_a", "algorithm_b"]
CELLS_PARTS = ["verdict", "length", "route"]
REASON_FIELDS = {"part", "criterion", "lost", "reason", "file", "maze"}


@pytest.mark.parametrize(
    ("course", "digest"), [("tiles", "4a91068662ad97a1"), ("cells", "6584ac97fc8dfdf5")]
)
def test_a_seed_keeps_giving_the_same_kit(cli, tmp_path, course, digest):
    """Grading makes the mazes again, so a change would spoil every kit that has been made."""
    names = ["student-a", "Étudiante B"]
    options = ["--students", "-", "-o", tmp_path, "--seed", 1]
    cli("classroom", "kit", course, *options, input="\n".join(names).encode())
    # Windows would sort the paths themselves without regard to case.
    files = sorted((tmp_path / "students").rglob("*.txt"), key=Path.as_posix)
    assert hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16] == digest
    fields = {"format": "mazewalk-kit", "version": 1, "course": course, "seed": 1}
    assert json.loads((tmp_path / "kit.json").read_bytes()) == fields | {"students": names}


@pytest.mark.parametrize(
    ("sample", "parts", "out_of", "points"),
    [
        # Its `solve` always returns true.
        ("tiles-java", TILES_PARTS, 120, {"student-a": [40, 26, 10, 40]}),
        # One handed in nothing, and the other a program with many faults.
        ("tiles-python", TILES_PARTS, 120, {"student-a": [0] * 4, "Étudiante B": [36, 17, 4, 0]}),
        # The second gives the length in steps.
        ("cells", CELLS_PARTS, 100, {"student-a": [40, 20, 40], "Étudiante B": [40, 0, 40]}),
    ],
)
def test_a_stored_kit_of_version_1_keeps_its_grades(cli, tmp_path, sample, parts, out_of, points):
    with zipfile.ZipFile(STORED / f"{sample}.zip") as stored:
        stored.extractall(tmp_path)
    grades = json.loads(cli("classroom", "grade", tmp_path, "--json").stdout)
    table = csv.DictReader(cli("classroom", "grade", tmp_path, "--csv").stdout.splitlines(True))
    columns = ["student", "points", "out_of", *parts, "feedback"]
    assert table.fieldnames[: len(columns)] == columns
    for grade, row, (student, earned) in zip(grades, table, points.items(), strict=True):
        expected = [student, sum(earned), out_of, *earned, row["feedback"]]
        assert [grade[name] for name in columns] == expected
        assert [row[name] for name in columns] == list(map(str, expected))
        assert bool(grade["reasons"]) == (sum(earned) < out_of)
        assert all(reason.keys() >= REASON_FIELDS for reason in grade["reasons"])
