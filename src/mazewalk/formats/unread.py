"""Files that are taken for mazes and are none, or none that mazewalk reads."""

import re
from collections import Counter

from mazewalk.formats.evidence import Sample
from mazewalk.support.errors import MazeFormatError

_CAUSES = {
    b"PK\3\4": "this is an archive or an office file; unpack it, or save the sheet as .xlsx or CSV",
    b"\xd0\xcf\x11\xe0": "this is an old or locked office file; save the sheet as .xlsx or CSV",
    b"\x1f\x8b": "this is compressed; unpack it first",
    b"<?xml": "this is XML, such as an SVG drawing, which is not read",
    b"<svg": "this is an SVG drawing, which is not read; save it as a PNG picture",
    b"<!DOCTYPE": "this is a web page, which is not read",
}
_EDGE_KEY = r"""(?i)["'](edges?|links|adjacency\w*|neighbou?rs|connections)["']"""
_EDGE = r"[\W_]*[^\W_]+([\s,;:()\[\]{}<>=-]+[^\W_]+){1,4}[\W_]*"
_LEAST_NODES = 4


def refuse_known_kinds(sample: Sample) -> None:
    """Refuse a file that says what it is, before it can pass for a grid of symbols."""
    for start, cause in _CAUSES.items():
        if sample.head.startswith(start):
            raise sample.source.error(cause)
    if sample.text.lower().startswith("version") and ".map" in sample.text:
        raise sample.source.error("this is a MovingAI scenario; solve its .map, with --scenarios")


def explained(sample: Sample, error: MazeFormatError) -> MazeFormatError:
    """Return a better error than a reader's, if the file seems to be no grid at all."""
    if sample.options.describes_tiles or not _is_edge_list(sample):
        return error
    cause = "this seems to be an edge list, or a list of coordinates, which is not read"
    return sample.source.error(f"{cause}; if it is a grid of costs, give --from costs")


def _is_edge_list(sample: Sample) -> bool:
    """Say whether most lines join a few of many nodes, which are numbers or single letters."""
    if re.search(_EDGE_KEY, sample.text):
        return True
    edges = [re.findall(r"[^\W_]+", line) for line in sample.lines if re.fullmatch(_EDGE, line)]
    edges = [ends for ends in edges if all(end.isdigit() or len(end) == 1 for end in ends)]
    if 3 * len(edges) < 2 * len(sample.lines) or len(edges) < 3:
        return False
    if re.search(r"\d\)|->|--", sample.text):
        return True
    # Equally long rows of three values or more are better explained by the symbols in them.
    if len({len(ends) for ends in edges[1:]}) == 1 and len(edges[-1]) > 2:
        return False
    nodes = Counter(end for ends in edges[1:] for end in ends)
    high = [count for node, count in nodes.items() if node.upper().strip("01XO")]
    return len(nodes) >= _LEAST_NODES and sum(high) >= _LEAST_NODES and max(high) > 1
