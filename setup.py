"""Compile the Cython modules. Everything static is in pyproject.toml.

DAMCORE_CHECKED=1 builds with bounds checks, assertions and sanitizers (docs/development.md).
"""

import os
import re
import sysconfig
from pathlib import Path

from Cython.Compiler import Errors
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path("src")
HEADERS = SOURCE / "native"
CHECKED = os.environ.get("DAMCORE_CHECKED") == "1"
BUILD = "build/checked" if CHECKED else "build"
X86_64 = sysconfig.get_platform().endswith(("x86_64", "amd64"))
# A module with this suffix is only imported on processors that have these instructions.
TUNED_SUFFIX = "_avx2"
TUNED_FLAGS = ["-mpopcnt", "-mbmi", "-mbmi2", "-mlzcnt", "-mavx2", "-mfma"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


class BuildExtensions(build_ext):
    """Chooses the flags once the compiler is known, and compiles on every core."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extension(self, extension: Extension) -> None:
        tuned = extension.name.endswith(TUNED_SUFFIX)
        if self.compiler.compiler_type == "msvc":
            flags = ["/O2"] + ["/arch:AVX2"] * tuned + ["/fsanitize=address"] * CHECKED
        else:
            flags = ["-O1", "-g", "-UNDEBUG", *SANITIZERS] if CHECKED else ["-O3", "-g0"]
            flags += [
                "-fwrapv",
                "-fno-math-errno",
                "-fno-trapping-math",
                "-Wno-unused-function",
            ] + TUNED_FLAGS * tuned
            extension.extra_link_args += SANITIZERS * CHECKED
        extension.extra_compile_args += flags
        super().build_extension(extension)


def extensions() -> list[Extension]:
    """One per .pyx file, except the parts that exist only to be included in another."""
    sources = sorted(SOURCE.rglob("*.pyx"))
    included = {
        (path.parent / name).resolve()
        for path in [*sources, *SOURCE.rglob("*.pxi")]
        for name in re.findall(r'^include "(.+)"', path.read_text("utf-8"), re.MULTILINE)
    }
    return [
        Extension(
            ".".join(path.relative_to(SOURCE).with_suffix("").parts),
            [path.as_posix()],
            include_dirs=[HEADERS.as_posix()],
        )
        for path in sources
        # A part with a .pxd file is also a module of its own, for others to cimport.
        if path.resolve() not in included or path.with_suffix(".pxd").exists()
        if X86_64 or not path.stem.endswith(TUNED_SUFFIX)
    ]


def translated(modules: list[Extension]) -> list[Extension]:
    """Run Cython. A performance hint, such as a hot function taking the GIL, stops the build."""
    if not CHECKED:
        Errors.performance_hint = lambda position, message, _: Errors.error(position, message)
    # Imported only now, because Cython's modules bind the function above as they load.
    from Cython.Build import cythonize

    return cythonize(
        modules,
        build_dir=f"{BUILD}/cython",
        include_path=[str(SOURCE), str(HEADERS)],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    )


setup(
    package_dir={"": "src", "damcore_cli": "src/cli"},
    packages=[re.sub(r"^cli\b", "damcore_cli", name) for name in find_packages("src")],
    include_package_data=False,
    package_data={"": ["py.typed", "*.pyi", "data/*", "static/**/*", "templates/*"]},
    ext_modules=translated(extensions()),
    cmdclass={"build_ext": BuildExtensions},
    options={"build": {"build_base": BUILD}},
)
