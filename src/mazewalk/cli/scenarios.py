"""`mazewalk solve --scenarios`: each query of a MovingAI file against its stated length."""

import json
import math
from pathlib import Path

from mazewalk.cli.messages import note
from mazewalk.cli.output import print_data
from mazewalk.formats.scenarios import Scenario, read_scenarios
from mazewalk.formats.source import Source, quoted
from mazewalk.model.maze import Maze, describe, layout_of
from mazewalk.solvers.router import Router
from mazewalk.solvers.solving import solve
from mazewalk.support.errors import MazeError


def run_scenarios(maze: Maze, file: str, source: Source, method: str | None, as_json: bool) -> bool:
    """Print the report for the map from `file`, and say whether every length matched."""
    if maze.kind != "tiles":
        raise MazeError(f"scenarios are for a map of tiles, and this one has {describe(maze)}")
    name, scenarios = read_scenarios(source, layout_of(maze))
    costs = _costs(maze, scenarios, method)
    matched = sum(map(Scenario.matches, scenarios, costs))
    # A map may have been renamed, so another name alone proves nothing.
    if file != "-" and Path(name).stem.lower() != Path(file).stem.lower():
        claim = f"these scenarios are for {quoted(name)}, not {quoted(Path(file).name)}"
        if 2 * matched < len(scenarios):
            wrong = f"{len(scenarios) - matched:,} of their {len(scenarios):,} lengths"
            raise source.error(f"{claim}, on which {wrong} are wrong; give that other map")
        note(f"{source.name}: {claim}")
    print_data((_as_json if as_json else _as_table)(scenarios, costs, matched))
    return matched == len(scenarios)


def _costs(maze: Maze, scenarios: list[Scenario], method: str | None) -> list[float]:
    """Find each cost by a `Router`, or by one method. Stated lengths allow diagonal steps."""
    if method is None:
        starts, goals = [row.start for row in scenarios], [row.goal for row in scenarios]
        return list(map(float, Router(maze, diagonal=True).costs(starts, goals)))
    mazes = (maze.with_endpoints(row.start, [row.goal]) for row in scenarios)
    routes = (solve(each, method, diagonal=True) for each in mazes)
    return [route.cost if route else math.inf for route in routes]


def _as_json(scenarios: list[Scenario], costs: list[float], matched: int) -> str:
    results = [
        {
            "line": row.line,
            "bucket": row.bucket,
            "start": row.start,
            "goal": row.goal,
            "stated": row.length,
            "cost": cost if cost < math.inf else None,
            "matches": row.matches(cost),
        }
        for row, cost in zip(scenarios, costs, strict=True)
    ]
    return json.dumps({"scenarios": len(results), "matched": matched, "results": results}) + "\n"


def _as_table(scenarios: list[Scenario], costs: list[float], matched: int) -> str:
    form = "{:>6}  {:>11}  {:>11}  {:>12}  {:>12}  {}"
    lines = [form.format("Line", "Start x,y", "Goal x,y", "Stated", "Found", "Result")]
    for row, cost in zip(scenarios, costs, strict=True):
        start, goal = (f"{x},{y}" for y, x in (row.start, row.goal))
        found = f"{cost:.3f}" if cost < math.inf else "no path"
        result = "ok" if row.matches(cost) else "shorter" if cost < row.length else "longer"
        lines.append(form.format(row.line, start, goal, f"{row.length:.3f}", found, result))
    lines.append(f"Scenarios that match their stated length: {matched:,} of {len(scenarios):,}.")
    return "\n".join(lines) + "\n"
