import io

import pytest

from damcore import Board, Chances, Line
from damcore.protocols._uci import Uci
from tests.protocols.clients import PATIENCE, QUICK, SHORT_WIN, Conversation, watch_answers


@pytest.fixture
def uci():
    conversation = Conversation(Uci)
    yield conversation
    assert not [line for line in conversation.finish() if line.startswith("bestmove")]


def search(uci, *lines):
    uci.send(*lines)
    return uci.until("bestmove")


def test_every_declared_option_takes_its_default(uci):
    uci.send("uci")
    options = [line for line in uci.until("uciok") if line.startswith("option name ")]
    assert "option name Threads type spin default 1 min 1 max 256" in options
    for option in options:
        name, _, kind = option.removeprefix("option name ").partition(" type ")
        value = "" if kind == "button" else f" value {kind.split()[2]}"
        uci.send(f"setoption name {name}{value}")
    uci.send("ucinewgame", "isready")
    assert uci.until("readyok") == ["readyok"]


def test_mates_are_counted_in_moves(uci):
    *_, info, best = search(uci, f"position fen {SHORT_WIN}", "go mate 2")
    assert " score mate 2 " in info
    assert best == "bestmove 39-33 ponder 38x29"
    assert (
        " score mate -1 " in search(uci, f"position fen {SHORT_WIN} moves 39-33", "go depth 4")[-2]
    )


def test_chances_are_shown_on_request(uci):
    uci.send("setoption name UCI_ShowWDL value true", f"position fen {SHORT_WIN}")
    assert " score mate 2 wdl 1000 0 0 " in search(uci, "go depth 4")[-2]


def test_a_brief_search_tells_only_its_result(uci):
    *infos, best = search(uci, "position fen W:W31-50:B3-20", "go movetime 20")
    assert [info.split(" pv ")[1].split()[0] for info in infos] == [best.split()[1]]
    *infos, _ = search(uci, "go depth 3")
    assert [info.split()[2] for info in infos] == ["1", "2", "3"]


def test_a_man_is_about_a_hundred(uci):
    info = search(uci, "position fen W:W31-50:B3-20", "go depth 2")[-2].split()
    assert 100 < int(info[info.index("cp") + 1]) < 2000


@pytest.mark.parametrize(
    "limits",
    [
        "depth 3",
        "nodes 100",
        "movetime 5",
        "wtime 99999999 btime 50 binc 1 movestogo 9",
        "btime -9",
    ],
)
@pytest.mark.parametrize(
    ("variant", "move"), [("international", "32-28"), ("american", "11-15 23-19")]
)
def test_limits_in_both_variants(uci, limits, variant, move):
    uci.send(f"setoption name uci_variant value {variant}", f"position startpos moves {move}")
    Board(variant=variant).push_line(f"{move} {search(uci, f'go {limits}')[-1].split()[1]}")


@pytest.mark.parametrize(
    ("go", "release"), [("infinite", "stop"), ("ponder wtime 50", "ponderhit")]
)
def test_a_finished_search_keeps_its_move_until_released(uci, go, release, monkeypatch):
    is_held = watch_answers(monkeypatch)
    uci.send(f"position fen {SHORT_WIN}", f"go {go}")
    assert is_held.get(timeout=PATIENCE)
    uci.send("isready")
    assert not [line for line in uci.until("readyok") if line.startswith("bestmove")]
    assert search(uci, release)[-1].startswith("bestmove 39-33")


def test_unknown_words_are_skipped(uci):
    uci.send("joho isready", "a b setoption c name MultiPV value 2", "joho", "isready")
    assert uci.until("readyok") == ["readyok"]
    assert uci.until("readyok") == ["info string error: unknown command 'joho'", "readyok"]
    lines = search(uci, "x position y startpos z moves 32-28", "joho go joho depth 1")
    assert " multipv 2 " in lines[-2]
    Board().push_line(f"32-28 {lines[-1].split()[1]}")
    uci.send("joho quit")
    assert uci.until(None) == []


def test_the_selective_depth_counts_the_captures_beyond_the_depth(uci):
    info = search(uci, "position startpos moves 32-28 18-23", "go depth 2")[-2].split()
    assert info[:4] == ["info", "depth", "2", "seldepth"]
    assert int(info[4]) > 2


@pytest.mark.parametrize(
    ("plies", "proof", "score"),
    [
        (5, "exact", "mate 3"),
        (5, "upper_bound", "mate 3 lowerbound"),
        (-4, "upper_bound", "mate -2 upperbound"),
    ],
)
def test_an_unchecked_distance_is_a_bound(plies, proof, score):
    line = Line(99.9 if plies > 0 else -99.9, plies, [], Chances(0, 0, 0), proof=proof)
    assert Uci(io.BytesIO(), QUICK)._score(line) == score


def test_searchmoves_and_multipv(uci):
    lines = search(uci, "setoption name MultiPV value 5", "go searchmoves 31-26 35-30 depth 2")
    assert {line.split(" pv ")[1][:5] for line in lines[:-1]} == {"31-26", "35-30"}
    assert [" multipv 1 " in lines[-3], " multipv 2 " in lines[-2]] == [True, True]


@pytest.mark.parametrize(
    "lines",
    [
        ["position fen W:W99:B1", "go depth 1"],
        ["position startpos moves 32-28 32-28", "go depth 1"],
        ["position 32-28", "go infinite"],
        ["position startpos 32-28", "go depth 1"],
        ["position fen W:W46:B41,37", "go depth 1"],
        ["go depth deep"],
        ["go searchmoves 1-2"],
    ],
)
def test_what_cannot_be_searched_gets_an_error_and_no_move(uci, lines):
    *errors, best = search(uci, *lines)
    assert {line[:19] for line in errors} == {"info string error: "}
    assert best == "bestmove (none)"


def test_the_command(run):
    ended = run("damcore", "uci", "--variant", "american", stdin="uci\ngo\nquit\nisready\n")
    assert (ended.returncode, ended.stderr) == (0, "")
    assert "option name OwnBook type check default false" in ended.stdout
    Board(variant="american").push(ended.stdout.splitlines()[-1].split()[1])
    refused = run("damcore", "uci", "--level", "11")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert refused.stderr == "error: level must be a whole number from 1 to 10, not 11\n"
