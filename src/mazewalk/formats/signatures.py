"""The offers of formats whose files say what they are.

They stand apart from their readers, which are too slow to load for every file.
"""

import re

from mazewalk.formats.evidence import Offer, Sample, Strength

_PICTURE = (
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|II[*+]\0|MM\0[*+]|%PDF"
    rb"|P[1-6]\s+(#[^\n]*\n\s*)*\d+\s+(#[^\n]*\n\s*)*\d+\s|....ftyp(hei[cxms]|hev[cx]|m[is]f1)"
)


def picture(sample: Sample) -> Offer | None:
    return _if(re.match(_PICTURE, sample.head), "picture", "a picture's first bytes")


def npy(sample: Sample) -> Offer | None:
    return _if(sample.head.startswith(b"\x93NUMPY"), "npy", "NumPy's first bytes")


def xlsx(sample: Sample) -> Offer | None:
    packed = sample.head.startswith(b"PK\3\4") and b"xl/workbook.xml" in sample.source.data
    return _if(packed, "xlsx", "a workbook inside an archive")


def maz(sample: Sample) -> Offer | None:
    data = sample.head
    return _if(len(data) == 256 and max(data) < 16 and data.strip(), "maz", "256 bytes of walls")


def tmx(sample: Sample) -> Offer | None:
    return _if(b"<map " in sample.head and b"tilewidth" in sample.head, "tmx", "Tiled's map tag")


def json(sample: Sample) -> Offer | None:
    named = re.search(r'"format"\s*:\s*"mazewalk"', _json_object(sample))
    return _if(named, "json", '"format": "mazewalk"')


def tiled_json(sample: Sample) -> Offer | None:
    text = _json_object(sample)
    return _if('"layers"' in text and '"tilewidth"' in text, "tiled-json", "Tiled's keys")


def _json_object(sample: Sample) -> str:
    """Return the whole text, which takes time to join, only if it may be an object."""
    return sample.source.text if sample.text.startswith("{") else ""


def ros(sample: Sample) -> Offer | None:
    keys = (rf"""(?m)(^|[{{,])\s*["']?{key}["']?\s*:""" for key in ("image", "resolution"))
    return _if(all(re.search(key, sample.text) for key in keys), "ros", "a ROS map's keys")


def _if(shown: object, format: str, evidence: str) -> Offer | None:
    return Offer(format, Strength.SIGNATURE, evidence) if shown else None
