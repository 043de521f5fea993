"""Several files, archives, and outputs that must not destroy anything."""

import gzip
import json
import subprocess
import zipfile

import pytest

from damcore.pdn import read_games
from damcore_support import archives

GAME = '[White "Zoë"]\n1. 32-28 19-23 *\n'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.pdn").write_text(GAME, "utf-8")
    (tmp_path / "b.gz").write_bytes(gzip.compress(GAME.encode("utf-16")))
    with zipfile.ZipFile(tmp_path / "c.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("one.PDN", "in/two.pdn", "__MACOSX/._one.pdn", "logo.png"):
            archive.writestr(name, GAME.encode("cp1252"))
    return tmp_path


@pytest.mark.parametrize("command", [["pdn"], ["review", "--depth", 1, "-j1"]])
def test_several_files_and_archives(run, folder, command):
    (folder / "cut.gz").write_bytes((folder / "b.gz").read_bytes()[:-9])
    names = ["a.pdn", "missing.pdn", "b.gz", "cut.gz", "c.zip"]
    finished = run("damcore", *command, *names, "--json", cwd=folder)
    records = list(map(json.loads, finished.stdout.splitlines()))
    assert [r["file"] for r in records] == ["a.pdn", "b.gz", "c.zip/one.PDN", "c.zip/in/two.pdn"]
    assert {record["tags"]["White"] for record in records} == {"Zoë"}
    missing, cut = [line for line in finished.stderr.splitlines() if "error:" in line]
    assert (finished.returncode, "missing.pdn" in missing, "cut.gz" in cut) == (1, True, True)


@pytest.mark.parametrize("name", ["b.gz", "c.zip"])
def test_an_archive_through_a_pipe_and_one_that_is_too_large(program, folder, monkeypatch, name):
    packed = (folder / name).read_bytes()
    assert b"32-28" in subprocess.check_output(
        [program("damcore"), "pdn", "-", "-o-"], input=packed
    )
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", len(GAME) + 9)
    with pytest.raises(ValueError, match="unpacks to over"):
        next(read_games(folder / name))


def test_an_output_is_never_an_input_or_read_only(program, run, folder):
    games = folder / "a.pdn"
    with open(games) as redirected:
        command = [program("damcore"), "pdn", "-", "-o", games]
        finished = subprocess.run(command, stdin=redirected, capture_output=True, text=True)
    assert (finished.returncode, "is the input" in finished.stderr) == (2, True)
    games.chmod(0o444)
    finished = run("damcore", "pdn", folder / "b.gz", "-o", games)
    assert (finished.returncode, "read-only" in finished.stderr) == (2, True)
    assert games.read_text("utf-8") == GAME
