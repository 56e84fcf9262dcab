"""Many episodes at once: their mazes, observations and rewards. Both environments use this."""

from typing import Any, cast

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from mazewalk.envs.sources import MazeSource, source_of
from mazewalk.kernels.bulk.episodes import EpisodeStepper
from mazewalk.kernels.core.rng import mix
from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Cell
from mazewalk.support.blocks import blocks
from mazewalk.support.checks import choose, whole_number, yes_or_no
from mazewalk.support.errors import MazeError

OBSERVATIONS = ("window", "maze", "walls")
REWARDS = ("sparse", "shaped")
MAX_CELLS = 100_000_000  # Of all agents together. A cell takes 21 bytes.
MAX_AGENTS = 1_000_000
MAX_RADIUS = 1_000
STEPS_PER_CELL = 4
_DEFAULT_RADIUS = 2
_MOST_STEPS = 2**62  # The kernel counts them in 64 bits.

# A data set's maze i has the seed mix(seed, i). Episodes branch off at an item that no data set
# reaches, so that an environment and a test set with the same seed do not hold the same mazes.
_EPISODE_STREAM = 2**63
# Give up looking for a maze that can be played after this many cells, within these limits on mazes.
_CELLS_TO_TRY, _FEWEST_TRIES, _MOST_TRIES = 50_000_000, 100, 200_000
_AGENT_CHANNEL, _GOAL_CHANNEL, _CHANNELS = 4, 5, 6  # The first four are the walls.
# The channels of a cell without agent or goal, for each set of open sides.
_WALL_CHANNELS = np.array(
    [[~sides >> side & 1 for side in range(4)] + [0, 0] for sides in range(16)], np.uint8
)


class Episodes:
    """`count` agents. docs/environment.md describes the arguments."""

    def __init__(
        self,
        count: int,
        size: Any,
        /,
        *,
        mazes: Any = None,
        split: str | None = None,
        exclude: Any = None,
        observation: str = "window",
        radius: int | None = None,
        reward: str = "sparse",
        max_steps: int | None = None,
        action_mask: bool = False,
        best_action: bool = False,
        **options: Any,
    ) -> None:
        if count > MAX_AGENTS:
            raise MazeError(f"num_envs must be at most {MAX_AGENTS:,}, not {count:,}")
        self.count = count
        self._observation = choose(observation, OBSERVATIONS, "observation")
        self._radius = _checked_radius(radius, observation)
        self._shaped = choose(reward, REWARDS, "reward") == "shaped"
        self._source: MazeSource = source_of(size, mazes, split, exclude, options)
        rows, cols = self._source.rows, self._source.cols
        self.max_steps = STEPS_PER_CELL * rows * cols
        if max_steps is not None:
            self.max_steps = min(whole_number(max_steps, "max_steps", least=1), _MOST_STEPS)
        if count * (rows + 2 * self._radius) * (cols + 2 * self._radius) > MAX_CELLS:
            raise MazeError(
                f"{count:,} mazes of {rows}x{cols}, with a margin of {self._radius} for the window,"
                f" are more than the limit of {MAX_CELLS // 10**6} million cells"
            )
        self._tries = max(_FEWEST_TRIES, min(_CELLS_TO_TRY // (rows * cols), _MOST_TRIES))
        self._with_mask = yes_or_no(action_mask, "action_mask")
        self._with_advice = yes_or_no(best_action, "best_action")
        self._searches = self._shaped or self._with_advice or not self._source.connected
        # Each agent's seed for its mazes, how many it has drawn, and the key of its present one.
        self._streams: list[int | None] = [None] * count
        self._draws = [0] * count
        self._keys: list[int | None] = [None] * count
        self._started = False
        pictures = count if observation == "maze" else 0
        self._pictures = np.zeros((pictures, rows, cols, _CHANNELS), np.uint8)
        self._make_stepper()

    def _make_stepper(self) -> None:
        source = self._source
        self._stepper = EpisodeStepper(
            self.count, source.rows, source.cols, self._radius, self._searches
        )
        self._state = {name: np.asarray(part) for name, part in self._stepper.buffers().items()}

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the kernel, which cannot be copied. Tree searches copy environments."""
        return {name: value for name, value in vars(self).items() if name != "_stepper"}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        self._make_stepper()
        for name, part in fields["_state"].items():
            self._state[name][:] = part

    def observation_space(self) -> spaces.Space[Any]:
        """Return the space of one agent's observations."""
        if self._observation == "walls":
            return spaces.Box(0, 1, (4,), np.uint8)
        if self._observation == "maze":
            return spaces.Box(0, 1, self._pictures.shape[1:], np.uint8)
        width = 2 * self._radius + 1
        walls = spaces.Box(0, 1, (width, width, 4), np.uint8)
        return spaces.Dict({"goal": spaces.Box(-1, 1, (2,), np.float32), "walls": walls})

    @property
    def ended(self) -> NDArray[np.bool_]:
        """Whether each agent's episode is over. The next step changes this array."""
        return self._state["ended"].view(np.bool_)

    def is_seeded(self, agent: int) -> bool:
        return self._streams[agent] is not None

    def seed(self, agent: int, seed: int) -> None:
        """Fix the mazes of the agent's episodes from now on."""
        self._streams[agent], self._draws[agent] = mix(seed % 2**64, _EPISODE_STREAM), 0

    def begin(self, agent: int, index: int | None = None) -> None:
        """Begin an episode in the agent's next maze, or in the given maze at a checked `index`."""
        if index is not None:
            if not self._enter(agent, index):  # Only an edited data set claims a route falsely.
                raise MazeError(f"maze {index} has no route of one step or more from start to goal")
            return
        stream, source = self._streams[agent], self._source
        assert stream is not None
        for _ in range(self._tries):
            self._draws[agent] += 1
            if self._enter(agent, source.key_for(mix(stream, self._draws[agent]))):
                return
        raise MazeError(
            f"{self._tries:,} mazes in a row were excluded, or had no route of one step or more;"
            " change the size or the generator's options"
        )

    def checked_index(self, index: Any) -> int | None:
        """Check a user's choice of maze before any episode is given up for it."""
        return None if index is None else self._source.checked_index(index)

    def _enter(self, agent: int, key: int) -> bool:
        flat = self._source.flat(key)
        if flat is None or not self._stepper.begin(agent, *flat):
            return False
        self._keys[agent] = key
        if self._observation == "maze":
            self._draw_picture(agent, np.asarray(flat.goals))
        return True

    def _draw_picture(self, agent: int, goals: NDArray[np.int32]) -> None:
        """Keep all of the `maze` observation that stays the same throughout an episode."""
        picture = self._pictures[agent]
        pixels = picture.reshape(-1, _CHANNELS)
        board = self._state["boards"].reshape(self.count, -1)[agent]
        for part in blocks(len(board), _CHANNELS + np.intp().itemsize):  # `take` widens the index.
            _WALL_CHANNELS.take(board[part], axis=0, out=pixels[part], mode="clip")
        picture[*np.divmod(goals, self._state["widths"][agent]), _GOAL_CHANNEL] = 1

    def require_reset(self) -> None:
        """Raise unless every agent has been put in a maze."""
        self._started = self._started or None not in self._keys
        if not self._started:
            raise ResetNeeded("call reset() for every environment first")

    def step(
        self, actions: NDArray[Any]
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        """Return the rewards, terminations and truncations. An ended episode is left as it is."""
        self.require_reset()
        rewards, flags = np.zeros(self.count), np.zeros(2 * self.count, np.uint8)
        if actions.shape != (self.count,):
            raise MazeError(
                f"expected {self.count} action(s), not an array of shape {actions.shape}"
            )
        if actions.dtype.kind not in "iu":
            raise MazeError(f"actions must be whole numbers, not values of type {actions.dtype}")
        # A copy, as the caller's array may be read-only, or change once the kernel has checked it.
        numbers = actions.astype(np.longlong).data
        if not self._stepper.step(
            numbers, self.max_steps, self._shaped, _doubles(rewards), flags.data
        ):
            stray = actions[(actions < 0) | (actions > 3)][0]
            raise MazeError(f"an action is 0, 1, 2 or 3, for N, E, S and W, not {stray}")
        return rewards, flags[: self.count].view(np.bool_), flags[self.count :].view(np.bool_)

    def observe(self) -> Any:
        """Return all agents' observations, in new arrays."""
        self.require_reset()
        if self._observation == "walls":
            return self._windows()[:, 0, 0]
        if self._observation == "maze":
            pictures = self._pictures.copy()
            rows, cols = np.divmod(self._state["positions"], self._state["widths"])
            pictures[np.arange(self.count), rows, cols, _AGENT_CHANNEL] = 1
            return pictures
        directions = np.empty(2 * self.count)
        self._stepper.point_to_goals(_doubles(directions))
        return {"goal": directions.astype(np.float32).reshape(-1, 2), "walls": self._windows()}

    def _windows(self) -> NDArray[np.uint8]:
        width = 2 * self._radius + 1
        words = np.empty(self.count * width * width, np.uintc)
        self._stepper.look(words.data)
        return words.view(np.uint8).reshape(self.count, width, width, 4)

    def infos(self) -> dict[str, NDArray[Any]]:
        """Return what was asked for beside the observations, with a row for each agent."""
        infos: dict[str, NDArray[Any]] = {}
        if self._with_mask:
            infos["action_mask"] = self.action_masks().astype(np.int8)
        if self._with_advice:
            actions, distances = np.empty((2, self.count), np.longlong)
            self._stepper.advise(actions.data, distances.data)
            infos |= {"best_action": actions, "distance": distances}
        return infos

    def action_masks(self) -> NDArray[np.bool_]:
        self.require_reset()
        return np.asarray(self._windows()[:, self._radius, self._radius] == 0)

    def maze(self, agent: int) -> Maze:
        self.require_reset()
        key = self._keys[agent]
        assert key is not None
        return self._source.maze(key)

    def position(self, agent: int) -> Cell:
        self.require_reset()
        return divmod(int(self._state["positions"][agent]), int(self._state["widths"][agent]))


def _checked_radius(radius: Any, observation: str) -> int:
    if radius is None:
        return _DEFAULT_RADIUS if observation == "window" else 0
    if observation != "window":
        raise MazeError(f"radius belongs to the window observation, not to {observation}")
    cells = whole_number(radius, "radius", least=0)
    if cells > MAX_RADIUS:
        raise MazeError(f"radius must be at most {MAX_RADIUS:,}, not {cells:,}")
    return cells


def _doubles(values: NDArray[np.float64]) -> "memoryview[float]":
    return cast("memoryview[float]", values.data)
