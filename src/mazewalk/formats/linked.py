"""Opening a file that another names, such as a map's picture or tile set."""

import stat

from mazewalk.formats.source import Source


def linked_file(source: Source, name: str, what: str, limit: int) -> Source:
    """Read the file that `source` calls `name`, if it has at most `limit` bytes."""
    place = f"{what} {name[:200]!r}"
    if source.path is None:
        raise source.error(f"{place} is found only beside a map that is read from a file")
    if not name.isprintable():
        raise source.error(f"{place} is no file name")
    path = source.path.parent / name
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # A device or a pipe may never end.
            raise source.error(f"{place} is not a file")
        if not status.st_size:  # So says a system's live file too, which may never end either.
            raise source.error(f"{place} is empty")
        if status.st_size > limit:
            raise source.error(f"{place} is larger than the limit of {limit // 10**6} MB")
        return Source.of(path)
    except FileNotFoundError:
        raise source.error(f"{place} is missing; it was looked for at {path}") from None
    except OSError as error:
        raise source.error(f"{place} cannot be read: {error.strerror}") from None
