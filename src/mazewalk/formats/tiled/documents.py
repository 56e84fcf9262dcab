"""Tiled's two spellings of one document. The rest of this folder sees only the fields of JSON."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias
from xml.etree import ElementTree

from mazewalk.formats.source import Source
from mazewalk.support.errors import MazeError

Fields: TypeAlias = dict[str, Any]

_PIECE = 1 << 22
_JSON_NUMBERS = re.compile(r'"data"\s*+:\s*+\[\s*+([0-9][0-9, \t\n]*+)\]')
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
_LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group"}
_LINES = ("polygon", "polyline")
_IMAGE_FIELDS = {"image": "source", "imagewidth": "width", "imageheight": "height"}
# JSON readers expect these fields, but in TMX they have defaults.
_IMPLIED = {"opacity", "visible", "rotation", "draworder", "margin", "spacing"}
_MALFORMED = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    SyntaxError,
    TypeError,
    ValueError,
    zlib.error,
)


@contextmanager
def reporting_faults(source: Source, what: str) -> Iterator[None]:
    """Turn what a missing or mistyped field raises into an error that names the file."""
    try:
        yield
    except MazeError:
        raise
    except _MALFORMED as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:80]
        raise source.error(f"this is no sound Tiled {what}: {cause}") from None


def from_json(source: Source) -> Fields:
    """Parse JSON. A layer's numbers stay one string, as in TMX: a list takes far more memory."""
    text = _JSON_NUMBERS.sub(lambda found: f'"data":"{found[1]}"', source.text.strip())
    return dict(json.loads(text, strict=False).items())


def from_xml(source: Source) -> Fields:
    """Parse TMX, a piece at a time so that Ctrl-C gets through."""
    text, parser = source.text.strip(), ElementTree.XMLParser()
    if "<!DOCTYPE" in text and "<!ENTITY" in text:
        raise source.error("a Tiled file defines no XML entities")
    for first in range(0, len(text), _PIECE):
        parser.feed(text[first : first + _PIECE])
    return _fields(parser.close())


def properties_of(fields: Fields) -> Fields:
    return {item["name"].lower(): item.get("value") for item in fields.get("properties", [])}


def class_of(fields: Fields) -> str:
    """Return the class, which Tiled 1.9 calls `class` and other versions call `type`."""
    return str(fields.get("class") or fields.get("type") or "").lower()


def is_wall(fields: Fields) -> bool:
    """Say whether a tile, a layer or an object is marked as a wall."""
    return class_of(fields) == "wall" or properties_of(fields).get("collides") in (True, "true")


def _fields(element: ElementTree.Element) -> Fields:
    fields: Fields = dict(element.attrib)
    for child in element:
        if child.tag in _LISTS:
            fields.setdefault(_LISTS[child.tag], []).append(_fields(child))
        elif child.tag in _LAYER_TAGS.values():
            fields.setdefault("layers", []).append(_fields(child))
        elif child.tag == "properties":
            fields["properties"] = [item.attrib for item in child]
        elif child.tag == "data":
            fields |= child.attrib
            fields["data"] = [int(tile.get("gid", 0)) for tile in child] or child.text or ""
        elif child.tag == "image":
            fields |= {name: child.get(key) for name, key in _IMAGE_FIELDS.items()}
        elif child.tag in _LINES:
            pairs = (point.split(",") for point in child.attrib["points"].split())
            fields[child.tag] = [{"x": x, "y": y} for x, y in pairs]
        else:  # Such as <tileoffset x="1" y="2"/>, or <ellipse/> for a flag.
            fields[child.tag] = child.attrib or True
    return fields


def to_json(document: Fields) -> bytes:
    """Spell a map as JSON. Each layer's `data` is given as lines of numbers with commas."""
    layers = [
        layer | {"data": f"<{layer['id']}>"} if "data" in layer else layer
        for layer in document["layers"]
    ]
    text = json.dumps(document | {"layers": layers}, indent=1)
    for layer in document["layers"]:  # A row of tiles to a line, rather than a tile.
        if "data" in layer:
            text = text.replace(f'"<{layer["id"]}>"', f"[\n{layer['data']}]")
    return f"{text}\n".encode()


def to_xml(document: Fields) -> bytes:
    """Spell as TMX what `to_json` takes."""
    root = _element("map", document)
    ElementTree.indent(root, " ")
    content: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return content + b"\n"


def _element(tag: str, fields: Fields) -> ElementTree.Element:
    element, implied = ElementTree.Element(tag), _IMPLIED | {*_IMAGE_FIELDS}
    if tag == "map" or tag in _LAYER_TAGS.values():
        implied |= {"type", "x", "y"}
    if "image" in fields:
        element.append(_element("image", {to: fields[at] for at, to in _IMAGE_FIELDS.items()}))
    tags = {name: tag for tag, name in _LISTS.items()}
    for name, value in fields.items():
        if name in tags:
            element.extend(_element(tags[name], item) for item in value)
        elif name == "layers":
            element.extend(_element(_LAYER_TAGS[layer["type"]], layer) for layer in value)
        elif name == "objectgroup":
            element.append(_element(name, value))
        elif name == "properties":
            ElementTree.SubElement(element, name).extend(_element("property", p) for p in value)
        elif name == "data":
            ElementTree.SubElement(element, name, encoding="csv").text = f"\n{value}\n"
        elif name in _LINES:
            points = " ".join(f"{point['x']},{point['y']}" for point in value)
            ElementTree.SubElement(element, name, points=points)
        elif isinstance(value, bool) and name not in implied:
            element.set(name, json.dumps(value) if tag == "property" else str(int(value)))
        elif name not in implied:
            element.set(name, str(value))
    return element
