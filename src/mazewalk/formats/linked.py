"""Opening a file that another names, such as a map's picture or tile set."""

from mazewalk.formats.source import Source
from mazewalk.support.errors import MazeError
from mazewalk.support.regular_files import regular_file


def linked_file(source: Source, name: str, what: str, limit: int) -> Source:
    """Read the file that `source` calls `name`, if it has at most `limit` bytes."""
    place = f"{what} {name[:200]!r}"
    if source.path is None:
        raise source.error(f"{place} is found only beside a map that is read from a file")
    if not name.isprintable():
        raise source.error(f"{place} is no file name")
    path = source.path.parent / name
    try:
        # A system's live files claim to be empty, and like a pipe may never end.
        if not regular_file(path, limit, what).stat().st_size:
            raise MazeError(f"{place} is empty")
        return Source.of(path)
    except MazeError as error:
        raise source.error(str(error)) from None
    except FileNotFoundError:
        raise source.error(f"{place} is missing; it was looked for at {path}") from None
    except OSError as error:
        raise source.error(f"{place} cannot be read: {error.strerror}") from None
