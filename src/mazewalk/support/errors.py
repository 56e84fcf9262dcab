"""The errors that mazewalk raises."""


class MazeError(ValueError):
    """A maze, or an option, that cannot be used. The message says why."""


class MazeFormatError(MazeError):
    """A file or text that cannot be read as a maze. The message names the place and the cause."""


class UndecidedError(MazeError):
    """The chosen method cannot tell whether this maze has a path."""
