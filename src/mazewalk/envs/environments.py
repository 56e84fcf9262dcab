"""Gymnasium's two interfaces to `Episodes`: one maze, and a batch of them."""

from collections.abc import Mapping, Sequence, Set
from itertools import compress, islice
from typing import Any, SupportsFloat

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from mazewalk.envs.episodes import Episodes
from mazewalk.envs.rendering import RENDERERS
from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Cell
from mazewalk.support.checks import choose, whole_number
from mazewalk.support.errors import MazeError
from mazewalk.support.listing import is_several

_METADATA: dict[str, Any] = {"render_modes": list(RENDERERS), "render_fps": 10}


class MazeEnv(gymnasium.Env[Any, np.int64]):
    """An agent walks from the start to a goal. The actions 0 to 3 are N, E, S and W.

    `options` are those of `generate`, and `mazes`, `split`, `exclude`, `observation`, `radius`,
    `reward`, `max_steps`, `action_mask` and `best_action`; docs/environment.md describes them.

    >>> env = MazeEnv(size=(1, 2), observation="walls")
    >>> observation, info = env.reset(seed=1)
    >>> observation.tolist(), env.step(1)[1:3]
    ([1, 0, 1, 1], (1.0, True))
    """

    metadata = _METADATA

    def __init__(self, size: Any = None, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = _checked_mode(render_mode)
        self._episodes = Episodes(1, size, **options)
        self.observation_space = self._episodes.observation_space()
        self.action_space = gymnasium.spaces.Discrete(4)

    @property
    def maze(self) -> Maze:
        """The maze of this episode."""
        return self._episodes.maze(0)

    @property
    def position(self) -> Cell:
        """The cell in which the agent is."""
        return self._episodes.position(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Begin an episode in a new maze, or in the given maze at `options["index"]`."""
        index = _checked_options(options, "index").get("index")
        index, seed = self._episodes.checked_index(index), _checked_seed(seed)
        super().reset(seed=seed)
        if seed is not None or not self._episodes.is_seeded(0):
            self._episodes.seed(0, _fresh_seed(self.np_random) if seed is None else seed)
        self._episodes.begin(0, index)
        return _row(self._episodes.observe(), 0), _info_row(self._episodes.infos(), 0)

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        if episodes.ended[0]:
            raise ResetNeeded("this episode has ended; call reset()")
        rewards, terminated, truncated = episodes.step(_action_array(action).reshape(-1))
        observation, info = _row(episodes.observe(), 0), _info_row(episodes.infos(), 0)
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Say which actions lead somewhere, under the name that MaskablePPO looks for."""
        mask: NDArray[np.bool_] = self._episodes.action_masks()[0]
        return mask

    def render(self) -> Any:
        return self.render_mode and RENDERERS[self.render_mode](self.maze, self.position)


class MazeVectorEnv(VectorEnv[Any, Any, NDArray[Any]]):
    """Gives just what a `SyncVectorEnv` of `MazeEnv`s would, but moves all agents in one call."""

    def __init__(
        self,
        num_envs: int = 1,
        size: Any = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = whole_number(num_envs, "num_envs", least=1)
        self.render_mode = _checked_mode(render_mode)
        if not isinstance(autoreset_mode, AutoresetMode):
            modes = [mode.value for mode in AutoresetMode]
            autoreset_mode = AutoresetMode(choose(autoreset_mode, modes, "autoreset_mode"))
        self.autoreset_mode = autoreset_mode
        self.metadata = {**_METADATA, "autoreset_mode": autoreset_mode}
        self._episodes = episodes = Episodes(self.num_envs, size, **options)
        # For single environments, Gymnasium adds this limit with a wrapper. -1 is its "none".
        if max_episode_steps is not None and not np.array_equal(max_episode_steps, -1):
            limit = whole_number(max_episode_steps, "max_episode_steps", least=1)
            episodes.max_steps = min(episodes.max_steps, limit)
        self.single_observation_space = episodes.observation_space()
        self._everyone = np.ones(self.num_envs, np.bool_)
        self.single_action_space = gymnasium.spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def mazes(self) -> list[Maze]:
        """The maze of each agent's episode."""
        return [self._episodes.maze(agent) for agent in range(self.num_envs)]

    @property
    def positions(self) -> list[Cell]:
        """The cell in which each agent is."""
        return [self._episodes.position(agent) for agent in range(self.num_envs)]

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Begin all episodes, or those of `options["reset_mask"]`. Agent i gets `seed + i`."""
        options = _checked_options(options, "index", "reset_mask")
        episodes = self._episodes
        first = None if is_several(seed) else _checked_seed(seed)
        given = seed if first is None else range(first, first + self.num_envs)
        seeds = list(map(_checked_seed, self._one_each(given, "seed")))
        indices = list(map(episodes.checked_index, self._one_each(options.get("index"), "index")))
        mask = self._one_each(options.get("reset_mask", True), "reset_mask")
        if not set(map(type, mask)) <= {bool, np.bool_}:
            raise MazeError("reset_mask must hold a boolean for each environment")
        super().reset(seed=first)
        for agent in compress(range(self.num_envs), mask):
            if (own := seeds[agent]) is not None or not episodes.is_seeded(agent):
                episodes.seed(agent, _fresh_seed(self.np_random) if own is None else own)
            episodes.begin(agent, indices[agent])
        return episodes.observe(), _marked(episodes.infos(), np.array(mask))

    def _one_each(self, value: Any, what: str) -> list[Any]:
        if not is_several(value):
            return [value] * self.num_envs
        values = list(islice(value, self.num_envs + 1))
        if len(values) != self.num_envs or isinstance(value, Mapping | Set):
            raise MazeError(f"{what} must be one value, or a list of {self.num_envs}")
        return values

    def step(
        self, actions: Any
    ) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        episodes = self._episodes
        (due,) = episodes.ended.nonzero()
        if len(due) and self.autoreset_mode is AutoresetMode.DISABLED:
            raise ResetNeeded(f"episode {due[0]} has ended; call reset() with a reset_mask")
        rewards, terminated, truncated = episodes.step(_action_array(actions))
        finals = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            (due,) = episodes.ended.nonzero()
            finals = self._finals() if len(due) else {}
        for agent in due.tolist():
            episodes.begin(agent)
        infos = _marked(episodes.infos(), self._everyone) | finals
        return episodes.observe(), rewards, terminated, truncated, infos

    def _finals(self) -> dict[str, Any]:
        """Return the last observation and info of each episode that has just ended."""
        ended, observations = self._episodes.ended, self._episodes.observe()
        last = np.full(self.num_envs, None, object)
        for agent in np.flatnonzero(ended).tolist():
            last[agent] = _row(observations, agent)
        finals = {"final_obs": last, "final_info": _marked(self._episodes.infos(), ended)}
        return finals | {f"_{name}": ended.copy() for name in finals}

    def action_masks(self) -> NDArray[np.bool_]:
        """Say which of each agent's actions lead somewhere."""
        return self._episodes.action_masks()

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(map(RENDERERS[self.render_mode], self.mazes, self.positions))


def _checked_mode(render_mode: str | None) -> str | None:
    return None if render_mode is None else choose(render_mode, RENDERERS, "render_mode")


def _checked_seed(seed: Any) -> int | None:
    return None if seed is None else whole_number(seed, "seed", least=0)


def _action_array(actions: Any) -> NDArray[Any]:
    try:
        return np.asarray(actions)
    except ValueError:
        raise MazeError("actions must be whole numbers, not lists of different lengths") from None


def _checked_options(options: Any, *known: str) -> dict[str, Any]:
    if not isinstance(options, Mapping | None):
        raise MazeError(f"the options of reset must be a dict, not {type(options).__name__}")
    return {choose(name, known, "reset option"): value for name, value in (options or {}).items()}


def _fresh_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**63))


def _row(batch: Any, agent: int) -> Any:
    if isinstance(batch, dict):
        return {name: part[agent] for name, part in batch.items()}
    return batch[agent]


def _info_row(infos: dict[str, NDArray[Any]], agent: int) -> dict[str, Any]:
    return {name: row if row.ndim else row.item() for name, row in _row(infos, agent).items()}


def _marked(infos: dict[str, NDArray[Any]], present: NDArray[np.bool_]) -> dict[str, Any]:
    """Give infos Gymnasium's vector form: `_name` says which agents have `name`; others have 0."""
    for name, values in list(infos.items()):
        values[~present] = 0
        infos[f"_{name}"] = present.copy()
    return infos
