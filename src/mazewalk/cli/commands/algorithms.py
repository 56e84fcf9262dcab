"""`mazewalk algorithms`."""

import click

from mazewalk.generators.table import ALGORITHMS, Algorithm
from mazewalk.solvers.table import METHODS, Method

_NAME_WIDTH = 15


@click.command("algorithms")
def command() -> None:
    """List the generators and solvers.

    Each comes with its options and the shapes that it takes.

    \b
    Example:
      mazewalk algorithms
    """
    groups: dict[str, list[str]] = {}
    for name, algorithm in ALGORITHMS.items():
        groups.setdefault(_heading(algorithm), []).extend(_generator_lines(name, algorithm))
    groups["Solvers (solve --method NAME), for every shape"] = [
        _solver_line(name, method) for name, method in METHODS.items()
    ]
    click.echo("\n\n".join("\n".join([f"{heading}:", *lines]) for heading, lines in groups.items()))


def _heading(algorithm: Algorithm) -> str:
    if algorithm.any_grid:
        return "Generators (-a NAME) for every --shape, masks and figures, floors and wrap"
    if algorithm.kind == "tiles":
        return "Generators of square tiles"
    return "Generators for whole rows of squares"


def _generator_lines(name: str, algorithm: Algorithm) -> list[str]:
    lines = [_line(name, algorithm.summary + "; no --braid" * (not algorithm.braids))]
    for option_name, option in algorithm.options.items():
        flag = f"-{option_name}" if len(option_name) == 1 else f"--{option_name.replace('_', '-')}"
        default = "" if option.default is False else f" {option.default}"
        lines.append(_line("", f"  {flag}{default}: {option.meaning}"))
    return lines


def _solver_line(name: str, method: Method) -> str:
    traits = "; shortest" * method.shortest + "; two-way only" * (not method.one_way)
    return _line(name, method.summary + traits)


def _line(name: str, text: str) -> str:
    return f"  {name:<{_NAME_WIDTH}}{text}"
