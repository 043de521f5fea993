"""Whole games through a real client, which also judges them."""

import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from damcore import Board
from damcore.levels import Opponent
from tests.protocols.clients import dxp_listener

draughts = pytest.importorskip("draughts")
engines = pytest.importorskip("draughts.engine")


def play(board, mirror, hub_move):
    board.push(draughts.Move(board, hub_move=hub_move))
    mirror.push(mirror.parse_hub_move(hub_move))


def test_a_game_by_hub_with_pondering(program, caplog):
    engine = engines.HubEngine([program("damcore"), "hub"])
    board, mirror, beginner = draughts.Board(), Board(), Opponent(1, seed=1)
    clock, releases = engines.Limit(time=1, inc=0.01), set()
    with ThreadPoolExecutor(1) as pool:
        try:
            engine.configure({"ponder": True, "tt-size": 18, "book-ply": 4})
            engine.init()
            result = engine.play(board, clock, ponder=False)
            while True:
                assert result.info["score"]
                play(board, mirror, result.move.hub_move)
                if board.is_over():
                    break
                expected = board.copy().push(result.ponder or board.legal_moves()[0])
                pondering = pool.submit(engine.play, expected, clock, True)
                while engine._last_sent != "go ponder" and not pondering.done():
                    time.sleep(0.001)
                play(board, mirror, beginner.choose(mirror).hub())
                release = engine.ponderhit if board.fen == expected.fen else engine.stop
                releases.add(release.__name__)
                release()
                result = pondering.result(60)
                assert not board.is_over()
                if release == engine.stop:
                    result = engine.play(board, clock, ponder=False)
            engine.ping()
        finally:
            engine.kill_process()
    assert (board.winner(), releases) == (draughts.WHITE, {"ponderhit", "stop"})
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


def test_a_game_by_dxp_with_a_take_back(program, monkeypatch):
    # It sleeps seven seconds on closing, and spins without end on a move that does not come.
    sockets = pytest.importorskip("draughts.engines.dxp_communication.dxp_classes")
    monkeypatch.setattr(sockets, "time", SimpleNamespace(sleep=lambda _: None))
    board, mirror, beginner = draughts.Board(), Board(), Opponent(1, seed=2)
    with dxp_listener(program("damcore"), "--time", "0.01") as (listener, port):
        engine = engines.DXPEngine(options={"port": port}, initial_time=60)
        watchdog = threading.Timer(120, setattr, [engine.receiver, "listening", False])
        watchdog.start()
        try:
            while not board.is_over():
                play(board, mirror, engine.play(board).move.hub_move)
                if mirror.ply == 3:
                    accepted, taken_back, _ = engine.takeback(1, draughts.BLACK)
                    assert (accepted, len(taken_back.move_stack)) == (True, 1)
                    for _ in range(2):
                        board.pop()
                        mirror.pop()
                    play(board, mirror, beginner.choose(mirror).hub())
                    play(board, mirror, engine.play(board).move.hub_move)
                if not board.is_over():
                    play(board, mirror, beginner.choose(mirror).hub())
        finally:
            watchdog.cancel()
            engine.quit()
        assert board.winner() == draughts.WHITE
        assert ": 2-0 (no moves, " in listener.stdout.readline()
