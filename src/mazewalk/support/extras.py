"""Advice on installing an optional dependency."""

import re
import sys
from contextlib import suppress
from pathlib import Path

from mazewalk.support.errors import MazeError

# pipx and uv give each tool an environment of its own, out of pip's reach, and leave a record in
# it. The pattern finds in that record the extras that were asked for.
_TOOL_INSTALLERS = {
    "pipx_metadata.json": ("pipx install --force", r'"package_or_url": "[^"]*\[([\w, -]+)\]'),
    "uv-receipt.toml": ("uv tool install --force", r'"mazewalk", extras = \[([^]]*)\]'),
}


def missing_extra(extra: str, purpose: str) -> MazeError:
    """Make the error for an optional dependency, with the command that installs it."""
    import json
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    installer, present = _installer()
    extras = ",".join(sorted({extra, *present}))
    origin = json.loads(_install_record("direct_url.json") or "{}")
    if "vcs_info" in origin:
        revision = origin["vcs_info"].get("requested_revision")
        url = f"git+{origin['url']}" + (f"@{revision}" if revision else "")
        command = f'{installer} "mazewalk[{extras}] @ {url}"'
    elif origin.get("url", "").startswith("file:"):
        path = url2pathname(urlsplit(origin["url"]).path)
        editable = " -e" if origin.get("dir_info", {}).get("editable") else ""
        command = f'{installer}{editable} "{path}[{extras}]"'
    else:
        command = f'{installer} ".[{extras}]" (in mazewalk\'s source folder)'
    return MazeError(f"{purpose} needs the '{extra}' extra: {command}")


def _installer() -> tuple[str, list[str]]:
    """Return the command that installs into this environment, and the extras that it must keep."""
    for name, (command, pattern) in _TOOL_INSTALLERS.items():
        with suppress(OSError):
            record = Path(sys.prefix, name).read_text("utf-8", "replace")
            return command, re.findall(r"[\w-]+", " ".join(re.findall(pattern, record)))
    return "uv pip install" if _install_record("INSTALLER").strip() == "uv" else "pip install", []


def _install_record(name: str) -> str:
    import importlib.metadata

    try:
        return importlib.metadata.distribution("mazewalk").read_text(name) or ""
    except importlib.metadata.PackageNotFoundError:
        return ""
