"""The threads and the hash that an analysis gets, also where the system refuses them."""

import _thread
import itertools
import subprocess
import sys

import pytest

from damcore import Board, Engine
from damcore.engine import resources

GIB = 1 << 30


@pytest.fixture
def four_cores(monkeypatch):
    monkeypatch.setattr(resources, "usable_cores", lambda: 4)


def refuse_threads_after(monkeypatch, allowed):
    """For each search, which starts its main thread first."""
    start, started = _thread.start_new_thread, itertools.count()

    def limited(function, arguments):
        nonlocal started
        if not arguments:
            started = itertools.count()
        if next(started) >= allowed:
            raise RuntimeError("can't start new thread")
        return start(function, arguments)

    monkeypatch.setattr(_thread, "start_new_thread", limited)


@pytest.mark.usefixtures("four_cores")
@pytest.mark.parametrize(
    ("limits", "threads"),
    [
        ({"time": 1}, 4),
        ({}, 4),
        ({"time": 1, "engines": 2}, 2),
        ({"time": 1, "engines": 9}, 1),
        ({"time": 1, "threads": 3}, 3),
        ({"depth": 5}, 1),
        ({"time": 1, "nodes": 500}, 1),
        ({"depth": 5, "threads": 2}, 2),
    ],
)
def test_all_cores_unless_the_result_must_repeat(limits, threads):
    assert (
        resources.Setup(**limits, hash_mb=1).new_engine().analyse(Board(), depth=2).threads
        == threads
    )


@pytest.mark.parametrize(
    ("threads", "seconds", "jobs", "free", "hash_mb"),
    [
        (1, 0.1, 1, 64 * GIB, 64),
        (2, 3, 1, 64 * GIB, 128),
        (8, None, 1, 64 * GIB, 512),
        (8, 60, 1, GIB, 256),
        (8, 60, 4, 2 * GIB, 128),
        (8, 60, 1, 0, 64),
    ],
)
def test_the_hash_suits_the_time_and_the_memory(monkeypatch, threads, seconds, jobs, free, hash_mb):
    monkeypatch.setattr(resources, "free_memory", lambda: free)
    assert resources.hash_mb_for(threads, seconds, jobs) == hash_mb


def test_refused_threads_raise_once_and_are_used_when_they_can_be_had(monkeypatch):
    engine = Engine(threads=4, hash_mb=1)
    with monkeypatch.context() as patch:
        refuse_threads_after(patch, 3)
        with pytest.raises(ValueError, match="only 3 of 4 search threads"):
            engine.analyse(Board(), depth=8)
        alone = engine.analyse(Board(), depth=8)
    assert (alone.depth, alone.threads) == (8, 1)
    assert engine.analyse(Board(), depth=8).threads == 4


def test_an_engine_outlives_the_refusal_of_its_only_thread(monkeypatch):
    engine = Engine(hash_mb=1)
    with monkeypatch.context() as patch:
        refuse_threads_after(patch, 0)
        with pytest.raises(ValueError, match="only 0 of 1"):
            engine.analyse(Board(), depth=2)
    assert engine.analyse(Board(), depth=2).depth == 2


@pytest.mark.usefixtures("four_cores")
def test_what_nobody_asked_for_gives_way(monkeypatch):
    refuse_threads_after(monkeypatch, 2)
    assert resources.Setup(time=0.1).new_engine().analyse(Board(), depth=2).threads == 1
    monkeypatch.setattr(resources, "hash_mb_for", lambda *_: 1 << 40)
    assert resources.Setup(time=0.1).new_engine().analyse(Board(), depth=2).depth == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_too_many_threads_for_the_address_space_get_one_line(program):
    script = 'ulimit -v 2097152 -s 8192; exec "$0" analyse --threads 256 --time 0.05'
    finished = subprocess.run(
        ["bash", "-c", script, program("damcore")], capture_output=True, text=True
    )
    [line] = finished.stderr.splitlines()
    assert (finished.returncode, "of 256 search threads" in line) == (2, True)
