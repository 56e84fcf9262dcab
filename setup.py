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
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError

KERNELS = Path("src/mazewalk/kernels")
NEVER_COMPILED = {"core.buffers", "core.constants", "core.prelude"}
CHECKED = bool(os.environ.get("MAZEWALK_BOUNDS_CHECKS"))
DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "binding": False,  # Plain built-in functions are quicker to import.
    "boundscheck": CHECKED,
    "cdivision": True,
    "freethreading_compatible": True,
    "initializedcheck": CHECKED,
    "wraparound": False,
}
# A fused multiply-add would make sums of probabilities differ between processors.
FLAGS = ["-O3", "-g0", "-ffp-contract=off"]
# With link-time optimisation, GCC compiles the one large file on all cores.
ON_ALL_CORES = [*FLAGS, "-flto=auto"]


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
    """Return the Cython source that includes every kernel."""
    names = kernel_names()
    lines = ['include "core/prelude.pxi"', "cdef extern from *:", *c_constants()]
    lines += [f'include "{name.replace(".", "/")}.py"' for name in names]
    lines.append(f"SOURCES = {names!r}\n")
    return "\n".join(lines)


class BuildKernels(build_ext):
    """Runs Cython only when the extension is built, as pip runs this file three times."""

    def build_extension(self, ext: Extension) -> None:
        source = Path(self.build_temp, "compiled.pyx")
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(joined_source(), "utf-8")
        (translated,) = cythonize(
            Extension(ext.name, [str(source)]),
            include_path=[str(KERNELS)],
            compiler_directives=DIRECTIVES,
        )
        ext.sources = translated.sources
        if self.compiler.compiler_type == "msvc":
            super().build_extension(ext)
            return
        try:
            ext.extra_compile_args = ext.extra_link_args = ON_ALL_CORES
            super().build_extension(ext)
        except CCompilerError:  # Not every linker can optimise.
            ext.extra_compile_args = ext.extra_link_args = FLAGS
            super().build_extension(ext)


setup(
    # Without a C compiler, the same source runs as Python.
    ext_modules=[Extension("mazewalk.kernels.compiled", [], optional=True)],
    cmdclass={"build_ext": BuildKernels},
)
