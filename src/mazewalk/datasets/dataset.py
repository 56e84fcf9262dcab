"""`dataset` and `load_dataset`, and taking a data set as the argument of another function."""

import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, overload

from mazewalk.api.generating import make_recipe
from mazewalk.datasets.arrays import Batch
from mazewalk.datasets.exclusion import Exclusion, layout_hashes
from mazewalk.datasets.manifest import Manifest
from mazewalk.datasets.mazes import cell_bytes, mazes_of, solutions_of, with_rooms
from mazewalk.datasets.pictures import png_of
from mazewalk.datasets.reading import finished_manifest, read_shard
from mazewalk.datasets.rows import Row, Rows
from mazewalk.datasets.selection import Selector, make_rounds
from mazewalk.datasets.shards.table import SHARD_FORMATS
from mazewalk.datasets.spec import DatasetSpec
from mazewalk.datasets.splits import rounds
from mazewalk.datasets.tokens import VOCABULARY, decode
from mazewalk.datasets.writing import Supply, copied, generated, write_dataset
from mazewalk.model.grid import Grid
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.parallel.runner import worker_count
from mazewalk.shapes.shape import Size
from mazewalk.support.checks import choose, whole_number
from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike
from mazewalk.support.listing import is_several
from mazewalk.support.regular_files import file_name


class Dataset:
    """Solved mazes, made or read as they are needed. Get one from `dataset` or `load_dataset`.

    Iterating over it gives the batches of all splits, and the same ones each time.
    """

    vocabulary = VOCABULARY
    """The word for each number in the `tokens` column."""

    def __init__(
        self,
        spec: DatasetSpec,
        shard_size: int,
        workers: int | None = None,
        executor: Executor | None = None,
        exclusion: Exclusion | None = None,
    ) -> None:
        self._spec = spec
        self._shard_size = shard_size
        self._workers = workers
        self._executor = executor
        self._exclusion = exclusion

    @property
    def seed(self) -> int:
        """The seed from which all the mazes come, also if none was given."""
        return self._spec.seed

    @property
    def count(self) -> int:
        """The number of mazes in all splits together."""
        return self._spec.count

    @property
    def splits(self) -> dict[str, int]:
        """The number of mazes in each split."""
        return dict(self._spec.splits)

    def __iter__(self) -> Iterator[Batch]:
        return self.batches()

    def batches(self, split: str | None = None) -> Iterator[Batch]:
        """Yield the batches of one split, or of all. Each holds the mazes of one shard.

        >>> [batch.count for batch in dataset(8, 10, seed=1, shard_size=4).batches("train")]
        [4, 4, 2]
        """
        splits = self.splits if split is None else [choose(split, self.splits, "split")]
        return self._batches(list(splits))

    def mazes(self, split: str | None = None) -> Iterator[tuple[Maze, Route | None]]:
        """Yield each maze of one split, or of all, with its route: None if it is unsolvable.

        >>> maze, route = next(dataset(2, 1, seed=1).mazes())
        >>> maze.start, route.moves
        ((0, 0), 'SE')
        """
        spec = self._spec
        return (
            pair
            for batch in bare_batches(self, split)
            for pair in zip(
                with_rooms(spec.recipe, mazes_of(spec, batch)),
                solutions_of(spec, batch),
                strict=True,
            )
        )

    def save(self, folder: PathLike, *, format: str = "npz") -> None:
        """Write a shard (`npz`, `parquet` or `jsonl`) for each batch, and `manifest.json`.

        An unfinished or damaged copy of this data set is completed. A folder that holds anything
        else is refused. `load_dataset` has an example.
        """
        manifest = Manifest(self._spec, choose(format, SHARD_FORMATS, "format"), self._shard_size)
        write_dataset(_folder_path(folder), manifest, self._supply())

    def decode(self, tokens: Any) -> tuple[Maze, str]:
        """Turn a row of the `tokens` column, or a model's completion of one, into maze and moves.

        The moves are as in the `moves` column, and need not be right: `check` and `score` judge
        them. Tokens that break the grammar raise `MazeFormatError`.

        >>> data = dataset(2, 1, seed=1, columns=["tokens"])
        >>> maze, moves = data.decode(next(iter(data))["tokens"][0])
        >>> maze, moves
        (<Maze: 2x2 cells, from (0, 0) to (1, 1)>, 'SE')
        """
        return decode(self._spec.recipe, tokens)

    def _bare(self) -> "Dataset":
        spec = self._spec.bare()
        return Dataset(spec, self._shard_size, self._workers, self._executor, self._exclusion)

    def _batches(self, splits: list[str]) -> Iterator[Batch]:
        every = rounds(self._spec.splits, self._shard_size)
        selector = Selector(self._spec, self._exclusion)
        made = make_rounds(selector, every, splits, self._workers, self._executor)
        with closing(made):
            for batches, _ in made:
                yield from batches

    def _supply(self) -> Supply:
        return generated(self._exclusion, self._workers, self._executor)

    def __repr__(self) -> str:
        splits = ", ".join(f"{name} {count}" for name, count in self.splits.items())
        return f"<Dataset: {splits}; {self._spec.recipe.algorithm}, seed {self.seed}>"


class StoredDataset(Dataset):
    """A data set in a folder. It also has a length, and gives maze i as a dict with `data[i]`.

    `data["train"]` is a sequence of one split's mazes. Either suits a data loader.
    """

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        super().__init__(manifest.spec, manifest.shard_size)
        self._folder, self._manifest = folder, manifest
        self._all_rows = Rows(folder, manifest, list(self.splits))
        self._rows: dict[str, Rows] = {}

    def __len__(self) -> int:
        return self.count

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    @overload
    def __getitem__(self, index: str) -> Rows: ...
    def __getitem__(self, index: int | slice | str) -> Row | list[Row] | Rows:
        if not isinstance(index, str):
            return self._all_rows[index]
        if choose(index, self._spec.splits, "split") not in self._rows:
            self._rows[index] = Rows(self._folder, self._manifest, [index])
        return self._rows[index]

    def _bare(self) -> Dataset:
        return StoredDataset(self._folder, replace(self._manifest, spec=self._spec.bare()))

    def _batches(self, splits: list[str]) -> Iterator[Batch]:
        shards = [shard for shard in self._manifest.shards if shard.split in splits]
        return (read_shard(self._folder, self._manifest, shard) for shard in shards)

    def _supply(self) -> Supply:
        # Making the mazes again repairs damage, but needs the excluded layouts, which are not kept.
        return copied(self._folder, self._manifest) if self._spec.excluded else super()._supply()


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
    cell_size: int | None = None,
    exclude: "Dataset | PathLike | Iterable[Dataset | PathLike] | None" = None,
    shard_size: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    **options: Any,
) -> Dataset:
    """Describe `count` mazes, each with a shortest route, to stream as arrays or to save.

    `size`, `algorithm` and `options` are as for `generate`. `split` gives each split's share or
    count. No layout comes twice, in any split, unless `distinct` is false. Routes have `min_steps`
    to `max_steps`; mazes without one are left out unless `unsolvable` is true. `columns` adds any
    of `tiles`, `route_mask`, `route_tiles`, `text`, `moves`, `id`, `tokens` and `image`, whose
    cells are `cell_size` pixels wide. No layout comes from the data sets, or folders, in `exclude`.
    A batch of the largest split has `shard_size` mazes. Neither that, `workers` nor `executor`
    changes the mazes.

    >>> data = dataset(8, 10, seed=1, split={"train": 0.8, "test": 0.2})
    >>> [(batch.split, batch["passages"].shape) for batch in data]
    [('train', (8, 8, 8)), ('test', (2, 8, 8))]
    """
    spec = DatasetSpec.checked(
        make_recipe(size, algorithm, **options),
        count,
        seed=seed,
        split=split,
        min_steps=min_steps,
        max_steps=max_steps,
        unsolvable=unsolvable,
        distinct=distinct,
        columns=columns,
        cell_size=cell_size,
    )
    worker_count(workers, executor)
    if shard_size is None:
        shard_size = spec.usual_size
    shard_size = whole_number(shard_size, "shard_size", least=1)
    if spec.cell_size is not None:
        png_of(spec, spec.recipe.make(0, threads=1), None)  # Refuse now what cannot be drawn.
    if exclusion := exclusion_of(exclude, spec.recipe.grid):
        spec = replace(spec, excluded=exclusion.summary())
    return Dataset(spec, shard_size, workers, executor, exclusion)


def load_dataset(folder: PathLike) -> StoredDataset:
    """Open a saved data set. Each shard is read, and its checksum checked, when it is reached.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     dataset(8, 10, seed=1).save(folder)
    ...     maze, route = next(load_dataset(folder).mazes("train"))
    >>> route[-1]
    (7, 7)
    """
    path = _folder_path(folder)
    return StoredDataset(path.absolute(), finished_manifest(path))


def _folder_path(folder: PathLike) -> Path:
    """An empty name is the current folder, as `os.path.dirname` gives it."""
    return file_name(Path(folder) if isinstance(folder, str) else folder)


def opened(data: Dataset | PathLike) -> Dataset:
    """Take a data set, or its folder."""
    if not isinstance(data, Dataset | str | os.PathLike):
        raise MazeError(f"expected a data set or its folder, not {type(data).__name__}")
    return data if isinstance(data, Dataset) else load_dataset(data)


def data_and_split(data: Any, split: str | None) -> tuple[Any, str | None]:
    """Turn a split's rows, as `data["test"]` gives them, into their data set and split."""
    if not isinstance(data, Rows):
        return data, split
    folder, manifest, (own,) = data._source
    if split not in (None, own):
        raise MazeError(f"these are the rows of the split {own}, not of {split}; leave split out")
    return StoredDataset(folder, manifest), own


def spec_of(data: Dataset) -> DatasetSpec:
    """Give the rest of the package what `Dataset` keeps from its users."""
    return data._spec


def bare_batches(data: Dataset, split: str | None = None) -> Iterator[Batch]:
    """Yield batches without their optional columns, which can take far longer than the mazes."""
    return data._bare().batches(split)


def one_split(data: Dataset, split: str | None, usual: str | None = None) -> str:
    """Check a user's split. It may be left out if there is only one, or if `usual` is there."""
    filled = [name for name, count in data.splits.items() if count]
    if split is None:
        if len(filled) > 1 and usual not in filled:
            raise MazeError(f"this data set has several splits; choose from {', '.join(filled)}")
        return usual if usual in filled else filled[0]
    if choose(split, data.splits, "split") not in filled:
        raise MazeError(f"the split {split} has no mazes; choose from {', '.join(filled)}")
    return split


def exclusion_of(exclude: Any, grid: Grid) -> Exclusion | None:
    """Collect the layouts of one data set or several. Those of another size cannot come up."""
    several = is_several(exclude) and not isinstance(exclude, Dataset)
    others = [] if exclude is None else list(map(opened, exclude if several else [exclude]))
    hashes = [
        layout_hashes(cell_bytes(other._spec, batch))
        for other in others
        if other._spec.recipe.grid.dimensions == grid.dimensions
        for batch in bare_batches(other)
    ]
    return Exclusion(hashes) if hashes else None
