import gc
import threading
from dataclasses import replace

import pytest

from damcore import Board, Engine, IllegalMoveError
from damcore.lab.match import Match
from damcore.protocols import HubEngine
from damcore.protocols._programs import _split
from tests.protocols.clients import PATIENCE, SHORT_WIN, START, Scripted, has_ended, wait_for

INFO = 'info depth=3 score=0.25 nodes=70 pv="32-28 19-23"'
HUB_1 = {"hub": ["Old 2.0 by someone", "name Old 2.0", "wait"]}


@pytest.fixture(scope="module")
def ours(program):
    with HubEngine([program("damcore"), "hub"], {"tt-size": 16}, timeout=PATIENCE) as engine:
        yield engine


@pytest.fixture
def scripted(tmp_path):
    return lambda **script: Scripted(tmp_path, **script)


def comparable(analysis):
    lines = [replace(line, proof=None) for line in analysis.lines]
    return replace(analysis, seconds=0, lines=lines, proof=None)


@pytest.mark.parametrize(
    ("board", "limits"),
    [
        (Board(), {"depth": 6}),
        (Board(), {"nodes": 3000}),
        (Board(), {"depth": 4, "multipv": 3}),
        (Board(SHORT_WIN), {"depth": 6}),
        (Board(variant="american"), {"depth": 5, "multipv": 99}),
        (Board("W:WK46:BK1"), {"depth": 3}),
        (Board("W:W46:B41,37"), {"depth": 3}),
    ],
)
def test_our_own_engine_gives_the_same_analysis_through_hub(ours, board, limits):
    ours.clear()
    found = ours.analyse(board, **limits)
    assert comparable(found) == comparable(Engine(hash_mb=1).analyse(board, **limits))
    assert {line.proof for line in [found, *found.lines]} == {None}


def test_it_reports_each_depth_and_stops_from_any_thread(ours):
    depths = []
    ours.analyse(Board(), depth=4, on_depth=lambda found: depths.append(found.depth))
    assert depths == [1, 2, 3, 4]
    found = ours.analyse(
        Board(), time=9999, on_depth=lambda _: threading.Thread(target=ours.stop).start()
    )
    assert found.best_move in Board().legal_moves
    assert ours.identity.startswith("damcore ")


def test_ctrl_c_and_misuse_leave_it_usable(ours):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ours.analyse(Board(), time=9999, on_depth=interrupt)
    with pytest.raises(RuntimeError, match="still searching"):
        ours.analyse(Board(), time=9999, on_depth=lambda _: ours.analyse(Board()))
    with pytest.raises(ValueError, match="depth must be"):
        ours.analyse(Board(), depth=0)
    with pytest.raises(ValueError, match="narrow the choice"):
        ours.analyse(Board(), root_moves=["32-28"])
    assert str(ours.analyse(Board(SHORT_WIN), depth=6).best_move) == "39-33"


def test_what_it_says_and_how_it_reads(scripted):
    other = scripted(
        hub=["id name=Other", "param name=book value=true type=bool", "wait"],
        go=[
            "info",
            'info score=x pv="31-27"',
            INFO.replace("19-23", "19-23 1-2"),
            "done move=32-28",
        ],
    )
    with HubEngine(other.command, {"book": False}, timeout=PATIENCE) as engine:
        found = engine.analyse(Board(), time=30, depth=3, multipv=2)
    assert (found.score, found.depth, found.nodes, len(found.lines)) == (0.25, 3, 70, 1)
    assert list(map(str, found.pv)) == ["32-28", "19-23"]
    assert found.chances.win > found.chances.loss
    assert other.heard() == [
        *("hub", "set-param name=book value=false", "init", f"pos pos={START}"),
        *("level depth=3", "level move-time=30.000000", "go analyze", "quit"),
    ]
    with pytest.raises(RuntimeError, match="closed"):
        engine.analyse(Board())


def test_hub_1(scripted):
    other = scripted(
        **HUB_1, analyse=["info 4 3.5 -1998 70 0.00 0.0 38x29x33 23x25x29x30", "move 38x29x33"]
    )
    board = Board(SHORT_WIN)
    board.push("39-33")
    with HubEngine(other.command, {"threads": 2}, timeout=PATIENCE) as engine:
        found = engine.analyse(board, time=30)
    assert (engine.identity, found.depth, found.nodes, len(found.pv)) == ("Old 2.0", 4, 70, 2)
    assert (found.score, found.plies_to_win, found.proof) == (-99.98, -2, None)
    heard = other.heard()
    assert heard[1:3] + heard[4:7] == [
        "set threads 2",
        "init",
        "move 39-33",
        "time 30000",
        "analyse",
    ]
    assert heard[3].startswith("pos weee")


def test_hub_1_plays_a_match_on_a_clock(scripted):
    other = scripted(**HUB_1, go=["move 28x19x23"])
    match = Match(
        other.description, "depth=1", games=2, clock="600+1", openings=[Board("W:W28:B23")]
    )
    assert [game.reason for game in match.play(1)] == ["no_moves"] * 2
    assert {"set book false", "level 0 600000 1000"} < set(other.heard())


@pytest.mark.parametrize("limit", [{"nodes": 50}, {"depth": 2}, {"time": 0.01}])
def test_a_limit_that_the_engine_ignores_is_kept_for_it(scripted, limit):
    other = scripted(go=[INFO], stop=["done move=32-28"])
    with HubEngine(other.command, timeout=PATIENCE) as engine:
        assert engine.analyse(Board(), **limit).depth == 3


def test_a_move_without_a_line_claims_nothing(scripted):
    other = scripted(go=['info depth=9 score=99.91 pv="31-27"', "done move=32-28"])
    with HubEngine(other.command, timeout=PATIENCE) as engine:
        found = engine.analyse(Board())
    assert (list(map(str, found.pv)), found.score, found.plies_to_win) == (["32-28"], 0, None)


@pytest.mark.parametrize(
    ("go", "error", "message"),
    [
        (["!exit"], ChildProcessError, "Other exited with status 3: out of cheese"),
        (["done move=1-2"], IllegalMoveError, "Other made an illegal move: 1-2"),
        (["done"], IllegalMoveError, "Other made an illegal move: its answer has none"),
        (['error message="bad position"'], ValueError, "Other refuses to search: bad position"),
        (["!child", "!deaf"], TimeoutError, "Other stays silent"),
    ],
)
@pytest.mark.parametrize("limit", [{"depth": 3}, {"time": 0.01}])
def test_a_faulty_engine_is_named_and_ended(scripted, go, error, message, limit):
    other = scripted(go=go)
    engine = HubEngine(other.command, name="Other", timeout=PATIENCE)
    with engine._ready_for(Board()):
        pass
    if error is TimeoutError:  # only now, so that a slow start does not count
        engine._session._timeout = 0.2
    with pytest.raises(error, match=message):
        engine.analyse(Board(), **limit)
    wait_for(lambda: all(map(has_ended, other.pids())))


def test_it_starts_anew_after_a_fault(scripted):
    other = scripted(go=["done move=32-28"])
    with HubEngine(other.command, timeout=PATIENCE) as engine:
        with pytest.raises(IllegalMoveError):
            engine.analyse(Board(SHORT_WIN))
        assert str(engine.analyse(Board()).best_move) == "32-28"
    assert len(other.pids()) == 2


def test_a_bad_set_up_is_refused_and_leaves_no_process(scripted, program):
    other = scripted()
    with pytest.raises(ValueError, match="has no parameter level: it has none"):
        HubEngine(other.command, {"level": 3}, timeout=PATIENCE)
    engine = HubEngine(other.command, timeout=PATIENCE)
    with pytest.raises(ValueError, match="does not play the variant american"):
        engine.analyse(Board(variant="american"))
    del engine
    gc.collect()
    wait_for(lambda: all(map(has_ended, other.pids())))
    with pytest.raises(TimeoutError, match="did not say 'wait'"):
        HubEngine(scripted(hub=[]).command, timeout=0.1)
    with pytest.raises(ValueError, match="cannot start no-such-engine"):
        HubEngine("no-such-engine hub")
    with (
        HubEngine([program("damcore-hub")], {"level": 11}, timeout=PATIENCE) as engine,
        pytest.raises(ValueError, match="refuses its set-up: level must be"),
    ):
        engine.analyse(Board())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r"C:\engines\scan.exe hub", [r"C:\engines\scan.exe", "hub"]),
        (r'"C:\Program Files\scan.exe" hub', [r"C:\Program Files\scan.exe", "hub"]),
        (r"'C:\My engines\scan.exe' --book='a b'", [r"C:\My engines\scan.exe", "--book=a b"]),
        (r"C:\O'Neill\scan#2.exe hub", [r"C:\O'Neill\scan#2.exe", "hub"]),
    ],
)
def test_a_windows_command_keeps_its_paths(text, words):
    assert _split(text, keeps_backslashes=True) == words
