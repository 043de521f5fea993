"""Compile the Cython modules and the translations. Everything static is in pyproject.toml.

DAMCORE_CHECKED=1 builds with bounds checks, assertions and sanitizers (docs/development.md).
DAMCORE_STRICT=1 makes Cython's performance hints errors. Only our CI sets it: a newer Cython with
one more hint must not break a user's installation.
DAMCORE_COMPILE=0 compiles no C, for an editable install that gets its modules from a wheel.
"""

import multiprocessing
import os
import re
import sys
import sysconfig
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path("src")
HEADERS = SOURCE / "native"
CHECKED = os.environ.get("DAMCORE_CHECKED") == "1"
BUILD = "build/checked" if CHECKED else "build"
STRICT = os.environ.get("DAMCORE_STRICT") == "1" and not CHECKED
COMPILE = os.environ.get("DAMCORE_COMPILE") != "0"
# A module with this suffix is only imported on processors that have these instructions.
TUNED_SUFFIX = "_avx2"
TUNED_FLAGS = ["-mpopcnt", "-mbmi", "-mbmi2", "-mlzcnt", "-mavx2", "-mfma"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def architectures() -> set[str]:
    """The processors to compile for. On macOS one module may hold the code for several."""
    if sys.platform == "darwin":
        # setuptools lets ARCHFLAGS replace the architectures that Python itself was built for.
        flags = os.environ.get("ARCHFLAGS", sysconfig.get_config_var("CFLAGS") or "")
        if named := re.findall(r"(?:^|\s)-arch\s+(\S+)", flags):
            return set(named)
    machine = sysconfig.get_platform().rpartition("-")[2]
    if machine in ("x86_64", "amd64"):
        return {"x86_64" if sys.maxsize > 2**32 else "i386"}
    return {machine}


def tuned_flags() -> list[str]:
    """In a universal module they go to the x86-64 half. The other half is never imported."""
    if architectures() == {"x86_64"}:
        return TUNED_FLAGS
    return [word for flag in TUNED_FLAGS for word in ("-Xarch_x86_64", flag)]


def gcc_flags(extension: Extension, is_mingw: bool) -> list[str]:
    """Clang takes the same."""
    flags = ["-O1", "-g", "-UNDEBUG", *SANITIZERS] if CHECKED else ["-O3", "-g0"]
    flags += ["-fwrapv", "-fno-math-errno", "-fno-trapping-math", "-Wno-unused-function"]
    if extension.name.endswith(TUNED_SUFFIX):
        # On Windows, GCC does not align the stack for the 256-bit registers that it stores there.
        flags += tuned_flags() + ["-Wa,-muse-unaligned-vector-move"] * is_mingw
    return flags


def msvc_flags(extension: Extension) -> list[str]:
    tuned = extension.name.endswith(TUNED_SUFFIX)
    return ["/O2"] + ["/arch:AVX2"] * tuned + ["/fsanitize=address"] * CHECKED


class BuildExtensions(build_ext):
    """Chooses the flags once the compiler is known, and compiles on every core."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def run(self) -> None:
        # Not sooner: an sdist, or pip asking for the requirements, needs no C.
        for extension, in_c in zip(self.extensions, translated(self.extensions), strict=True):
            extension.sources, extension.depends = in_c.sources, in_c.depends
        super().run()

    def build_extension(self, extension: Extension) -> None:
        if self.compiler.compiler_type == "msvc":
            extension.extra_compile_args += msvc_flags(extension)
        else:
            is_mingw = self.compiler.compiler_type == "mingw32"
            extension.extra_compile_args += gcc_flags(extension, is_mingw)
            extension.extra_link_args += SANITIZERS * CHECKED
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
        if "x86_64" in architectures() or not path.stem.endswith(TUNED_SUFFIX)
    ]


def forbid_performance_hints() -> None:
    """Such as about a hot function that takes the GIL. Cython has no switch for this."""
    hint = Errors.performance_hint
    # Its modules that are loaded already have bound the function under their own name.
    for name, module in list(sys.modules.items()):
        if name.startswith("Cython.") and getattr(module, "performance_hint", None) is hint:
            module.performance_hint = lambda position, message, _: Errors.error(position, message)


def translated(modules: list[Extension]) -> list[Extension]:
    """Run Cython."""
    if STRICT:
        forbid_performance_hints()
    return cythonize(
        modules,
        # Only a forked process inherits the ban on hints.
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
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


def compile_catalogues(folder: Path) -> None:
    """In place, where an editable install finds them too."""
    for path in folder.glob("*.po"):
        target = folder / path.stem / "LC_MESSAGES" / "damcore.mo"
        target.parent.mkdir(parents=True, exist_ok=True)
        with path.open("rb") as source, target.open("wb") as compiled:
            write_mo(compiled, read_po(source, abort_invalid=True))


if __name__ == "__main__":
    compile_catalogues(SOURCE / "damcore_support" / "locale")
    setup(
        package_dir={"": "src", "damcore_cli": "src/cli"},
        packages=[re.sub(r"^cli\b", "damcore_cli", name) for name in find_packages("src")],
        include_package_data=False,
        package_data={
            "": [
                "py.typed",
                "*.pyi",
                "data/**/*",
                "locale/**/*.mo",
                "static/**/*",
                "templates/**/*",
            ]
        },
        ext_modules=extensions() if COMPILE else [],
        cmdclass={"build_ext": BuildExtensions},
        options={"build": {"build_base": BUILD}},
    )
