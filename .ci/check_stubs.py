"""Run stubtest on every compiled module, so that the .pyi files stay true."""

import os
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from damcore._core.processor import has_avx2

SOURCE = Path("src")

compiled = [
    path.with_name(path.name.removesuffix(EXTENSION_SUFFIXES[0]))
    for path in sorted(SOURCE.rglob(f"*{EXTENSION_SUFFIXES[0]}"))
]
if not compiled:
    sys.exit("nothing is compiled: install the checkout first")
if unstubbed := [str(path) for path in compiled if not path.with_suffix(".pyi").exists()]:
    sys.exit(f"no stub for {', '.join(unstubbed)}")
modules = [
    ".".join(path.relative_to(SOURCE).parts)
    for path in compiled
    if has_avx2() or not path.name.endswith("_avx2")
]
stubtest = [sys.executable, "-m", "mypy.stubtest", "--mypy-config-file=pyproject.toml"]
options = ["--concise", "--ignore-disjoint-bases", "--allowlist=.ci/stubs_allowlist"]
environment = os.environ | {"MYPYPATH": str(SOURCE)}
sys.exit(subprocess.call([*stubtest, *options, *modules], env=environment))
