"""Public names, arguments, flags and JSON fields: a released one never goes away or changes.

surface.txt only ever gains lines: `python -m tests.release.test_surface` adds the new ones.
"""

import dataclasses
import inspect
import json
from pathlib import Path

import click
from click.testing import CliRunner

import mazewalk as mw
from mazewalk.classroom import cells, tiles
from mazewalk.cli.program import program
from mazewalk.formats.table import FORMATS
from mazewalk.generators.table import ALGORITHMS
from mazewalk.model.rooms import Room

SNAPSHOT = Path(__file__).with_name("surface.txt")
STORED = Path(__file__).with_name("stored")
MAZE = str(STORED / "maze-1" / "tiles.json")
MADE_BY_FUNCTIONS = (
    mw.Analysis,
    mw.Batch,
    mw.Dataset,
    mw.Estimate,
    mw.Maze,
    mw.Route,
    mw.Score,
    mw.Verdict,
)


def arguments(name, function):
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        default = "..." if callable(argument.default) else repr(argument.default)
        shown = "" if argument.default is argument.empty else f"={default}"
        stars = "**" * (argument.kind == argument.VAR_KEYWORD)
        where = f" #{place}" if argument.kind == argument.POSITIONAL_OR_KEYWORD else ""
        yield f"{name}({stars}{argument.name}{shown}){where}"


def library(prefix, module):
    for name in module.__all__:
        value, name = getattr(module, name), f"{prefix}.{name}"
        yield name
        if inspect.isfunction(value):
            yield from arguments(name, value)
        elif inspect.isclass(value) and issubclass(value, Exception):
            yield f"{name} is a {value.__base__.__name__}"
        elif inspect.isclass(value):
            yield from members(name, value)


def members(name, kind):
    if kind not in MADE_BY_FUNCTIONS:
        yield from arguments(name, kind)
    fields = (
        [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    for member in {*vars(kind), *fields}:
        if not member.startswith("_"):
            yield f"{name}.{member}"
            if inspect.isroutine(getattr(kind, member, None)):
                yield from arguments(f"{name}.{member}", getattr(kind, member))


def command_line(name, command):
    yield name
    positional = [entry for entry in command.params if isinstance(entry, click.Argument)]
    yield from (f"{name} {entry.name.upper()} #{place}" for place, entry in enumerate(positional))
    for option in command.params:
        if isinstance(option, click.Option):
            yield from (f"{name} {flag}" for flag in option.opts + option.secondary_opts)
            choices = getattr(option.type, "choices", ())
            yield from (f"{name} {option.opts[-1]} {choice}" for choice in choices)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from command_line(f"{name} {child}", command.get_command(context, child))


def json_fields():
    for words in (
        ["solve", MAZE],
        ["solve", MAZE, "--start", "1,1"],
        ["analyze", MAZE],
        ["check", MAZE, MAZE],
        ["experiment", "--size", "2", "--trials", "1"],
    ):
        printed = json.loads(CliRunner().invoke(program, [*words, "--json"]).stdout)
        fields = printed[0] if isinstance(printed, list) else printed
        yield from (f"mazewalk {words[0]} --json .{field}" for field in fields)


def newer_json_fields():
    """Those of floors, of pictures, and of scenarios."""

    def printed(*words, **options):
        return json.loads(CliRunner().invoke(program, [*words, "--json"], **options).stdout)

    for file in "maze-2/floors.json", "png-1/tiles.png":
        fields = printed("solve", str(STORED / file))
        yield from (f"mazewalk solve --json .{field}" for field in fields)
    scenario = "version 1\n0 tiles.json 7 5 0 0 0 0 0\n"
    report = printed("solve", MAZE, "--scenarios", "-", input=scenario)
    for field in [*report, *(f"results[].{name}" for name in report["results"][0])]:
        yield f"mazewalk solve --scenarios --json .{field}"


def tables():
    for name, algorithm in ALGORITHMS.items():
        yield from (
            f"option {name} {key}={value.default}" for key, value in algorithm.options.items()
        )
    for name, row in FORMATS.items():
        yield from [f"format {name} is read"] * bool(row.reader)
        yield from [f"format {name} is written"] * bool(row.writer)
        yield from (f"format {name} has the suffix {suffix}" for suffix in row.suffixes)


def surface():
    return {
        *library("mw", mw),
        *library("mw.classroom.cells", cells),
        *library("mw.classroom.tiles", tiles),
        *command_line("mazewalk", program),
        *json_fields(),
        *newer_json_fields(),
        *(f"mw.Maze.rooms[].{field}" for field in Room._fields),
        *tables(),
    }


def pinned():
    return set(SNAPSHOT.read_text("utf-8").splitlines())


def test_nothing_released_has_gone_or_changed():
    assert pinned() - surface() == set()


def test_nothing_is_public_by_accident():
    assert surface() - pinned() == set()


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(pinned() | surface())), "utf-8")
