"""Compile the kernels into one optional extension; pyproject.toml holds everything else.

One translation unit lets the C compiler inline calls between kernel files, and Cython's
memoryview support is compiled once instead of once a file.
"""

import os
import re
import runpy
from graphlib import TopologicalSorter
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("src/mazewalk/kernels")
NEVER_COMPILED = {"core.buffers", "core.constants", "core.prelude"}
CHECKED = bool(os.environ.get("MAZEWALK_BOUNDS_CHECKS"))


def kernel_names() -> list[str]:
    """List the kernel modules, each after the ones that it imports."""
    imports = {
        f"{path.parent.name}.{path.stem}": sorted(
            re.findall(r"from mazewalk\.kernels\.([\w.]+)", path.read_text("utf-8"))
        )
        for path in sorted(KERNELS.glob("*/[!_]*.py"))
    }
    ordered = TopologicalSorter(imports).static_order()
    return [name for name in ordered if name not in NEVER_COMPILED]


def c_constants() -> list[str]:
    """Declare each number of constants.py as a C literal, which the compiler can fold."""
    return [
        f'    const u64 {name} "{value}ULL"'
        if value >= 2**31
        else f'    const i32 {name} "{value}"'
        for name, value in runpy.run_path(str(KERNELS / "core/constants.py")).items()
        if name.isupper()
    ]


def joined_source() -> str:
    """Write the Cython file that includes every kernel, and return its path."""
    names = kernel_names()
    lines = ['include "core/prelude.pxi"', "cdef extern from *:", *c_constants()]
    lines += [f'include "{name.replace(".", "/")}.py"' for name in names]
    lines.append(f"SOURCES = {names!r}\n")
    path = Path("build/checked" if CHECKED else "build/kernels", "compiled.pyx")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines), "utf-8")
    return path.as_posix()


(extension,) = cythonize(
    Extension(
        "mazewalk.kernels.compiled",
        [joined_source()],
        # A fused multiply-add would make sums of probabilities differ between processors.
        extra_compile_args=[] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off"],
    ),
    include_path=[str(KERNELS)],
    compiler_directives={
        "language_level": 3,
        "auto_pickle": False,
        "boundscheck": CHECKED,
        "cdivision": True,
        "freethreading_compatible": True,
        "initializedcheck": CHECKED,
        "wraparound": False,
    },
)
extension.optional = True  # Without a C compiler, the same source runs as Python.
setup(ext_modules=[extension])
