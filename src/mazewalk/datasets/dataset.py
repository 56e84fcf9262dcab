"""`dataset` and `load_dataset`."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path
from typing import Any

from mazewalk.datasets.arrays import Batch
from mazewalk.datasets.columns import mazes_of, solutions_of
from mazewalk.datasets.manifest import Manifest
from mazewalk.datasets.plan import Plan
from mazewalk.datasets.reading import finished_manifest, read_shard
from mazewalk.datasets.selection import Selector, make_rounds
from mazewalk.datasets.shards import SHARD_FORMATS
from mazewalk.datasets.splits import rounds
from mazewalk.datasets.writing import write_dataset
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.parallel.runner import worker_count
from mazewalk.shapes.shape import Size
from mazewalk.support.checks import choose, whole_number
from mazewalk.support.files import PathLike


class Dataset:
    """Solved mazes, made or read as they are needed. Get one from `dataset` or `load_dataset`.

    Iterating over it gives the batches of all splits, and the same ones each time.
    """

    def __init__(
        self,
        plan: Plan,
        shard_size: int,
        workers: int | None = None,
        executor: Executor | None = None,
        stored: tuple[Path, Manifest] | None = None,
    ) -> None:
        self._plan = plan
        self._shard_size = shard_size
        self._workers = workers
        self._executor = executor
        self._stored = stored

    @property
    def seed(self) -> int:
        return self._plan.seed

    @property
    def count(self) -> int:
        """The number of mazes in all splits together."""
        return self._plan.count

    @property
    def splits(self) -> dict[str, int]:
        """The number of mazes in each split."""
        return dict(self._plan.splits)

    def __iter__(self) -> Iterator[Batch]:
        return self.batches()

    def batches(self, split: str | None = None) -> Iterator[Batch]:
        """Yield the batches of one split, or of all."""
        splits = self.splits if split is None else [choose(split, self.splits, "split")]
        if self._stored is None:
            return (batch for batch in self._make() if batch.split in splits)
        folder, manifest = self._stored
        shards = [shard for shard in manifest.shards if shard.split in splits]
        return (read_shard(folder, manifest, shard) for shard in shards)

    def mazes(self, split: str | None = None) -> Iterator[tuple[Maze, Route | None]]:
        """Yield each maze of one split, or of all, with its route: None if it is unsolvable."""
        plan = self._plan
        return (
            pair
            for batch in self.batches(split)
            for pair in zip(mazes_of(plan, batch), solutions_of(plan, batch), strict=True)
        )

    def save(self, folder: PathLike, *, format: str = "npz") -> None:
        """Write a shard (`npz`, `parquet` or `jsonl`) for each batch, and `manifest.json`.

        An unfinished or damaged copy of this data set is completed. A folder that holds anything
        else is refused.
        """
        manifest = Manifest(self._plan, choose(format, SHARD_FORMATS, "format"), self._shard_size)
        write_dataset(Path(folder), manifest, self._workers, self._executor)

    def _make(self) -> Iterator[Batch]:
        every = rounds(self._plan.splits, self._shard_size)
        with closing(
            make_rounds(Selector(self._plan), every, self._workers, self._executor)
        ) as made:
            for batches, _ in made:
                yield from batches

    def __repr__(self) -> str:
        splits = ", ".join(f"{name} {count}" for name, count in self.splits.items())
        return f"<Dataset: {splits}; {self._plan.recipe.algorithm}, seed {self.seed}>"


def dataset(
    size: Size | None,
    count: int,
    *,
    algorithm: str = "backtracker",
    seed: int | None = None,
    split: Mapping[str, float] | None = None,
    min_steps: int = 0,
    max_steps: int | None = None,
    unsolvable: bool = False,
    distinct: bool = True,
    columns: Iterable[str] = (),
    shard_size: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    **options: Any,
) -> Dataset:
    """Describe `count` mazes, each with a shortest route, to stream as arrays or to save.

    `size`, `algorithm` and `options` are as for `generate`. `split` gives each split's share or
    count. No layout comes twice, in any split, unless `distinct` is false. Routes have `min_steps`
    to `max_steps`; mazes without one are left out unless `unsolvable` is true. `columns` adds any
    of `tiles`, `route_mask`, `route_tiles`, `text` and `moves`. A batch of the largest split has
    `shard_size` mazes. Neither that, `workers` nor `executor` changes the mazes.

    >>> data = dataset(8, 10, seed=1, split={"train": 0.8, "test": 0.2})
    >>> [(batch.split, batch["passages"].shape) for batch in data]
    [('train', (8, 8, 8)), ('test', (2, 8, 8))]
    """
    plan = Plan.checked(
        size,
        count,
        algorithm=algorithm,
        seed=seed,
        split=split,
        min_steps=min_steps,
        max_steps=max_steps,
        unsolvable=unsolvable,
        distinct=distinct,
        columns=columns,
        **options,
    )
    worker_count(workers, executor)
    if shard_size is None:
        shard_size = plan.usual_size
    return Dataset(plan, whole_number(shard_size, "shard_size", least=1), workers, executor)


def load_dataset(folder: PathLike) -> Dataset:
    """Open a saved data set. Each shard is read, and its checksum checked, when it is reached.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     dataset(8, 10, seed=1).save(folder)
    ...     maze, route = next(load_dataset(folder).mazes("train"))
    >>> route[-1]
    (7, 7)
    """
    manifest = finished_manifest(Path(folder))
    return Dataset(manifest.plan, manifest.shard_size, stored=(Path(folder).absolute(), manifest))
