"""The rules of print-on-demand services, checked on a PDF as pypdf reads it."""

import math
import re

import numpy as np
import pytest
from pypdf import PdfReader

INNER_MARGINS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, math.inf: 0.875}
# Anything else could bring colour, transparency, or drawing that is not looked at here.
OPERATORS = re.compile(r"[qQwJjgGmlchSBf]|cm|BT|ET|T[fLmj*]|Do")


def texts(file):
    return [page.extract_text() for page in PdfReader(file).pages]


def assert_print_ready(file, trim=(432, 648), bleed=0):
    reader = PdfReader(file)
    count = len(reader.pages)
    assert count % 2 == 0
    assert not reader.outline
    inner = 72 * next(inches for most, inches in INNER_MARGINS.items() if count <= most)
    spans = {True: [], False: []}
    for number, page in enumerate(reader.pages, 1):
        assert list(page.mediabox) == pytest.approx([0, 0, trim[0] + bleed, trim[1] + 2 * bleed])
        assert "/Annots" not in page
        for font in page["/Resources"]["/Font"].values():
            assert "/FontFile2" in font["/FontDescriptor"]
        assert all(image.image.mode == "L" for image in page.images)
        xs, ys, words = marks(page)
        assert not re.search("seed|difficulty|effort", words, re.IGNORECASE)
        if xs:
            right_hand = number % 2 == 1
            box = page.trimbox
            assert (box.width, box.height) == pytest.approx(trim)
            assert box.left == (0 if right_hand else bleed)
            left, right = min(xs) - box.left, box.right - max(xs)
            spine, edge = (left, right) if right_hand else (right, left)
            assert spine >= inner, number
            assert min(edge, min(ys) - box.bottom, box.top - max(ys)) >= 0.375 * 72, number
            spans[right_hand].append((spine, edge))
    nearest = [np.min(found, axis=0) for found in spans.values() if found]
    assert nearest[0] == pytest.approx(nearest[-1], abs=3)
    assert nearest[0][0] > nearest[0][1] + 5


def marks(page):
    """Check a page's lines and type. Return the x and y of all that it draws, and its words."""
    xs, ys, words, path = [], [], [], []
    matrix, width, saved = (1, 1, 0, 0), 1, []
    stream = re.sub(rb"\((?:\\.|[^\\)])*\) Tj", lambda found: b"<%b> Tj" % found[0].hex().encode(),
                    page.get_contents().get_data())  # fmt: skip
    operands = []
    for token in stream.decode("latin-1").split():
        if token[0] in "-.0123456789/<":
            operands.append(token)
            continue
        assert OPERATORS.fullmatch(token), token
        across, down, left, bottom = matrix
        if token in ("m", "l", "c"):
            path.append((left + across * float(operands[-2]), bottom + down * float(operands[-1])))
        elif token in ("S", "B", "f"):
            pen = 0 if token == "f" else width * min(abs(across), abs(down))
            assert token == "f" or pen >= 0.75
            for values, found in zip(zip(*path, strict=True), (xs, ys), strict=True):
                found += [min(values) - pen / 2, max(values) + pen / 2]
            path = []
        elif token == "cm":
            a, b, c, d, x, y = map(float, operands)
            assert b == c == 0
            matrix = across * a, down * d, left + across * x, bottom + down * y
        elif token == "q":
            saved.append((matrix, width))
        elif token == "Q":
            matrix, width = saved.pop()
        elif token == "w":
            width = float(operands[0])
        elif token == "Do":
            xs += [left, left + across]
            ys += [bottom, bottom + down]
        elif token == "Tm":
            pen_x, pen_y = map(float, operands[4:])
        elif token == "Tf":
            font, size = page["/Resources"]["/Font"][operands[0]], float(operands[1])
        elif token == "Tj":
            assert matrix == (1, 1, 0, 0)
            assert size >= 7
            text = bytes.fromhex(operands[0][1:-1])[1:-4].decode("unicode_escape")
            text = re.sub(r"\\([()])", r"\1", text)
            length = sum(font["/Widths"][ord(letter)] for letter in text) * size / 1000
            xs += [pen_x, pen_x + length]
            ys += [pen_y - 0.24 * size, pen_y + 0.8 * size]
            pen_x += length
            words.append(text)
        operands = []
    return xs, ys, " ".join(words)
