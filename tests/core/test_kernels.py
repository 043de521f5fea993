"""The AVX-512, AVX2, NEON and plain kernels of the network give identical integers."""

import os
import platform
import shutil
import subprocess
from pathlib import Path

import pytest

from damcore._core import core
from damcore._core.processor import has_avx2

HERE = Path(__file__).parent
HEADERS = HERE.parent.parent / "src" / "native"
IS_ARM = platform.machine().lower() in ("arm64", "aarch64")


def probe(folder, compiler, *flags, emulator=None, arguments=()):
    for tool in filter(None, (compiler, emulator)):
        if not shutil.which(tool):
            assert not os.environ.get("DAMCORE_REQUIRE_EMULATOR"), f"{tool} is missing"
            pytest.skip(f"needs {tool}")
    program = folder / "probe"
    source = HERE / "kernel_probe.c"
    subprocess.run([compiler, "-O2", *flags, f"-I{HEADERS}", source, "-o", program], check=True)
    command = [emulator, program] if emulator else [program, *arguments]
    kernel, *results = subprocess.check_output(command, text=True).split()
    return kernel, results


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    kernel, results = probe(tmp_path_factory.mktemp("plain"), "cc", "-DDC_PLAIN_KERNEL")
    assert kernel == "plain"
    assert len(set(results)) > 400
    return results


@pytest.mark.skipif(not has_avx2(), reason="needs a processor with AVX2")
def test_avx2(tmp_path, plain):
    assert probe(tmp_path, "cc", "-mavx2", arguments=["narrow"]) == ("avx2", plain)


@pytest.mark.skipif(core.KERNEL != "avx512", reason="needs a processor with AVX-512 and VNNI")
def test_avx512(tmp_path, plain):
    assert probe(tmp_path, "cc", "-mavx2") == ("avx512", plain)


def test_neon(tmp_path, plain):
    if IS_ARM:
        found = probe(tmp_path, "cc")
    else:
        found = probe(tmp_path, "aarch64-linux-gnu-gcc", "-static", emulator="qemu-aarch64")
    assert found == ("neon", plain)
