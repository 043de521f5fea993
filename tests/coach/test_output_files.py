"""`review` and `puzzles` lose no work and no file."""

import pytest

from damcore.pdn import read_games
from tests.commands.running import ended_by, posix_only, read_until, running

SHOT = "1. 32-28 18-23 2. 37-32 23-29 *\n"
QUIET = "1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 4. 41-37 5-10 *\n"
QUICK = ("--nodes", 30_000, "-j1")
both_commands = pytest.mark.parametrize("command", ["review", "puzzles"])


@both_commands
def test_a_file_that_is_in_the_way_is_kept(run, tmp_path, command):
    club, page = tmp_path / "club.pdn", tmp_path / "club.html"
    club.write_text(QUIET)
    page.write_text("<p>Our club")
    arguments = ("damcore", command, "-", *QUICK, "-o", club, "--html", page)
    assert "club.pdn.bak" in run(*arguments, stdin=SHOT).stderr
    assert "23-29" in club.read_text("utf-8")
    assert "club" not in run(*arguments, stdin=SHOT).stderr
    kept = {path.name: path.read_text() for path in tmp_path.glob("*.bak")}
    assert kept == {"club.pdn.bak": QUIET, "club.html.bak": "<p>Our club"}


@both_commands
@pytest.mark.parametrize("option", ["-o", "--html"])
def test_control_characters_never_reach_standard_output(run, command, option):
    games = f'[White "A\x1b[2J\x9bB"] {SHOT}'
    text = run("damcore", command, "-", *QUICK, option, "-", stdin=games).stdout
    assert "[2J" in text
    assert not {"\x1b", "\x9b"} & set(text)


@posix_only
@pytest.mark.parametrize(("command", "signal"), [("review", "SIGINT"), ("puzzles", "SIGTERM")])
def test_an_interrupted_run_is_written_and_goes_on(program, run, tmp_path, command, signal):
    games, out, html = (tmp_path / each for each in ("games.pdn", "out.pdn", "out.html"))
    games.write_text(SHOT + QUIET * 500)
    arguments = (command, games, *QUICK, "--json", "-o", out, "--html", html)
    with running(program("damcore"), *arguments) as process:
        read_until(process, "23-29")
        status, rest = ended_by(process, signal)
    assert (status, "The same command goes on from there." in rest) == (130, True)
    assert command != "review" or f"Interrupted: {len(list(read_games(out)))} game" in rest
    assert all("23-29" in path.read_text("utf-8") for path in (out, html))
    games.write_text(SHOT + "1. 31-27 *\n")
    assert "Going on" in run("damcore", *arguments).stderr
    resumed = out.read_bytes(), html.read_bytes()
    assert "Going on" not in run("damcore", *arguments).stderr
    assert (out.read_bytes(), html.read_bytes()) == resumed
    assert set(tmp_path.iterdir()) == {games, out, html}


@posix_only
@pytest.mark.parametrize(("command", "signal"), [("review", "SIGTERM"), ("puzzles", "SIGINT")])
def test_an_interrupted_run_writes_beside_a_finished_file(program, run, tmp_path, command, signal):
    games, out, beside = (tmp_path / f"{each}.pdn" for each in ("games", "out", "out.unfinished"))
    games.write_text(SHOT + QUIET * 500)
    out.write_text("finished")
    arguments = (command, games, *QUICK, "--json", "-o", out)
    with running(program("damcore"), *arguments) as process:
        read_until(process, "23-29")
        status, rest = ended_by(process, signal)
    assert (status, out.read_text()) == (130, "finished")
    assert f"what is done is in {beside}" in rest
    assert "23-29" in beside.read_text("utf-8")
    games.write_text(SHOT)
    assert run("damcore", *arguments).returncode == 0
    assert "23-29" in out.read_text("utf-8")
    assert set(tmp_path.iterdir()) == {games, out, tmp_path / "out.pdn.bak"}
