import json

import pytest

from damcore.pdn import format_game
from tests.pdn.samples import ANNOTATED, only

BAD = '[White "B"]\n1. 32-28 28-23 *\n\n'


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "games.pdn"
    path.write_text(BAD + ANNOTATED, encoding="utf-16")
    return path


def test_json_and_output_with_an_unreadable_game(run, path):
    output = path.with_name("clean.pdn")
    finished = run("damcore", "pdn", path, "--json", "-o", output)
    bad, good = map(json.loads, finished.stdout.splitlines())
    assert finished.returncode == 1
    assert (bad["tags"], bad["plies"], bad["final_fen"]) == ({"White": "B"}, None, None)
    assert bad["error"].startswith("game 1, line 2, move 1... 28-23: ")
    notice, error = finished.stderr.splitlines()
    assert ("read as UTF-16" in notice, error) == (True, f"error: {path}, {bad['error']}")
    game = only(ANNOTATED)
    assert (good["tags"], good["plies"], good["error"]) == (game.tags, 4, None)
    assert good["final_fen"] == game.end().fen()
    assert output.read_text("utf-8") == format_game(game)


def test_a_pipe(run):
    finished = run("damcore", "pdn", "-", "-o", "-", stdin="01. 32-28 19-23 1-1")
    assert (finished.returncode, finished.stdout) == (0, '[Result "1-1"]\n\n1. 32-28 19-23 *\n\n')


def test_names_in_the_list_stay_text(run):
    finished = run("damcore", "pdn", "-", stdin='[White "[bold]{0}\x1b[2J"] 1. 32-28 2-0')
    assert finished.stdout.splitlines()[1].split() == ["1", "1", "2-0", "[bold]{0}?[2J", "-", "?"]


def test_control_characters_do_not_reach_a_terminal(run):
    finished = run("damcore", "pdn", "-", "-o-", stdin='[White "\x1b[2J"] 1. 32-28 {\x07\x9b}')
    assert finished.stdout == '[White "?[2J"]\n\n1. 32-28 {??} *\n\n'


def test_a_guessed_encoding_is_named_once_and_the_output_in_the_way_is_kept(run, tmp_path):
    (tmp_path / "in.pdn").write_text('[White "Ян Ли"] 1. 32-28 *\n' * 2, "cp1251")
    (tmp_path / "out.pdn").write_text("the club's games")
    finished = run("damcore", "pdn", "in.pdn", "-o", "out.pdn", cwd=tmp_path)
    notice, kept = finished.stderr.splitlines()
    assert ("Windows-1251" in notice, "--encoding" in notice, "out.pdn.bak" in kept) == (True,) * 3
    assert (tmp_path / "out.pdn").read_text("utf-8").count("Ян Ли") == 2
    assert (tmp_path / "out.pdn.bak").read_text() == "the club's games"


def test_bad_input_is_one_line_and_touches_no_file(run, path):
    before = path.read_bytes()
    for arguments, message in [
        ([path, "-o", path], "is the input file"),
        (["-", "-o", path], "standard input has no games"),
        ([path.with_name("missing.pdn"), "-o", path], "missing.pdn"),
    ]:
        finished = run("damcore", "pdn", *arguments)
        assert (finished.returncode, finished.stdout, finished.stderr.count("\n")) == (2, "", 1)
        assert message in finished.stderr
    assert run("damcore", "pdn", "-", "-o", path, stdin=BAD).returncode == 1
    assert path.read_bytes() == before
