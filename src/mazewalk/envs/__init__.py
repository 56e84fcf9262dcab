"""The Gymnasium environment `mazewalk/Maze-v0`. Importing this package registers it."""

from mazewalk.support.extras import missing_extra

try:
    import gymnasium
except ImportError:
    raise ImportError(str(missing_extra("rl", "the environment"))) from None

gymnasium.register(
    "mazewalk/Maze-v0",
    entry_point="mazewalk.envs.environments:MazeEnv",
    vector_entry_point="mazewalk.envs.environments:MazeVectorEnv",
)
