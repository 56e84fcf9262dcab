"""What a submission leaves in its folder costs nobody else, and reaches the teacher as text."""

import csv
import json
import os
import zipfile
from pathlib import Path

import pytest

from mazewalk.classroom.marking.kit import grade_kit
from tests.mutation import damaged_bytes, damaged_documents
from tests.processes import run_capped

STORED = Path(__file__).parents[2] / "release" / "stored" / "kit-1"
RECORD = Path("students/student-a/record.json")
KIT = Path()


@pytest.fixture
def unpack(tmp_path, monkeypatch):
    def extract(sample):
        with zipfile.ZipFile(STORED / f"{sample}.zip") as stored:
            stored.extractall(KIT)

    monkeypatch.chdir(tmp_path)
    return extract


@pytest.fixture
def sound(unpack):
    unpack("tiles-java")
    return RECORD.read_text()


def test_grading_does_not_believe_the_files_that_a_submission_can_change(sound):
    (RECORD.parent / "mazes").mkdir()
    for name in "calls.txt", "mazes/maze-01.txt":
        (RECORD.parent / name).write_text("1\n0\n")
    assert grade_kit(KIT)[0].points == 116


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "garbled: it is no JSON from line"),
        (lambda text: "[" * 100_000, "garbled: it is no JSON"),
        (lambda text: "[]", "garbled: it lacks"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer version"),
        (lambda text: text.replace('"mazes": "', '"mazes": "x'), "another student's or kit's"),
        (lambda text: text.replace('"read-20"', '"x"'), "lacks calls of the case read-20"),
        (lambda text: text.replace('"returned"', "{}", 1), "no call"),
        (lambda text: text.replace('"value": true', '"value": [1]', 1), "no call"),
        (lambda text: text.replace('"printed": "', '"printed": "' + "2" * 20_000, 1), "no call"),
        (lambda text: text + " " * 32_000_000, "over the limit of 32 MB"),
    ],
)
def test_a_garbled_record_scores_nothing_and_says_why(sound, spoil, words):
    RECORD.write_text(spoil(sound))
    (grade,) = grade_kit(KIT)
    assert grade.points == 0
    assert words in grade.feedback


@pytest.mark.skipif(os.name == "nt", reason="makes a named pipe")
@pytest.mark.parametrize(
    "make", [os.mkfifo, Path.mkdir, lambda path: path.symlink_to("../Étudiante B/record.json")]
)
def test_a_record_that_is_no_plain_file_is_not_opened(unpack, make):
    unpack("tiles-python")
    RECORD.unlink()
    make(RECORD)
    spoilt, other = grade_kit(KIT)
    assert (spoilt.feedback, other.points) == ("No points: record.json is not a plain file.", 57)


def test_a_record_that_would_fill_the_memory_costs_no_other_marks(unpack):
    unpack("tiles-python")
    RECORD.write_text("[" + "[[[[]]]]," * 3_500_000 + "0]")
    done = run_capped("-m", "mazewalk", "classroom", "grade", ".", "--json", megabytes=500)
    spoilt, other = json.loads(done.stdout)
    assert (spoilt["points"], other["points"]) == (0, 57)
    assert "far more values" in spoilt["feedback"]


def test_a_submissions_words_are_neither_escapes_nor_formulas(cli, sound):
    RECORD.write_text(json.dumps(json.loads(sound) | {"problem": "=1\x1b[2J\r\n\ud800;=A1"}))
    assert "  No points: =1?[2J ?;=A1.\n" in cli("classroom", "grade", ".").stdout
    table = cli("classroom", "grade", ".", "--csv").stdout.splitlines()
    assert next(csv.DictReader(table))["feedback"] == "No points: =1?[2J ?;'=A1."


def test_a_damaged_record_gets_a_grade_with_a_reason(sound):
    documents = (
        json.dumps(damaged).encode() for damaged in damaged_documents(json.loads(sound), 8)
    )
    for damaged in (*documents, *damaged_bytes(sound.encode(), 8)):
        RECORD.write_bytes(damaged)
        (grade,) = grade_kit(KIT)
        assert grade.problem or grade.faults
        assert "".join(grade.feedback.split()).isprintable()


def test_damaged_output_costs_no_other_marks(unpack):
    unpack("cells")
    outputs = {path: path.read_bytes() for path in Path("students/student-a").rglob("output.txt")}
    for seed in range(8):
        for path, output in outputs.items():
            path.write_bytes(next(damaged_bytes(output, 1, seed)))
        spoilt, other = grade_kit(KIT)
        assert (bool(spoilt.faults), other.points) == (spoilt.points < 100, 80)
