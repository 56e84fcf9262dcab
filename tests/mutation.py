"""Seeded damage to sound files, for the tests that hold each reader to clear errors."""

import copy
import random
import re

ODD_WORDS = b'0 -1 0.5 1e308 1e999 nan inf 4294967296 99999999999999999999 x "" [] {} null'.split()
ODD_VALUES = (
    *(None, True, 0, -1, 0.5, 2**31, 2**64, 1e308, float("inf"), float("nan")),
    *("", "x", "\0", "\ud800", [], [[]], [0], [None], ["x"], {}, {"x": 0}),
)


def damaged_bytes(sound, count, seed=1):
    """Yield copies of a file's bytes, each with one to three slips."""
    rng = random.Random(seed)
    for _ in range(count):
        data = bytearray(sound)
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(data) + 1)
            end = start + rng.randint(1, 8)
            number = re.compile(rb"-?\d[\d.]*").search(data, start)
            match rng.choice(["change", "drop", "repeat", "cut", "number", "number", "number"]):
                case "change":
                    data[start : start + 1] = rng.randbytes(1)
                case "drop":
                    del data[start:end]
                case "repeat":
                    data[start:start] = data[start:end]
                case "cut":
                    del data[start:]
                case "number" if number:
                    data[number.start() : number.end()] = rng.choice(ODD_WORDS)
        yield bytes(data)


def damaged_documents(sound, count, seed=1):
    """Yield copies of nested dictionaries and lists, each with one value dropped or replaced."""
    rng = random.Random(seed)
    for _ in range(count):
        document = copy.deepcopy(sound)
        parent, key = _some_place(document, rng)
        if rng.random() < 0.15:
            del parent[key]
        else:
            parent[key] = copy.deepcopy(rng.choice(ODD_VALUES))
        yield document


def _some_place(parent, rng):
    key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
    child = parent[key]
    if isinstance(child, dict | list) and child and rng.random() < 0.8:
        return _some_place(child, rng)
    return parent, key
