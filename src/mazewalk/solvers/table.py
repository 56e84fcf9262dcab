"""Every solver: what it promises, and the kernel behind it."""

from typing import NamedTuple

from mazewalk.kernels.searching.astar import AStar
from mazewalk.kernels.searching.search import DepthFirst, Search
from mazewalk.kernels.searching.walkers import DeadEndFill, Tremaux, WallFollower


class Method(NamedTuple):
    """A row of the table. `shortest` says that without costs its route has the fewest steps."""

    summary: str
    kernel: type[Search]  # The plain one. solving.py picks others for costs, and for speed.
    container: str  # What holds the cells that wait; "" for a walker.
    shortest: bool
    one_way: bool  # It is sound on one-way passages.


CHEAPEST = ("bfs", "astar", "jps")  # The methods that weigh costs, turns and diagonal steps.

METHODS = {
    "bfs": Method("breadth-first search", Search, "queue", shortest=True, one_way=True),
    "dfs": Method("depth-first search", DepthFirst, "stack", shortest=False, one_way=True),
    "astar": Method("A*, guided towards the goal", AStar, "heap", shortest=True, one_way=True),
    "jps": Method(
        "jump point search: A* that leaps over open tiles",
        AStar,
        "heap",
        shortest=True,
        one_way=True,
    ),
    "tremaux": Method("a walker who chalks passages", Tremaux, "", shortest=False, one_way=False),
    "wall-follower": Method(
        "a walker with the left hand on the wall", WallFollower, "", shortest=False, one_way=False
    ),
    "dead-end-fill": Method(
        "fills dead ends, then searches the rest",
        DeadEndFill,
        "queue",
        shortest=True,
        one_way=False,
    ),
}
