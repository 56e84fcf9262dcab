"""The Gymnasium environment, against Gymnasium's own checks and wrappers and against NetworkX."""

import copy
import pickle
import warnings
from functools import cache

import networkx as nx
import numpy as np
import pytest

import mazewalk as mw
from tests.threads import started_threads

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.error import ResetNeeded  # noqa: E402
from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402
from gymnasium.vector import AutoresetMode  # noqa: E402

ID = "mazewalk.envs:mazewalk/Maze-v0"
HEADINGS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
ADVICE = {"action_mask": True, "best_action": True}
RING = np.ones((5, 6), bool)
RING[2, 2:4] = False
KINDS = {
    "plain": {"size": (4, 7)},
    "braided": {"size": 5, "braid": 1, "endpoints": "random"},
    "one-way": {"size": 5, "algorithm": "directed", "p": 0.6},
    "tiles": {"size": 7, "algorithm": "site", "p": 0.7, "endpoints": "random"},
    "wrapped": {"size": (4, 5), "wrap": True, "endpoints": "random"},
    "narrow-wrapped": {"size": (2, 5), "wrap": True},
    "triangles": {"size": (4, 7), "shape": "triangle"},
    "masked": {"mask": RING, "endpoints": "farthest"},
    "woven": {"size": 6, "weave": 1, "endpoints": "random"},
    "given-woven": {"mazes": mw.dataset(6, 3, weave=1, seed=1)},
    "puzzle": {"size": 7, "algorithm": "puzzle", "outline": "diamond"},
    "hidden-picture": {"reveal": np.pad(np.ones((2, 4), bool), 2)},
    "dungeon": {"size": 9, "algorithm": "dungeon", "closed": True},
    "two-goals": {"size": 5, "goals": [(0, 4), (4, 0)]},
    "given": {"mazes": [mw.generate(size, seed=1) for size in (3, (2, 6), (5, 2))]},
}


def beyond(maze, cell, action):
    """Return where an action leads: to the neighbour that lies that way, if there is one."""
    down, across = HEADINGS[action]
    for reach in 1, 2:
        row, col = cell[0] + reach * down, cell[1] + reach * across
        if maze.wrap:
            row = row % maze.rows if maze.rows > 2 else row
            col = col % maze.cols if maze.cols > 2 else col
        if (row, col) in maze.neighbors(cell) and (reach == 1 or not maze.wrap):
            return row, col
    return cell


@cache
def walls(maze, row, col):
    if maze.wrap:
        row = row % maze.rows if maze.rows > 2 else row
        col = col % maze.cols if maze.cols > 2 else col
    if not (0 <= row < maze.rows and 0 <= col < maze.cols):
        return [1] * 4
    return [int(beyond(maze, (row, col), action) == (row, col)) for action in range(4)]


def distances(maze):
    graph = maze.to_networkx().to_directed().reverse()
    return nx.multi_source_dijkstra_path_length(graph, set(maze.goals))


@pytest.mark.parametrize("observation", ["window", "maze", "walls"])
@pytest.mark.parametrize("render_mode", [None, "ansi", "rgb_array"])
def test_gymnasium_finds_no_fault(observation, render_mode):
    env = gymnasium.make(ID, size=4, observation=observation, render_mode=render_mode, **ADVICE)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)


@pytest.mark.parametrize("kind", KINDS)
def test_a_random_walk_obeys_the_maze(kind):
    env = gymnasium.make(ID, reward="shaped", max_steps=25, **ADVICE, **KINDS[kind]).unwrapped
    random = np.random.default_rng(1)
    for episode in range(6):
        observation, info = env.reset(seed=episode)
        maze, ended, steps = env.maze, False, 0
        cell, left = maze.start, distances(maze)
        assert left[cell] > 0
        while not ended:
            near = range(-2, 3)
            seen = [[walls(maze, cell[0] + down, cell[1] + by) for by in near] for down in near]
            assert (env.position, observation["walls"].tolist()) == (cell, seen)
            assert (1 - info["action_mask"]).tolist() == seen[2][2]
            assert info["distance"] == left.get(cell, -1)
            if cell in left:
                assert left[beyond(maze, cell, info["best_action"])] == left[cell] - 1
            action = random.integers(4)
            observation, reward, terminated, truncated, info = env.step(action)
            before, cell, steps = cell, beyond(maze, cell, action), steps + 1
            assert (terminated, truncated) == (cell in maze.goals, steps == 25)
            if cell in left:
                progress = (left[before] - left[cell]) / left[maze.start]
                assert reward == pytest.approx(terminated + progress)
            else:
                assert reward == (-1 if before in left else 0)
            ended = terminated or truncated


@pytest.mark.parametrize("kind", KINDS)
def test_the_best_actions_take_a_shortest_route(kind):
    env = gymnasium.make(ID, observation="maze", best_action=True, **KINDS[kind]).unwrapped
    for episode in range(5):
        picture, info = env.reset(seed=episode)
        maze, rewards, ended = env.maze, [], False
        rows, cols, _ = picture.shape
        for row, col in np.ndindex(maze.rows, maze.cols):
            assert picture[row, col, :4].tolist() == walls(maze, row, col)
        assert picture[maze.rows : rows, :, :4].all()
        assert picture[:, maze.cols : cols, :4].all()
        assert tuple(map(tuple, np.argwhere(picture[..., 5]))) == maze.goals
        while not ended:
            picture, reward, ended, _, info = env.step(info["best_action"])
            assert np.argwhere(picture[..., 4]).tolist() == [list(env.position)]
            rewards.append(reward)
        assert rewards == [0] * (distances(maze)[maze.start] - 1) + [1]


@pytest.mark.parametrize(
    ("options", "direction"),
    [
        ({"size": (5, 9)}, [0.5, 1]),
        ({"size": 9, "start": (4, 4), "goals": [(3, 4)]}, [-0.5, 0]),
        ({"size": 9, "start": (8, 8), "goals": [(0, 8)], "radius": 0}, [-1, 0]),
        ({"size": 9, "wrap": True}, [-0.5, -0.5]),
        ({"mazes": mw.Maze.from_tiles([[0] * 9], start=(0, 5), goals=[(0, 0), (0, 8)])}, [0, 1]),
    ],
)
def test_the_direction_of_the_goal(options, direction):
    assert gymnasium.make(ID, **options).reset(seed=1)[0]["goal"].tolist() == direction


@pytest.mark.parametrize("kind", [*KINDS.values(), {"size": 9, "shape": "organic", "braid": 1}])
def test_the_best_actions_are_an_answer_that_the_checker_accepts(kind):
    env = gymnasium.make(ID, best_action=True, **kind).unwrapped
    for episode in range(3):
        info, moves = env.reset(seed=episode)[1], ""
        while info["distance"]:
            moves += "NESW"[info["best_action"]]
            info = env.step(info["best_action"])[4]
        assert mw.check(env.maze, moves).shortest


@pytest.mark.parametrize("kind", KINDS)
def test_asking_for_advice_changes_nothing_else(kind):
    plain, advised = (gymnasium.make_vec(ID, 3, **extra, **KINDS[kind]) for extra in ({}, ADVICE))
    plain.reset(seed=1)
    info, rewards = advised.reset(seed=1)[1], 0
    for _ in range(40):
        ours, (*theirs, info) = plain.step(info["best_action"]), advised.step(info["best_action"])
        assert data_equivalence(ours[:4], tuple(theirs), exact=True)
        rewards += ours[1].sum()
    assert rewards >= 3


def test_a_micromouse_sees_only_its_own_walls():
    env = gymnasium.make(ID, mazes=mw.Maze.from_passages([[2, 12], [0, 1]]), observation="walls")
    assert env.reset()[0].tolist() == [1, 0, 1, 1]
    assert env.step(1)[0].tolist() == [1, 1, 0, 0]
    assert env.unwrapped.action_masks().tolist() == [False, False, True, True]


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(
    "options",
    [
        {"size": 2, "reward": "shaped", "max_steps": 9, **ADVICE},
        {"size": 3, "observation": "maze", "max_episode_steps": 7},
        {"observation": "walls", "max_steps": 6, **KINDS["given"]},
        {"max_steps": 5, **KINDS["one-way"], **ADVICE},
    ],
)
def test_the_vector_environment_equals_single_ones(mode, options):
    native = gymnasium.make_vec(ID, 5, autoreset_mode=mode, **options)
    singles = gymnasium.make_vec(ID, 5, "sync", {"autoreset_mode": mode}, **options)
    assert native.observation_space == singles.observation_space
    assert native.action_space == singles.action_space
    assert native.metadata == singles.metadata
    for seed in 7, None, [3, None, 3, 2**64, 0]:
        assert data_equivalence(native.reset(seed=seed), singles.reset(seed=seed), exact=True)
        for actions in np.random.default_rng(1).integers(4, size=(25, 5)):
            ours, theirs = native.step(actions), singles.step(actions)
            assert data_equivalence(ours, theirs, exact=True)
            ended = ours[2] | ours[3]
            if mode is AutoresetMode.DISABLED and ended.any():
                again = [env.reset(options={"reset_mask": ended}) for env in (native, singles)]
                assert data_equivalence(*again, exact=True)
    assert native.mazes == [env.unwrapped.maze for env in singles.envs]


def mazes_of(env, count, seed=None):
    env.reset(seed=seed)
    return [(env.unwrapped.maze, env.reset())[0] for _ in range(count)]


def test_a_seed_fixes_every_later_maze_and_each_is_new():
    env = gymnasium.make(ID, size=8, algorithm="wilson")
    first = mazes_of(env, 20, seed=1)
    assert first == mazes_of(env, 20, seed=1)
    assert len({*first, *mazes_of(env, 20, seed=2), *mazes_of(gymnasium.make(ID), 20)}) == 60
    assert first[0] == mw.generate(8, "wilson", seed=first[0].seed)
    assert first[0].seed == 14553834857551044818  # On every platform, in every release.


def test_a_test_set_with_the_same_seed_has_other_mazes():
    held_out = {maze for maze, _ in mw.dataset(8, 50, seed=1).mazes()}
    assert not held_out & set(mazes_of(gymnasium.make(ID, size=8), 50, seed=1))


def test_mazes_come_from_one_split_or_from_outside_a_set(tmp_path):
    data = mw.dataset(3, 180, algorithm="wilson", seed=1, split={"train": 170, "test": 10})
    data.save(tmp_path)
    test = [maze for maze, _ in data.mazes("test")]
    env = gymnasium.make(ID, mazes=tmp_path, split="test")
    assert set(mazes_of(env, 100, seed=1)) == set(test)
    env.reset(options={"index": 7})
    assert env.unwrapped.maze == test[7]
    envs = gymnasium.make_vec(ID, 10, mazes=data, split="test")
    envs.reset(options={"index": np.arange(10)})
    assert envs.mazes == test
    rows = mw.load_dataset(tmp_path)["test"]
    assert set(mazes_of(gymnasium.make(ID, mazes=rows), 100, seed=1)) == set(test)
    with pytest.raises(mw.MazeError, match="give a whole split"):
        gymnasium.make(ID, mazes=rows[:3])
    others = set(mazes_of(gymnasium.make(ID, size=3, algorithm="wilson", exclude=tmp_path), 99, 1))
    assert len(others) == 192 - 180
    assert not others & {maze for maze, _ in data.mazes()}


def test_the_unsolvable_mazes_of_a_set_are_passed_over():
    data = mw.dataset(3, 20, algorithm="bond", seed=1, unsolvable=True)
    env = gymnasium.make(ID, mazes=data)
    assert set(mazes_of(env, 99, seed=1)) == {maze for maze, route in data.mazes() if route}
    index = [route for _, route in data.mazes()].index(None)
    with pytest.raises(mw.MazeError, match=f"maze {index} has no route"):
        env.reset(options={"index": index})


def test_a_maze_file(tmp_path):
    (tmp_path / "maze.txt").write_text("#####\n#S.G#\n#####\n")
    env = gymnasium.make(ID, mazes=str(tmp_path / "maze.txt"), render_mode="ansi")
    env.reset()
    assert env.step(1)[1:3] == (0, False)
    assert env.render().splitlines()[2].strip("│█").split() == ["A", "G"]
    assert env.step(1)[1:3] == (1, True)
    with pytest.raises(ResetNeeded):
        env.step(1)


def test_the_picture_shows_the_agent_in_its_cell():
    envs = gymnasium.make_vec(ID, 2, size=(1, 5), render_mode="rgb_array")
    envs.reset(seed=1)
    for _ in range(2):
        envs.step([1, 0])
    blue = [np.argwhere((frame == (0x1F, 0x7F, 0xD0)).all(axis=2)) for frame in envs.render()]
    moved, stayed = (pixels.mean(axis=0) for pixels in blue)
    assert moved - stayed == pytest.approx([0, 2 * 40], abs=1)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_by_itself(clone):
    envs = gymnasium.make_vec(ID, 3, size=3, max_steps=5, **ADVICE)
    envs.reset(seed=1)
    envs.step([1, 2, 1])
    actions = np.random.default_rng(1).integers(4, size=(20, 3))
    runs = [[env.step(row) for row in actions] for env in (clone(envs), envs)]
    assert data_equivalence(*runs, exact=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"shape": "hex"}, "four actions"),
        ({"mazes": [mw.generate(3, shape="polar")]}, "four actions"),
        ({"floors": 2}, "four actions"),
        ({"shape": "cairo"}, "four actions"),
        ({"observation": "pixels"}, "unknown observation"),
        ({"observation": "walls", "radius": 1}, "radius belongs"),
        ({"reward": "dense"}, "unknown reward"),
        ({"max_steps": 0}, "at least 1"),
        ({"seed": 1}, r"reset\(seed"),
        ({"split": "test"}, "needs a data set"),
        ({"mazes": []}, "no given maze"),
        ({"mazes": [[0, 0], [0, 0]]}, "expected a Maze"),
        ({"mazes": mw.generate(3), "size": 3}, "takes no size"),
        ({"mazes": mw.Maze.from_tiles([[0, 1, 0]])}, "has no route"),
        ({"mazes": mw.Maze.from_costs([[1, 2]])}, "has costs"),
        ({"mazes": mw.dataset(3, 2, split={"a": 1, "b": 1})}, "several splits"),
        ({"size": 1000, "num_envs": 1000}, "limit of 100 million cells"),
        ({"size": 1, "observation": "walls", "num_envs": 10**7}, "at most 1,000,000"),
        ({"radius": 4000}, "at most 1,000"),
        ({"mazes": {mw.generate(3)}}, "a set has no order"),
        ({"mazes": np.array(1)}, "expected a Maze"),
        ({"best_action": "no"}, "True or False"),
        ({"count": 1}, "no option 'count'"),
        ({"colour": 1}, "no option 'colour'"),
    ],
)
def test_bad_options_are_refused_at_once(options, message):
    with pytest.raises(mw.MazeError, match=message):
        gymnasium.make_vec(ID, **options)


@pytest.mark.parametrize(
    "actions",
    [[0, 4], [-1, 0], [0], [0.0, 1.0], [[0, 1]], None, [1, [1]], np.array([1, 2**64 - 1], "u8")],
)
def test_a_bad_action_moves_nobody(actions):
    envs = gymnasium.make_vec(ID, 2, size=(1, 3))
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    envs.reset(seed=1)
    with pytest.raises(mw.MazeError, match="action"):
        envs.step(actions)
    assert envs.positions == [(0, 0), (0, 0)]


def test_a_generator_without_routes_is_an_error_not_a_hang(monkeypatch):
    monkeypatch.setattr("mazewalk.envs.episodes._MOST_TRIES", 100)
    with pytest.raises(mw.MazeError, match="100 mazes in a row"):
        gymnasium.make(ID, algorithm="bond", p=0).reset()


@pytest.mark.parametrize(
    "actions",
    [np.broadcast_to(1, 2), np.frombuffer(np.ones(2, int).tobytes(), int), np.ones(4, ">i2")[::2]],
    ids=["broadcast", "read-only", "strided"],
)
def test_actions_may_be_any_array_of_whole_numbers(actions):
    envs = gymnasium.make_vec(ID, 2, size=(1, 3))
    envs.reset(seed=1)
    envs.step(actions)
    assert envs.positions == [(0, 1), (0, 1)]


@pytest.mark.parametrize(
    "arguments",
    [
        {"seed": -1},
        {"seed": 0.5},
        {"seed": [1, [2]]},
        {"seed": [1, 2, 3]},
        {"options": [0]},
        {"options": {"index": [1, 0]}},
        {"options": {"index": 2}},
        {"options": {"reset_mask": [1, 0]}},
    ],
    ids=str,
)
def test_a_bad_reset_leaves_the_episodes_as_they_were(arguments):
    data = mw.dataset((1, 3), 2, algorithm="bond", p=0.8, unsolvable=True, seed=1)
    assert [bool(route) for _, route in data.mazes()] == [False, True]
    env, envs = gymnasium.make(ID, mazes=data).unwrapped, gymnasium.make_vec(ID, 2, mazes=data)
    for each, east in (env, 1), (envs, [1, 1]):
        each.reset(seed=np.int8(1))
        each.step(east)
        with pytest.raises(mw.MazeError):
            each.reset(**arguments)
        assert np.all(each.step(east)[2])


@pytest.mark.parametrize("observation", ["window", "maze", "walls"])
def test_changing_what_a_step_returned_changes_nothing_later(observation):
    def spoil(value):
        if isinstance(value, np.ndarray):
            value[...] = 1
        else:
            for part in value.values() if isinstance(value, dict) else value:
                spoil(part)

    spoilt, left = (
        gymnasium.make_vec(ID, 2, size=3, observation=observation, **ADVICE) for _ in "ab"
    )
    spoil(spoilt.reset(seed=1))
    left.reset(seed=1)
    for actions in np.random.default_rng(1).integers(4, size=(50, 2)):
        result = spoilt.step(actions)
        assert data_equivalence(result, left.step(actions), exact=True)
        spoil([result, actions, spoilt.action_masks()])


@pytest.mark.parametrize("size", [(1, 2), (2, 1), (1, 9), (3, 3)])
@pytest.mark.parametrize("wrap", [False, True])
def test_a_window_far_larger_than_a_maze_that_is_all_goals(size, wrap):
    maze = mw.generate(size, wrap=wrap, goals=list(np.ndindex(size))[1:], seed=1)
    observation, info = gymnasium.make(ID, mazes=maze, radius=12, **ADVICE).reset(seed=1)
    near = range(-12, 13)
    assert observation["walls"].tolist() == [
        [walls(maze, row, col) for col in near] for row in near
    ]
    assert info["distance"] == 1


@pytest.mark.skipif(not mw.COMPILED, reason="only a large maze is shared among threads")
def test_a_large_kruskal_maze_starts_no_threads(monkeypatch):
    started = started_threads(monkeypatch)
    env = gymnasium.make(ID, size=520, algorithm="kruskal").unwrapped
    env.reset(seed=1)
    assert (env.maze.rows, started) == (520, [])
