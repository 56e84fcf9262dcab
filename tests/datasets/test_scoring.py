"""Scoring a model's answers."""

import io
import json
import tempfile
from contextlib import suppress
from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from scipy.stats import binomtest

import mazewalk as mw
from mazewalk import score
from mazewalk.shapes.table import SHAPES
from tests.mutation import damaged_bytes, damaged_documents


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("scoring")
    options = {"algorithm": "bond", "p": 0.6, "unsolvable": True, "columns": ["id", "moves"]}
    mw.dataset(6, 200, seed=1, split={"train": 80, "test": 120}, shard_size=50, **options).save(
        path
    )
    return path


def column(folder, name, split="test"):
    return [
        value for batch in mw.load_dataset(folder).batches(split) for value in batch[name].tolist()
    ]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def mixed_answers(folder):
    """Give every kind of answer, and leave some out."""
    answers = {}
    for index, (maze, route) in enumerate(mw.load_dataset(folder).mazes("test")):
        other = mw.solve(maze, "dfs")
        kinds = [route and route.moves, other and list(other), "no path", "I give up.", "N"]
        if index % 6 < 5:
            answers[index] = kinds[index % 6]
    return answers


def test_the_counts_are_those_of_a_loop_over_check(folder):
    answers, solved = mixed_answers(folder), list(mw.load_dataset(folder).mazes("test"))
    result = score(folder, answers)
    verdicts = {index: mw.check(solved[index][0], answer) for index, answer in answers.items()}
    assert result.verdicts == tuple(map(verdicts.get, range(120)))
    assert sum(group.count for group in result.by_length) == result.count == 120
    assert result.by_length[-1].min_steps is None
    assert 0 < result.shortest < result.correct

    def is_in(group, route):
        if group is result or group.min_steps is None:
            return group is result or route is None
        return route is not None and group.min_steps <= route.steps <= group.max_steps

    for group in result, *result.by_length:
        members = [index for index, (_, route) in enumerate(solved) if is_in(group, route)]
        found = [verdicts[index] for index in members if index in verdicts]
        assert group.correct == sum(map(bool, found))
        assert group.shortest == sum(verdict.shortest is True for verdict in found)
        assert group.unreadable == sum(not verdict.readable for verdict in found)
        assert group.wrong == len(found) - group.correct - group.unreadable
        assert group.missing == len(members) - len(found)
        interval = binomtest(group.correct, group.count).proportion_ci(method="wilson")
        assert group.shares["correct"] == pytest.approx((group.correct / group.count, *interval))


def test_a_perfect_model_scores_everything_in_every_form(folder):
    moves, ids = column(folder, "moves"), column(folder, "id")
    records = [{"index": index, "answer": answer} for index, answer in enumerate(moves)]
    by_id = [{"id": id, "answer": answer} for id, answer in zip(ids, moves, strict=True)]
    forms = [moves, np.array(moves), records[::-1], by_id, dict(zip(ids, moves, strict=True))]
    forms += [io.StringIO(lines(*records)), io.BytesIO(lines(*by_id).encode())]
    forms.append(json.loads(json.dumps(dict(enumerate(moves)))))
    for answers in forms:
        shares = score(folder, answers).shares
        assert (shares["correct"][0], shares["shortest"][0]) == (1, 1)


@pytest.mark.filterwarnings("ignore:the array does not show")
@pytest.mark.parametrize(
    "kind", [*({"shape": shape} for shape in SHAPES), {"floors": 2}, {"weave": 1}]
)
def test_action_numbers_are_sides(kind):
    data = mw.dataset(5, 10, seed=1, endpoints="random", **kind)
    answers = []
    for maze, route in data.mazes():
        passages, answers = maze.to_numpy(), [*answers, []]
        for cell, beyond in pairwise(route):
            sides = [side for side in range(6) if passages[cell] >> side & 1]
            answers[-1].append(sides[maze.neighbors(cell).index(beyond)])
    assert score(data, answers).shortest == 10
    assert score(data, list(map(np.array, answers))).shortest == 10
    assert score(data, [answer[:-1] or [9] for answer in answers]).correct == 0


@pytest.mark.parametrize("answer", [[1, 4], [-1], 7, True, [True, False], 2.5, {"a": 1}, [2**70]])
def test_a_strange_answer_is_unreadable_and_ends_nothing(answer):
    assert score(mw.dataset(3, 1, seed=1), {0: answer}).unreadable == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    text = '{"index": 0, "answer": "east", "model": "é"}\r\n\r\n'
    (tmp_path / "a.jsonl").write_bytes(text.encode(encoding))
    assert score(mw.dataset((1, 2), 1), tmp_path / "a.jsonl").correct == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"index": 3, "answer": ""}', "index 3 is repeated; its first answer is at line 1"),
        ('{"index": 120, "answer": ""}', "unknown index 120; the split test has 0 to 119"),
        ('{"index": -1, "answer": ""}', "unknown index -1"),
        ('{"index": "4", "answer": ""}', "the index must be a whole number"),
        ('{"index": 4, "answer": "", "split": "train"}', "this answer is for the split 'train'"),
        ('{"id": "train-4-0123abcd", "answer": ""}', "the id .* is from the split train"),
        ('{"id": "test-4-0123abcd", "answer": ""}', "unknown id .* another data set"),
        ('{"id": 4, "answer": ""}', "unknown id 4"),
        ('{"answer": ""}', '"index" is missing'),
        ('{"index": 4}', '"answer" is missing'),
        ('{"index": 4, "answer": "EE', "not JSON"),
        ("[" * 100_000, "not JSON"),
        ('"EESS"', "expected one object a line"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_line_is_named(folder, tmp_path, line, message):
    (tmp_path / "a.jsonl").write_text(f'{{"index": 3, "answer": "E"}}\n\n{line}\n')
    with pytest.raises(mw.MazeFormatError, match=f"a.jsonl, line 3: {message}"):
        score(folder, tmp_path / "a.jsonl")


def test_a_split_is_never_guessed():
    data = mw.dataset(3, 2, seed=1, split={"easy": 1, "hard": 1, "test": 0})
    with pytest.raises(mw.MazeError, match=r"several splits; choose from easy, hard$"):
        score(data, [])
    assert score(data, [], split="hard").missing == 1


def test_the_command(folder, cli, tmp_path):
    answers = mixed_answers(folder)
    text = lines(*({"index": index, "answer": answer} for index, answer in answers.items()))
    result = score(folder, answers)
    done = cli("score", folder, "-", "--json", "--verdicts", tmp_path / "v.jsonl", input=text)
    printed = json.loads(done.stdout)
    for name in "correct", "shortest", "wrong", "unreadable", "missing":
        assert printed[name] == getattr(result, name)
        assert tuple(printed["shares"][name].values()) == result.shares[name]
    assert [group["count"] for group in printed["by_length"]] == [
        group.count for group in result.by_length
    ]
    rows = list(map(json.loads, (tmp_path / "v.jsonl").read_text().splitlines()))
    assert rows[5] == {"index": 5, "outcome": "missing"}
    assert (rows[3]["outcome"], rows[3]["message"]) == ("unreadable", result.verdicts[3].message)

    table = cli("score", folder, "-", input=text)
    assert table.exit_code == 0
    assert ["missing", "20", "16.7%"] in [line.split()[:3] for line in table.stdout.splitlines()]
    assert table.stdout.splitlines()[-1].startswith("no path")


def test_the_verdicts_never_replace_the_answers(folder, cli, tmp_path):
    (tmp_path / "a.jsonl").write_text("\n")
    done = cli("score", folder, tmp_path / "a.jsonl", "--verdicts", tmp_path / "a.jsonl")
    assert (done.exit_code, (tmp_path / "a.jsonl").read_text()) == (2, "\n")


@pytest.mark.parametrize("form", [list, np.stack, lambda paths: [p.tolist() for p in paths]])
def test_the_padded_paths_of_the_rows_are_right(folder, form):
    rows = mw.load_dataset(folder)["test"]
    result = score(folder, form([row["path"] for row in rows]))
    assert 0 < result.shortest == result.solvable < result.correct == 120


def test_padding_is_no_route_and_counts_only_at_the_end(folder):
    index, row = next(
        each for each in enumerate(mw.load_dataset(folder)["test"]) if each[1]["steps"] > 1
    )
    for path in (np.full_like(row["path"], -1), np.insert(row["path"], 1, -1, axis=0)):
        assert score(folder, {index: path}).wrong == 1


def test_the_rows_of_a_split_stand_for_it(folder):
    rows, answers = mw.load_dataset(folder)["train"], column(folder, "moves", "train")
    assert score(rows, answers) == score(folder, answers, split="train")
    with pytest.raises(mw.MazeError, match="rows of the split train, not of test"):
        score(rows, answers, split="test")


@pytest.mark.parametrize(
    "opener",
    [io.BytesIO, tempfile.NamedTemporaryFile, partial(tempfile.TemporaryFile, buffering=0)],
)
def test_any_open_file_is_read_as_json_lines_and_stays_open(opener):
    with opener() as stream:
        stream.write(b'{"index": 1, "answer": "E"}\n')
        stream.seek(0)
        result = score(mw.dataset((1, 2), 2, distinct=False), stream)
        assert (result.verdicts[0], result.correct, stream.closed) == (None, 1, False)


@pytest.mark.parametrize("answers", [{"E", "S"}, b"E", np.array(1), None, ""])
def test_answers_without_an_order_are_refused(answers):
    with pytest.raises(mw.MazeError, match=r"answers must be|name of a file"):
        score(mw.dataset(3, 2), answers)


def test_a_line_past_the_limit_is_refused():
    with pytest.raises(mw.MazeFormatError, match="line 1: longer than the limit of 10,000,000"):
        score(mw.dataset(3, 2), io.StringIO("[" * 10**7))


def test_a_damaged_file_gives_only_clear_errors():
    data, scored = mw.dataset((1, 2), 2, seed=1, distinct=False, workers=1), 0
    sound = [
        {"index": 0, "answer": [[0, 0], [0, 1]]},
        {"index": 1, "answer": [1], "split": "train"},
    ]
    edited = (lines(*records).encode() for records in damaged_documents(sound, 100))
    for content in *edited, *damaged_bytes(lines(*sound).encode(), 100):
        with suppress(mw.MazeFormatError):
            scored += score(data, io.BytesIO(content)).count == 2
    assert 20 < scored < 150
