"""The Gymnasium environment beside MiniGrid's FourRooms, and scoring beside reading the answers."""

import json
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

import mazewalk as mw
from benchmarks.harness import Row, agree, best_time, faster, side_by_side, slower

SIZE = 16
ENVIRONMENTS = 1024
STEPS = 2050  # Two whole episodes at the default limit, with their resets.
PEER_STEPS = 1000
ANSWERS = 100_000


def measure() -> Iterator[Row]:
    yield from _environments()
    yield _scoring()


def _environments() -> Iterator[Row]:
    work = f"A million steps in {ENVIRONMENTS:,} environments of {SIZE}x{SIZE}, one thread"
    cases = [(work, {}, 2000), (f"{work}, a new maze every 100 steps", {"max_steps": 100}, None)]
    for title, options, target in cases:
        if not find_spec("minigrid"):
            yield Row(title, "", "MiniGrid: not installed", None, "", target)
            continue
        ours, theirs = side_by_side(_our_steps(**options), _peer_steps(), rounds=3)
        ours, theirs = ours * 1e6 / (ENVIRONMENTS * STEPS), theirs * 1e6 / PEER_STEPS
        yield faster(title, ours, "MiniGrid's FourRooms", theirs, target)


def _our_steps(**options: int) -> Callable[[], None]:
    import gymnasium

    envs = gymnasium.make_vec("mazewalk.envs:mazewalk/Maze-v0", ENVIRONMENTS, size=SIZE, **options)
    actions = np.random.default_rng(1).integers(4, size=(STEPS, ENVIRONMENTS))
    envs.reset(seed=1)

    def run() -> None:
        for row in actions:
            envs.step(row)

    return run


def _peer_steps() -> Callable[[], None]:
    import gymnasium

    env = gymnasium.make("minigrid:MiniGrid-FourRooms-v0")
    actions = np.random.default_rng(1).integers(3, size=PEER_STEPS).tolist()
    env.reset(seed=1)

    def run() -> None:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    return run


def _scoring() -> Row:
    with tempfile.TemporaryDirectory() as name:
        folder, answers = Path(name, "mazes"), Path(name, "answers.jsonl")
        data = mw.dataset(SIZE, ANSWERS, seed=1)
        data.save(folder)
        with answers.open("w") as stream:
            for index, (_, route) in enumerate(data.mazes()):
                moves = route.moves[: None if index % 2 else -1]
                print(json.dumps({"index": index, "answer": moves}), file=stream)
        ours = best_time(partial(_score, folder, answers), 2)
        reading = best_time(lambda: sum(1 for _ in mw.load_dataset(folder).mazes()), 2)
    work = f"Scoring {ANSWERS:,} answers to mazes of {SIZE}x{SIZE}, half of them a step short"
    return slower(work, ours, "reading the mazes", reading, None)


def _score(folder: Path, answers: Path) -> None:
    result = mw.score(folder, answers)
    agree(result.shortest == result.wrong == ANSWERS // 2, "the number of right answers")
