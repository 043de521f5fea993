"""Settings and fixtures for all tests."""

import gc
import importlib.metadata
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.forking import TIMEOUT, Forker

# Those with long files, or with tests that wait, go first, so that all cores end together.
FIRST_FOLDERS = ("training", "tables", "web", "lab", "core", "coach", "klaverjas", "protocols")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Our matrices are too small for threads, which would only spin on the cores of other tests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Run in the background, we would ignore Ctrl-C, and so would the programs that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    places = {folder: place for place, folder in enumerate(FIRST_FOLDERS)}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))


def pytest_collection_finish():
    """All that is imported stays, so the garbage collector need not go through it again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def isolated_user_files(tmp_path_factory):
    """No test may see or touch the tables and saved games of the person who runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("DAMCORE_TABLES", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp(name.lower())))
        yield


@pytest.fixture(scope="session")
def program():
    """The path of an installed program, such as program("damcore")."""
    return lambda name: str(Path(sysconfig.get_path("scripts")) / name)


@pytest.fixture(scope="session")
def run(program):
    """Run an installed program in a process of its own: run("damcore", "moves", "--json").

    With any option of `subprocess.run` but `cwd`, it starts from scratch. Otherwise it is forked.
    """
    forker = Forker() if sys.platform == "linux" else None

    def run(name, *arguments, stdin="", cwd=".", **options):
        command = [program(name), *map(str, arguments)]
        if forker and not options and forker.suits(command):
            return forker.run(command, stdin, cwd)
        options |= {"capture_output": True, "encoding": "utf-8", "timeout": TIMEOUT}
        return subprocess.run(command, input=stdin, cwd=cwd, **options)

    yield run
    if forker:
        forker.close()


@pytest.fixture
def run_here(capsys, monkeypatch):
    """As `run`, but in this process, which is quicker. It has no standard input."""

    def run_here(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            importlib.metadata.distribution("damcore").entry_points[name].load()()
        return subprocess.CompletedProcess(sys.argv, ending.value.code, *capsys.readouterr())

    return run_here
