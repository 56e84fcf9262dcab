"""`mazewalk score`."""

import json
import sys
from contextlib import nullcontext
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mazewalk.cli.options.common import PATH, json_option

if TYPE_CHECKING:
    from mazewalk.datasets.scoring import Score
    from mazewalk.grading.checking.checker import Verdict


@click.command("score")
@click.argument("folder", type=PATH)
@click.argument("answers", type=PATH)
@click.option(
    "--split", metavar="NAME", help="The split that is answered.  [default: the only one, or test]"
)
@click.option("--verdicts", type=PATH, metavar="FILE", help="Write each verdict, as JSON Lines.")
@json_option
def command(
    folder: str, answers: str, split: str | None, verdicts: str | None, as_json: bool
) -> None:
    """Score a model's answers to the data set in FOLDER.

    ANSWERS is a JSON Lines file, or - for standard input, with lines such as
    {"index": 0, "answer": "EESS"}. The index counts the mazes of the split from 0; a maze's "id"
    can stand for it. An answer is anything that 'mazewalk check' reads, or a list of action
    numbers. Wrong answers do not change the exit status.

    \b
    Examples:
      mazewalk score mazes answers.jsonl
      mazewalk score mazes answers.jsonl --split holdout --json
      mazewalk score mazes answers.jsonl --verdicts verdicts.jsonl
    """
    from mazewalk.datasets.scoring import score
    from mazewalk.support.files import replacing

    if verdicts == "-":
        raise click.UsageError("--verdicts needs a file, as the scores go to standard output")
    if verdicts and Path(verdicts).resolve() == Path(answers).resolve():
        raise click.UsageError("--verdicts would overwrite the answers; choose another file")
    with replacing(verdicts) if verdicts else nullcontext() as stream:
        result = score(folder, sys.stdin.buffer if answers == "-" else answers, split=split)
        if stream:
            stream.writelines(map(_verdict_line, range(result.count), result.verdicts))
    click.echo(json.dumps(_as_json(result)) if as_json else _as_text(result))


def _verdict_line(index: int, verdict: "Verdict | None") -> bytes:
    from mazewalk.grading.checking.checker import outcome

    record = {"index": index, "outcome": "missing" if verdict is None else outcome(verdict)}
    return json.dumps(record if verdict is None else record | vars(verdict)).encode() + b"\n"


def _as_json(result: "Score") -> dict[str, Any]:
    record = {field.name: getattr(result, field.name) for field in fields(result) if field.repr}
    record["shares"] = {
        name: {"share": share, "low": low, "high": high}
        for name, (share, low, high) in result.shares.items()
    }
    if result.by_length:
        record["by_length"] = list(map(_as_json, result.by_length))
    return record


def _as_text(result: "Score") -> str:
    from mazewalk.datasets.scoring import COUNTS
    from mazewalk.experiments.tables import aligned

    totals = [["", "answers", "share", "95% interval"]] + [
        [name.ljust(10), f"{getattr(result, name):,}", f"{share:.1%}", f"{low:.1%} to {high:.1%}"]
        for name, (share, low, high) in result.shares.items()
    ]
    groups = [["steps", "mazes", "correct", "95% interval", *COUNTS[1:]]]
    for group in result.by_length:
        shares = group.shares
        share, low, high = shares["correct"]
        others = [f"{shares[name][0]:.1%}" if name in shares else "" for name in COUNTS[1:]]
        interval = f"{low:.1%} to {high:.1%}"
        groups.append([_steps(group), f"{group.count:,}", f"{share:.1%}", interval, *others])
    title = f"{result.split}: {result.count:,} maze{'s' * (result.count != 1)}"
    if result.solvable < result.count:
        title += f"; shortest is a share of the {result.solvable:,} with a path"
    return f"{title}\n\n{aligned(totals)}\n{aligned(groups)}".rstrip()


def _steps(group: "Score") -> str:
    if group.min_steps == group.max_steps:
        return "no path" if group.min_steps is None else str(group.min_steps)
    return f"{group.min_steps}-{group.max_steps}"
