import os
import re
import subprocess
import sys

import pytest

from damcore import Board
from damcore.protocols._hub import Hub
from damcore.protocols._hub_syntax import read_arguments, square_letters
from damcore.protocols._lines import MAX_LINE, LineWriter
from tests.protocols.clients import PATIENCE, SHORT_WIN, START, Conversation, watch_answers


@pytest.fixture
def hub():
    conversation = Conversation(Hub)
    yield conversation
    assert not [line for line in conversation.finish() if line.startswith("done")]


def pos(fen, variant="international"):
    return f"pos pos={square_letters(Board(fen, variant))}"


def think(hub, *lines, go="go think"):
    """The arguments of the last `info`, and those of `done`."""
    hub.send(*lines, go)
    *_, info, done = replies = hub.until("done")
    assert all(line.startswith("info ") for line in replies[:-1]), replies
    return read_arguments(info[4:]), read_arguments(done[4:])


def quiet_until_pong(hub):
    hub.send("ping")
    return [line for line in hub.until("pong")[:-1] if not line.startswith("info")]


def test_every_declared_parameter_can_be_set_and_shows_its_new_value(hub):
    wanted = {"variant": "american", "level": "3", "threads": "2", "tt-size": "17", "multipv": "2"}
    wanted |= {"draw-rules": "club", "ponder": "true", "move-overhead": "50", "seed": "7"}
    wanted |= {"bb-size": "6", "book": "true", "book-variety": "9"}
    hub.send(*(f"set-param name={name} value={value}" for name, value in wanted.items()), "hub")
    identity, *parameters, _ = hub.until("wait")
    assert identity.startswith("id name=damcore version=")
    declared = {a["name"]: a["value"] for a in (read_arguments(line[5:]) for line in parameters)}
    assert declared.items() >= wanted.items()
    hub.send("init")
    assert hub.until("ready") == ["ready"]


def test_a_win_is_scored_and_played(hub):
    info, done = think(hub, pos(SHORT_WIN), "level depth=6")
    assert (info["score"], info["pv"]) == ("99.97", "39-33 38x29x33 23x25x29x30")
    assert done == {"move": "39-33", "ponder": "38x29x33"}


@pytest.mark.parametrize("moves", ['"32-28 19-23"', "32-28 19-23", ' "32-28  19-23" future=1'])
def test_moves_are_read_with_or_without_quotes(hub, moves):
    _, done = think(hub, f"pos pos={START} moves={moves}", "level depth=2")
    assert done["move"] == "28x19x23"


def test_only_a_value_that_needs_quotes_gets_them(hub):
    hub.send("hub", "set-param name=show-wdl value=true", pos("W:W28:B23"), "go think")
    said = "\n".join(hub.until("done"))
    assert " pv=28x19x23\n" in said
    assert 'name=weights value="" ' in said
    assert all(" " in value for value in re.findall(r'="([^"]+)"', said))


def test_a_game_may_grow_shrink_and_change(hub):
    for moves in ["32-28", "32-28 19-23", "32-28", "33-28 19-23", "33-28 19-23 28x19x23", ""]:
        board = Board()
        board.push_line(moves)
        _, done = think(hub, f'pos pos={START} moves="{moves}"', "level depth=1")
        assert done["move"] in [move.hub() for move in board.legal_moves]


def test_levels_combine_and_last_for_one_search(hub):
    info, _ = think(hub, "level depth=3", "level move-time=100")
    assert info["depth"] == "3"
    info, _ = think(hub, "level nodes=50000")
    assert int(info["depth"]) > 3
    assert int(info["nodes"]) <= 50000
    info, _ = think(hub, "level depth=1", f"pos pos={START}", "level nodes=5000")
    assert int(info["depth"]) > 1


@pytest.mark.parametrize(
    "level",
    ["time=0", "time=-5 inc=0.1", "time=0,050", "moves=0 time=0.1", "move-time=0", "depth=0"],
)
def test_there_is_a_scored_move_even_without_time(hub, level):
    info, done = think(hub, f"level {level}")
    assert abs(float(info["score"])) < 2
    Board().push(done["move"])


def test_a_forced_move_takes_none_of_a_long_clock(hub):
    info, _ = think(hub, f'pos pos={START} moves="32-28 19-23"', "level time=100000")
    assert int(info["depth"]) <= 4


@pytest.mark.parametrize("release", ["ponder-hit", "stop"])
@pytest.mark.parametrize("level", ["time=0", "depth=2"])
def test_pondering_answers_only_when_released(hub, level, release, monkeypatch):
    is_held = watch_answers(monkeypatch)
    hub.send(f"level {level}", "go ponder")
    if level == "depth=2":
        assert is_held.get(timeout=PATIENCE)
    else:  # far deeper than an empty clock would allow
        hub.until("info depth=12")
    assert quiet_until_pong(hub) == []
    hub.send(release)
    assert hub.until("done")[-1].startswith("done move=")
    hub.send("ponder-hit", "stop")
    assert quiet_until_pong(hub) == []


def test_each_go_gets_its_own_done(hub):
    hub.send("level infinite", "go analyze", "new-game", "set-param name=tt-size value=17")
    assert quiet_until_pong(hub) == []
    hub.send(pos(SHORT_WIN), "level depth=5", "go think")
    Board().push(read_arguments(hub.until("done")[-1])["move"])
    assert hub.until("done")[-1].startswith("done move=39-33")


@pytest.mark.parametrize(
    "line",
    [
        "pos",
        "pos pos=Wbbb",
        f'pos pos={START} moves="32-28 32-28"',
        f'pos pos={START} moves="32-28',
        f'pos pos={START} moves="32-28 19-23 28x19x24"',
        pytest.param(f"pos pos={START} {'x' * 3 * MAX_LINE}", id="oversized"),
    ],
)
def test_a_refused_position_is_not_replaced_by_the_previous_one(hub, line):
    hub.send(f"pos pos={START}", line, "set-param name=draw-rules value=club", "go think")
    refusal, no_position, done = hub.until("done")
    assert re.fullmatch(r'error message="[^"=]+"', refusal)
    assert ("refused" in no_position, done) == (True, "done")
    assert think(hub, pos(SHORT_WIN), "level depth=5")[1]["move"] == "39-33"


def test_a_lost_position_has_no_move_but_a_drawn_one_has(hub):
    hub.send(pos("W:W46:B41,37"), "go think")
    assert hub.until("done") == [
        'error message="the game is over: White has no legal move"',
        "done",
    ]
    repeated = " ".join(["50-45 4-10 45-50 10-4"] * 2)
    info, _ = think(hub, f'{pos("W:WK50,16,26,25,35:BK4")} moves="{repeated}"', "level depth=4")
    assert float(info["score"]) > 1


def test_unknown_things_are_ignored_and_bad_values_named(hub):
    hub.send("dance now", b"\xff\x00\xfe", "set-param name=initial-time value=3", "level x=1")
    assert quiet_until_pong(hub) == []
    hub.send("set-param name=variant value=russian", "level time=nan")
    assert quiet_until_pong(hub) == [
        'error message="variant must be one of international, american, frisian, frysk, killer, '
        "breakthrough, antidraughts, not 'russian'\"",
        "error message=\"time must be a number, not 'nan'\"",
    ]


def test_bad_weights_leave_the_engine_as_it_was(hub, tmp_path):
    (tmp_path / "my net").write_text("no network")
    hub.send(*(f"set-param name=weights value={tmp_path / name}" for name in ("my net", "absent")))
    damaged, absent = quiet_until_pong(hub)
    assert ("my net" in damaged, "absent: No such file" in absent) == (True, True)
    assert think(hub, pos(SHORT_WIN), "level depth=5")[1]["move"] == "39-33"


def test_several_lines_end_with_the_best(hub):
    hub.send("set-param name=multipv value=3", pos(SHORT_WIN), "level depth=4", "go analyze")
    lines = [read_arguments(line) for line in hub.until("done")[-4:-1]]
    assert [line["multipv"] for line in lines] == ["3", "2", "1"]
    assert lines[-1]["score"] == "99.97"


def test_a_level_weakens_play_but_not_analysis(hub):
    hub.send("set-param name=level value=1")
    assert think(hub, "level depth=5")[0]["depth"] == "1"
    assert think(hub, "level depth=5", go="go analyze")[0]["depth"] == "5"


def test_american_checkers(hub):
    _, done = think(
        hub, "set-param name=variant value=american", pos(None, "american"), "level depth=3"
    )
    Board(variant="american").push(done["move"])


@pytest.mark.parametrize("command", [["damcore", "hub"], ["damcore-hub"], ["damcore-hub", "hub"]])
def test_the_programs_end_cleanly_in_a_search(run, command):
    lines = "\ufeffhub\r\ninit\r\nlevel infinite\r\ngo analyze"
    ended = run(*command, "--book-ply=4", "--tt-size=18", "--level=3", stdin=lines)
    assert (ended.returncode, ended.stderr) == (0, "")
    assert "name=tt-size value=18" in ended.stdout
    assert "name=level value=3" in ended.stdout
    assert "name=book value=true" in ended.stdout
    assert ended.stdout.count("\ndone move=") == 1


def test_a_gui_that_stops_reading_gets_no_traceback(program):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([program("damcore-hub")], **pipes) as engine:
        engine.stdout.close()
        engine.stdin.write(b"hub\ngo think\n")
        engine.stdin.close()
        assert (engine.stderr.read(), engine.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells what is unread")
def test_a_blank_line_follows_only_a_last_line_that_did_not_arrive_alone():
    reading, writing = os.pipe()
    with open(reading, "rb") as gui, open(writing, "wb") as output:
        writer = LineWriter(output)
        writer.write_last("ready", 0)
        assert writer._wake_up is None
        writer.write_last("done", 0)
        assert [gui.readline() for _ in range(3)] == [b"ready\n", b"done\n", b"\n"]
