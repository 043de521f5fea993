"""What setup.py decides, and which of its modules the import then picks."""

import importlib.util
import os
import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from damcore import _core

ROOT = Path(__file__).parents[2]
UNIVERSAL = ("darwin", "macosx-10.9-universal2", "-O3 -arch arm64 -arch x86_64 -g")
INTEL_MAC = ("darwin", "macosx-10.15-x86_64", "-O3 -march=core2")
# sys.platform, sysconfig's platform, Python's own CFLAGS, ARCHFLAGS, and who gets the AVX2 flags
PYTHONS = {
    "Linux": ("linux", "linux-x86_64", "", None, "all"),
    "Linux on arm64": ("linux", "linux-aarch64", "", "-arch x86_64", None),
    "Windows": ("win32", "win-amd64", None, None, "all"),
    "Windows on arm64": ("win32", "win-arm64", None, None, None),
    "universal2": (*UNIVERSAL, None, "x86-64 half"),
    "universal2, for Intel": (*UNIVERSAL, "-arch x86_64", "all"),
    "universal2, for arm64": (*UNIVERSAL, "-arch arm64", None),
    "Intel": (*INTEL_MAC, None, "all"),
    "Intel, for arm64": (*INTEL_MAC, "-arch arm64", None),
    "Intel, for both": (*INTEL_MAC, "-arch x86_64 -arch arm64", "x86-64 half"),
    "Apple silicon": ("darwin", "macosx-14.0-arm64", "-O3", None, None),
}


@pytest.mark.parametrize(
    ("system", "platform", "cflags", "archflags", "tuned"), PYTHONS.values(), ids=PYTHONS
)
def test_avx2_is_built_for_x86_64_alone(monkeypatch, system, platform, cflags, archflags, tuned):
    setup = runpy.run_path(str(ROOT / "setup.py"))
    with monkeypatch.context() as patch:
        patch.chdir(ROOT)
        patch.setattr(sys, "platform", system)
        patch.setattr(sysconfig, "get_platform", lambda: platform)
        patch.setattr(sysconfig, "get_config_var", {"CFLAGS": cflags}.get)
        patch.setattr(os, "environ", {"ARCHFLAGS": archflags} if archflags else {})
        names, flags = {module.name for module in setup["extensions"]()}, setup["tuned_flags"]()
    assert "damcore._core.engine_portable" in names
    assert ("damcore._core.engine_avx2" in names) == bool(tuned)
    if tuned == "all":
        assert "-mavx2" in flags
        assert "-Xarch_x86_64" not in flags
    if tuned == "x86-64 half":
        assert "-mavx2" in flags[1::2]
        assert set(flags[::2]) == {"-Xarch_x86_64"}


@pytest.mark.parametrize(
    ("has_avx2", "is_built", "build"),
    [(True, True, "avx2"), (True, False, "portable"), (False, True, "portable")],
)
def test_the_import_picks_a_build_that_is_there_and_runs(monkeypatch, has_avx2, is_built, build):
    with monkeypatch.context() as patch:
        patch.delenv("DAMCORE_BUILD", raising=False)
        patch.setattr(_core, "has_avx2", lambda: has_avx2)
        patch.setattr(importlib.util, "find_spec", lambda name: is_built or None)
        patch.setattr(importlib, "import_module", str)
        picked = _core.fastest_build("engine")
    assert picked == f"damcore._core.engine_{build}"


@pytest.mark.parametrize("strict", ["0", "1"])
def test_a_performance_hint_stops_only_a_strict_build(tmp_path, strict):
    (tmp_path / "src").mkdir()
    for name in ("slow", "other"):  # two, so that they are translated in parallel
        (tmp_path / f"src/{name}.pyx").write_text("cdef void f() nogil:\n    pass\n")
    script = (
        "import runpy, sys; s = runpy.run_path(sys.argv[1]); s['translated'](s['extensions']())"
    )
    finished = subprocess.run(
        [sys.executable, "-c", script, ROOT / "setup.py"],
        cwd=tmp_path,
        env=os.environ | {"DAMCORE_STRICT": strict, "DAMCORE_CHECKED": "0", "CI": "true"},
        capture_output=True,
        text=True,
    )
    assert "Exception check on 'f' will always require the GIL" in finished.stderr
    assert finished.returncode == int(strict)
