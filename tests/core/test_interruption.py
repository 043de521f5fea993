"""An engine that is interrupted, cancelled, dropped or called from its own listener."""

import asyncio
import gc
import itertools
import random
import signal
import sys
import threading
import weakref
from contextlib import suppress

import pytest

from damcore import Board, Engine

PATIENCE = 120


def is_usable(engine):
    return engine.analyse(Board(), depth=3).depth == 3


def test_ctrl_c_at_every_line():
    engine = Engine(hash_mb=1)
    for interrupt_at in itertools.count():
        lines = itertools.count()

        def trace(frame, event, _argument, lines=lines, interrupt_at=interrupt_at):
            # Python delivers signals on entering a function and after calls, never between a
            # block and the release of its lock.
            if event in ("call", "return") and next(lines) == interrupt_at:
                raise KeyboardInterrupt
            return trace

        sys.settrace(trace)
        try:
            engine.analyse(Board(), depth=4)
        except KeyboardInterrupt:
            assert is_usable(engine)
        else:
            break
        finally:
            sys.settrace(None)
    assert interrupt_at > 30


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX timer")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_from_a_timer(threads):
    engine, rng, board = Engine(threads, hash_mb=1), random.Random(1), Board()

    def interrupted_search():
        signal.setitimer(signal.ITIMER_REAL, rng.uniform(0.000005, 0.0005))
        engine.analyse(board, time=600)

    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for _ in range(200):
            with pytest.raises(KeyboardInterrupt):
                interrupted_search()
            engine.clear()
            assert is_usable(engine)
    finally:
        signal.signal(signal.SIGALRM, before)


def test_a_listener_cannot_search_with_its_own_engine():
    engine = Engine(hash_mb=1)
    with pytest.raises(RuntimeError, match="on_depth"):
        engine.analyse(Board(), depth=5, on_depth=lambda _: engine.analyse(Board(), depth=1))
    assert is_usable(engine)


def test_a_dropped_search_ends():
    ended = threading.Event()

    def listener(_analysis):
        pass

    weakref.finalize(listener, ended.set)  # a search lets go of its listener as it ends
    Engine(hash_mb=1).start(Board(), on_depth=listener)
    del listener
    assert ended.wait(PATIENCE)


def test_a_search_goes_on_while_its_engine_is_kept():
    engine, deep = Engine(hash_mb=1), threading.Event()
    engine.start(Board(), on_depth=lambda analysis: analysis.depth == 10 and deep.set())
    assert deep.wait(PATIENCE)
    engine.stop()


def test_an_old_handle_does_not_reach_the_next_search():
    engine = Engine(hash_mb=1)
    old = engine.start(Board(), depth=1)
    old.wait()
    assert engine.analyse(Board(), depth=9, on_depth=lambda _: old.stop()).depth == 9


def test_an_error_in_the_listener_does_not_keep_the_memory(monkeypatch):
    freed = threading.Event()

    class Memory(bytearray):
        def __del__(self):
            freed.set()

    monkeypatch.setattr("damcore.engine._engine.table_memory", lambda _: Memory(1 << 16))
    gc.disable()
    try:
        with suppress(ZeroDivisionError):
            Engine().analyse(Board(), depth=5, on_depth=lambda _: 1 / 0)
        assert freed.wait(PATIENCE)
    finally:
        gc.enable()


def test_the_error_is_raised_each_time_the_result_is_asked_for():
    search = Engine(hash_mb=1).start(Board(), on_depth=lambda _: 1 / 0)
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            search.result()


def test_async_searches_take_turns():
    async def main():
        engine = Engine(hash_mb=1)
        return await asyncio.gather(*(engine.analyse_async(Board(), depth=d) for d in (9, 3, 6)))

    assert [analysis.depth for analysis in asyncio.run(main())] == [9, 3, 6]


def test_cancelling_stops_the_search_and_frees_the_engine():
    engine = Engine(hash_mb=1)

    async def main():
        loop, searching = asyncio.get_running_loop(), asyncio.Event()
        task = asyncio.create_task(
            engine.analyse_async(
                Board(), time=600, on_depth=lambda _: loop.call_soon_threadsafe(searching.set)
            )
        )
        await searching.wait()
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        engine.clear()  # raises if a search is running

    asyncio.run(main())
    assert is_usable(engine)
