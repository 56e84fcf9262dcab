import ast
import os
from collections import Counter
from pathlib import Path

import pytest

import mazewalk as mw
from mazewalk import kernels


@pytest.mark.skipif(
    not os.environ.get("CI") or "MAZEWALK_UNCOMPILED" in os.environ,
    reason="only CI must have a compiler",
)
def test_the_kernels_are_compiled():
    assert mw.COMPILED


def test_kernel_names_are_unique_as_they_share_one_namespace():
    names = Counter(
        node.name
        for path in Path(kernels.__file__).parent.glob("*/*.py")
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []
