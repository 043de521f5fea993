"""Matches on disk: one program at a time, and nothing lost however it ends."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

import klaverjas
from klaverjas import Match, klaberjass
from klaverjas.saves import SaveError, open_latest, open_save

GAMES = ["klaverjas", "klaberjass"]
KINDS = {"klaverjas": Match, "klaberjass": klaberjass.Match}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and files")


def played_in(path):
    return json.loads(path.read_text("utf-8"))["history"][0]["played"]


def start_play(program, game, path):
    """A match in which the computer has to lead."""
    match = KINDS[game](leader="N", seed=1)
    if game == "klaverjas":
        match.play("H")
    path.write_text(json.dumps(match.to_dict()), "utf-8")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([program(game), "play", "--samples", "1", "--save", path], **pipes)


@contextmanager
def at_the_prompt(program, game, path):
    with start_play(program, game, path) as process:
        try:
            assert any(b"Your hand" in line for line in process.stdout)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("game", GAMES)
def test_a_second_play_is_told_that_the_match_is_in_use(program, cli, tmp_path, game):
    (tmp_path / game).mkdir()
    path = tmp_path / game / "match.json"
    with at_the_prompt(program, game, path) as first:
        before = path.read_bytes()
        for options, way_out in ((f"--save {path}", "another file"), ("", "--new")):
            status, output, errors = cli(
                f"{game} play --samples 1 {options}", "\n".join(klaverjas.PACK)
            )
            assert (status, output, path.read_bytes()) == (2, "", before)
            assert f"the match in {path} is in use" in errors
            assert way_out in errors
        assert first.communicate(b"quit\n")[1] == b""
    assert os.listdir(path.parent) == [path.name]
    assert "Going on with the saved match" in cli(f"{game} play --samples 1")[1]


@posix_only
def test_a_killed_play_leaves_no_lock_that_holds(program, cli, tmp_path):
    path = tmp_path / "match.json"
    with at_the_prompt(program, "klaverjas", path):
        cards = played_in(path)
    (tmp_path / ".match.json.0a1b.damcore.partial").write_bytes(b'{"form')
    assert cli(f"klaverjas play --samples 1 --save {path}")[0] == 0
    assert (os.listdir(tmp_path), played_in(path), len(cards)) == ([path.name], cards, 2)


@posix_only
@pytest.mark.parametrize(("game", "ending"), [("klaberjass", "SIGINT")])
def test_a_signal_loses_nothing(program, tmp_path, game, ending):
    path = tmp_path / "match.json"
    with at_the_prompt(program, game, path) as process:
        process.send_signal(getattr(signal, ending))
        assert b"The match is saved in" in process.stdout.read()
        assert process.stderr.read().strip() == b""
        assert process.wait() in (130, 143)
    assert played_in(path)
    assert os.listdir(tmp_path) == [path.name]


def test_a_reader_that_goes_away_gives_no_traceback(program, tmp_path):
    path = tmp_path / "match.json"
    with start_play(program, "klaberjass", path) as process:
        process.stdout.close()
        process.stdin.close()
        assert b"Traceback" not in process.stderr.read()
    assert klaberjass.Match.from_dict(json.loads(path.read_text("utf-8"))).phase == "play"
    assert os.listdir(tmp_path) == [path.name]


def test_ctrl_c_between_a_card_and_its_saving_keeps_the_card(cli, tmp_path, monkeypatch):
    path, play = tmp_path / "game.json", klaberjass.Match.play
    card = klaberjass.Match(seed=1).deal.legal_cards()[0]

    def interrupted(match, choice):
        play(match, choice)
        raise KeyboardInterrupt

    monkeypatch.setattr(klaberjass.Match, "play", interrupted)
    assert cli(f"klaberjass play --seed 1 --save {path}", f"{card}\n")[0] == 130
    assert played_in(path) == [card]


def test_ctrl_c_in_a_contest_keeps_and_reports_the_finished_pairs(cli, monkeypatch, tmp_path):
    play, calls = Match.play, []

    def interrupted(match, choice):
        calls.extend([choice] * (match.phase == "bidding"))
        if len(calls) == 5:
            raise KeyboardInterrupt
        play(match, choice)

    monkeypatch.setattr(Match, "play", interrupted)
    path = tmp_path / "deals.jsonl"
    status, output, _ = cli(
        f"klaverjas match rules random --bidding forced --jobs 1 --json -o {path}"
    )
    assert len(path.read_text("utf-8").splitlines()) == 4
    assert (status, json.loads(output)["pairs"]) == (130, 2)


def test_a_failed_write_leaves_the_last_save(tmp_path, monkeypatch):
    path = tmp_path / "match.json"

    def full_disk(_):
        raise OSError(28, "No space left on device")

    with open_save(path, Match, {"seed": 1}, {}) as save:
        save.write()
        before = path.read_bytes()
        save.match.play("H")
        monkeypatch.setattr(os, "fsync", full_disk)
        with pytest.raises(OSError, match=r"No space.*match\.json'"):
            save.write()
    assert (os.listdir(tmp_path), path.read_bytes()) == ([path.name], before)


@posix_only
def test_a_link_shares_the_lock_and_stays_a_link(tmp_path):
    path, link = tmp_path / "match.json", tmp_path / "link.json"
    link.symlink_to(path)
    with open_save(link, Match, {"seed": 1}, {}) as save:
        save.write()
        with pytest.raises(SaveError, match="in use"), open_save(path, Match, {}, {}):
            pass
    assert link.is_symlink()
    assert json.loads(path.read_text("utf-8"))["seed"] == 1


def test_a_place_that_cannot_be_written_is_refused_before_the_first_card(cli, tmp_path):
    protected = tmp_path / "kept.json"
    protected.write_text(json.dumps(Match().to_dict()), "utf-8")
    protected.chmod(0o444)
    for path in (protected, tmp_path / "missing" / "match.json", tmp_path):
        status, output, errors = cli(f"klaverjas play --save {path}", "H\n")
        assert (status, output) == (2, "")
        assert errors.startswith(f"error: {path}: ")
    assert os.listdir(tmp_path) == [protected.name]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_save_opens_after_an_editor_has_been_at_it(tmp_path, encoding):
    path, record = tmp_path / "match.json", Match(rules="amsterdam").to_dict()
    path.write_text(json.dumps(record, indent=2), encoding, newline="\r\n")
    with open_save(path, Match, {"rules": "Amsterdam"}, {}) as save:
        assert (save.is_resumed, save.match.to_dict()) == (True, record)
    with (
        pytest.raises(SaveError, match="has length 16, not 4"),
        open_save(path, Match, {"length": 4}, {}),
    ):
        pass


def test_after_a_finished_match_another_starts(tmp_path):
    with open_latest(tmp_path, Match, {"length": 1}, {}) as first:
        while first.match.turn:
            first.match.play(klaverjas.choose(first.match.view(first.match.turn), "rules"))
        first.write()
    with open_latest(tmp_path, Match, {}, {}) as second:
        assert (second.is_resumed, second.match.phase) == (False, "bidding")
        assert second.path != first.path
