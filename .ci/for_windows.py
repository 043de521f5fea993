"""The steps of .ci/wine that read pyproject.toml and setup.py.

requirements       print what the package and its tests need
compile PYTHON TO  compile for the Windows Python in one folder, into the packages in another
"""

import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

BUILD = Path("build/windows")


def print_requirements() -> None:
    project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
    # pip reads the conditions of a requirement for the system that it runs on.
    on_windows_only = ["colorama", "tzdata"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    print(*wanted, *on_windows_only, "pip", sep="\n")


def compile_modules(python: Path, packages: Path) -> None:
    setup = runpy.run_path("setup.py")
    BUILD.mkdir(parents=True, exist_ok=True)
    for module in setup["translated"](setup["extensions"]()):
        built = BUILD / f"{module.name}.pyd"
        inputs = [*map(Path, module.sources), *setup["HEADERS"].glob("*.h"), Path("setup.py")]
        if not built.exists() or any(i.stat().st_mtime > built.stat().st_mtime for i in inputs):
            compiler = ["x86_64-w64-mingw32-gcc", "-shared", "-static-libgcc", "-DMS_WIN64"]
            flags = setup["gcc_flags"](module, is_mingw=True)
            headers = [f"-I{folder}" for folder in (*module.include_dirs, python / "include")]
            files = [*module.sources, python / "python311.dll", "-o", built]
            subprocess.run([*compiler, *flags, *headers, *files], check=True)
        shutil.copy(built, packages.joinpath(*module.name.split(".")).with_suffix(".pyd"))


if __name__ == "__main__":
    if sys.argv[1] == "requirements":
        print_requirements()
    else:
        compile_modules(*map(Path, sys.argv[2:]))
