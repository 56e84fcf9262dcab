"""The YAML file of a ROS map, checked field by field."""

import math
from typing import Any, NamedTuple

import yaml

from mazewalk.formats.source import Source, quoted

MODES = ("trinary", "scale", "raw")
USUAL_OCCUPIED_THRESH, USUAL_FREE_THRESH = 0.65, 0.196  # Those of ROS's own map savers.
_MOST_BYTES = 20_000  # A map needs 200, and PyYAML is very slow on deeply nested lists.
_FLAGS = {"0": False, "false": False, "no": False, "1": True, "true": True, "yes": True}


class Metadata(NamedTuple):
    image: str
    mode: str
    resolution: float
    origin: tuple[float, float, float]
    negate: bool
    occupied_thresh: float
    free_thresh: float


def read_metadata(source: Source) -> Metadata:
    """Read the fields that `nav2_map_server` has, and ignore any others."""
    fields = _fields(source)

    def text(name: str, node: Any) -> str:
        if not isinstance(node, yaml.ScalarNode):
            raise source.error(f"{name} must be one value", _line(node))
        return str(node.value)

    def number(name: str, node: Any) -> float:
        written = text(name, node)
        try:
            value = float(written)
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise source.error(f"{name} must be a number, not {quoted(written)}", _line(node))
        return value

    def require(name: str, holds: bool, rule: str) -> None:
        if not holds:
            raise source.error(f"{name} must be {rule}", _line(fields[name]))

    if missing := [name for name in Metadata._fields if name not in [*fields, "mode"]]:
        raise source.error(f"a ROS map needs {', '.join(missing)}")
    image, negate = text("image", fields["image"]), text("negate", fields["negate"]).lower()
    mode = text("mode", fields["mode"]).lower() if "mode" in fields else MODES[0]
    resolution, occupied, free = (
        number(name, fields[name]) for name in ("resolution", "occupied_thresh", "free_thresh")
    )
    origin = fields["origin"].value if isinstance(fields["origin"], yaml.SequenceNode) else []
    require("image", bool(image), "the name of a picture")
    require("mode", mode in MODES, f"one of {', '.join(MODES)}")
    require("resolution", 1e-6 <= resolution <= 1e6, "from 0.000001 to 1000000 metres a pixel")
    require("origin", len(origin) == 3, "[x, y, yaw]")
    require("negate", negate in _FLAGS, "0 or 1")
    require("occupied_thresh", 0 <= occupied <= 1, "from 0 to 1")
    require("free_thresh", 0 <= free <= occupied, "from 0 to occupied_thresh")
    x, y, yaw = (number("each part of origin", node) for node in origin)
    require("origin", max(abs(x), abs(y)) <= 1e12, "within 10^12 metres")
    return Metadata(image, mode, resolution, (x, y, yaw), _FLAGS[negate], occupied, free)


def as_yaml(metadata: Metadata) -> bytes:
    fields = metadata._asdict() | {"origin": list(metadata.origin), "negate": int(metadata.negate)}
    return yaml.safe_dump(
        fields, sort_keys=False, default_flow_style=None, allow_unicode=True, encoding="utf-8"
    )


def _fields(source: Source) -> dict[str, Any]:
    """Return the node of each field. Nodes know their lines, and build no object from the file."""
    if len(source.buffer) > _MOST_BYTES:
        raise source.error(f"a ROS map's YAML file may have at most {_MOST_BYTES // 1000} kB")
    try:
        root = yaml.compose(source.text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise source.error(f"this is not valid YAML: {error.problem}", line) from None
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        raise source.error("this is not valid YAML") from None
    if not isinstance(root, yaml.MappingNode):
        raise source.error("expected a ROS map's YAML file, with lines such as 'image: map.pgm'")
    fields: dict[str, Any] = {}
    for key, node in root.value:
        if key.value in Metadata._fields and fields.setdefault(key.value, node) is not node:
            raise source.error(f"{key.value} is given twice", _line(key))
    return fields


def _line(node: Any) -> int:
    return int(node.start_mark.line) + 1
