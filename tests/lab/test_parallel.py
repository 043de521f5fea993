import itertools
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from damcore.lab import _cluster
from damcore.lab.parallel import Workers
from damcore_support.processes import Threads
from tests.cluster import dask_cluster  # noqa: F401


def slow_square(number):
    time.sleep(0.2 if number == 0 else 0.01)
    return number * number


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return marker.name


@pytest.fixture(scope="module", params=["in process", "processes", "cluster"])
def workers(request):
    if request.param == "cluster":
        options = {"scheduler": request.getfixturevalue("dask_cluster").address}
    else:
        options = {"jobs": 1 if request.param == "in process" else 2}
    with Workers(**options) as workers:
        yield workers


def test_every_job_gives_one_result(workers):
    squares = [number * number for number in range(30)]
    assert sorted(workers.map(slow_square, range(30))) == squares
    assert list(workers.map(slow_square, range(30), ordered=True)) == squares
    assert list(workers.map(repr, [(len, "ab")])) == [repr((len, "ab"))]
    assert list(workers.map(abs, [])) == []


def test_endless_jobs_are_read_only_a_little_ahead(workers):
    jobs = itertools.count()
    abandoned = workers.map(slow_square, jobs, ordered=True)
    assert next(abandoned) == 0
    assert next(jobs) < 50
    assert list(workers.map(abs, [-1, -2], ordered=True)) == [1, 2]


def test_the_error_of_a_job_reaches_the_caller(workers):
    with pytest.raises(ValueError, match="invalid literal"):
        list(workers.map(int, ["1", "x"]))


def test_the_job_of_a_lost_process_runs_again_but_not_for_ever(tmp_path):
    with Workers(2) as workers:
        assert list(workers.map(die_once, [tmp_path / "a"])) == ["a"]
        with pytest.raises(ChildProcessError, match="3 worker processes died on job 1"):
            list(workers.map(os._exit, [1]))


SLEEPERS = """
import subprocess, sys
from damcore.lab.parallel import Workers
sleeper = [sys.executable, "-c", "import os, time; os.write(1, b'up\\\\n'); time.sleep(100)"]
try:
    with Workers(2) as workers:
        list(workers.map(subprocess.call, [sleeper] * 4))
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_no_process_is_left_behind(ending):
    with subprocess.Popen(
        [sys.executable, "-c", SLEEPERS],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        cwd=Path(__file__).parent,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        assert [parent.stdout.readline() for _ in range(2)] == [b"up\n"] * 2
        assert len(psutil.Process(parent.pid).children(recursive=True)) >= 4
        os.killpg(parent.pid, getattr(signal, ending))
        # The pipes close only when every descendant has ended.
        assert parent.communicate(timeout=30) == (b"", b"")


def test_a_scheduler_that_cannot_be_used_is_named(monkeypatch):
    monkeypatch.setattr(_cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(ConnectionError, match="no Dask scheduler answers at"):
            Workers(scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    for address in ("nonsense://", " "):
        with pytest.raises(ValueError, match="like tcp://host:8786"):
            Workers(scheduler=address)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ValueError, match=r"damcore\[cluster\]"):
        Workers(scheduler="nonsense://")


def test_a_failure_comes_after_the_results_before_it():
    with closing(Threads(2)) as pool:
        results = pool.map(slow_square, [0, "no number"], True)
        assert next(results) == 0
        with pytest.raises(TypeError):
            next(results)
