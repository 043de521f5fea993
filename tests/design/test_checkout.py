"""Git for Windows turns line feeds into CRLF unless .gitattributes forbids it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAMPLE = Path("tests/pdn/data/mixed.pdn")


@pytest.mark.skipif(not shutil.which("git"), reason="needs Git")
def test_a_checkout_with_autocrlf_changes_no_byte(tmp_path):
    stored = [*ROOT.glob("src/*/data/*.*"), *ROOT.glob("tests/data/version-*/*.*")]
    kept = [ROOT / ".gitattributes", ROOT / "setup.py", *stored]
    files = {path.relative_to(ROOT): path.read_bytes() for path in kept}
    files[SAMPLE] = b"1. 32-28\r\n19-23\n"
    assert Path("src/damcore/data/international.book") in files
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    # Run from a hook, Git would find the project's own repository in these variables.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    for command in ("init -q", "add --all", "checkout-index --all --prefix=again/"):
        git = ["git", "-c", "core.autocrlf=true", *command.split()]
        subprocess.run(git, cwd=tmp_path, env=environment, check=True)
    assert [name for name in files if (tmp_path / "again" / name).read_bytes() != files[name]] == []
