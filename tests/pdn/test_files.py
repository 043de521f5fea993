"""Several files, archives, and outputs that must not destroy anything."""

import gzip
import json
import subprocess
import zipfile

import pytest

from damcore.pdn import read_games
from damcore_support import archives
from tests.commands.running import ended_by, posix_only, read_until, running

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
    missing, cut = finished.stderr.splitlines()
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


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupted_review_is_written_and_goes_on(program, run, tmp_path, name):
    games, out, html = (tmp_path / each for each in ("games.pdn", "out.pdn", "out.html"))
    first = "1. 33-28 18-22 2. 39-33 22-27 *\n"
    games.write_text(first + "1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 4. 41-37 5-10 *\n" * 500)
    command = ("damcore", "review", games, "--nodes", 100_000, "-j1", "-o", out, "--html", html)
    with running(program("damcore"), *command[1:]) as process:
        read_until(process, "Game 1")
        status, rest = ended_by(process, name)
    done = list(read_games(out))
    assert (status, f"Interrupted: {len(done)} game" in rest) == (130, True)
    assert "39-33" in html.read_text("utf-8")
    assert set(tmp_path.iterdir()) == {games, out, html}
    games.write_text(first + "1. 31-27 *\n")
    assert "Going on" in run(*command).stderr
    resumed = out.read_bytes(), html.read_bytes()
    assert run(*command).stderr == ""
    assert (out.read_bytes(), html.read_bytes()) == resumed


@posix_only
@pytest.mark.parametrize(("name", "first_line"), [("review", '"game": 1'), ("puzzles", "23-29")])
def test_an_interrupted_run_keeps_its_work_and_a_finished_file(program, tmp_path, name, first_line):
    games, out, beside = (tmp_path / f"{each}.pdn" for each in ("games", "out", "out.unfinished"))
    games.write_text("1. 32-28 18-23 2. 37-32 23-29 *\n" + "1. 32-28 19-23 2. 28x19 *\n" * 900)
    out.write_text("finished")
    command = (program("damcore"), name, games, "--nodes", 100_000, "-j1", "--json", "-o", out)
    with running(*command) as process:
        read_until(process, first_line)
        status, rest = ended_by(process, "SIGINT")
    assert (status, out.read_text()) == (130, "finished")
    assert f"what is done is in {beside}" in rest
    assert "23-29" in beside.read_text("utf-8")
    games.write_text("1. 32-28 18-23 2. 37-32 23-29 *\n")
    with running(*command) as process:
        assert process.wait() == 0
    assert "23-29" in out.read_text("utf-8")
    assert set(tmp_path.iterdir()) == {games, out}
