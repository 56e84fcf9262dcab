"""Advice on installing an optional dependency."""

from mazewalk.support.errors import MazeError


def missing_extra(extra: str, purpose: str) -> MazeError:
    """Make the error for an optional dependency, with the command that installs it."""
    import importlib.metadata
    import json
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    try:
        record = importlib.metadata.distribution("mazewalk").read_text("direct_url.json")
    except importlib.metadata.PackageNotFoundError:
        record = None
    origin = json.loads(record or "{}")
    if "vcs_info" in origin:
        command = f'pip install "mazewalk[{extra}] @ git+{origin["url"]}"'
    elif origin.get("url", "").startswith("file:"):
        path = url2pathname(urlsplit(origin["url"]).path)
        command = f'pip install "{path}[{extra}]"'
    else:
        command = f'pip install ".[{extra}]" (in mazewalk\'s source folder)'
    return MazeError(f"{purpose} needs the '{extra}' extra: {command}")
