import json
import random
import shutil
import subprocess
import time
import warnings

import pytest

from damcore import Board, Engine, tables
from damcore._system.container import read_container, write_container
from tests import reference
from tests.cases import DATA

LONGEST = "W:W21:B3,4"  # in MvMM.table


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def rewritten(path, change):
    """A file whose checksum holds, whatever it says."""
    header, payload = read_container(path, "table", 1, 1 << 24)
    payload = bytearray(payload)
    change(header, payload)
    write_container(path, "table", header, bytes(payload))


DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-100]),
    "one byte": lambda path: path.write_bytes(path.read_bytes().replace(b"\0", b"\1", 1)),
    "another table": lambda path: shutil.copy(path.with_name("MMvM.table"), path),
    "newer": lambda path: rewritten(path, lambda header, _: header.update(version=2)),
    "no codes": lambda path: rewritten(path, lambda header, _: header.pop("codes")),
    "bad codes": lambda path: rewritten(path, lambda header, _: header.update(codes=[[1, 0]])),
    "huge blocks": lambda path: rewritten(path, lambda header, _: header.update(block_bits=2**70)),
    "no payload": lambda path: rewritten(path, lambda _, payload: payload.clear()),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_table_is_named_skipped_and_rebuilt(own_copy, built, damage):
    DAMAGE[damage](own_copy / "MvMM.table")
    with pytest.warns(tables.DamagedTableWarning, match="MvMM.table"):
        engine = Engine(hash_mb=1)
    assert engine.analyse(Board(LONGEST), depth=1).best_move
    with warnings.catch_warnings(action="ignore"):
        assert tables.probe(Board("W:W33:B2")).plies == 17
        with pytest.raises(ValueError, match="missing"):
            tables.probe(Board(LONGEST))
    build = tables.Build(3)
    assert (build.tables, len(build.problems)) == (1, 1)
    build.run()
    assert contents(own_copy) == contents(built)


def test_nonsense_behind_a_true_checksum_cannot_crash(own_copy):
    rng = random.Random(1)

    def scramble(_, payload):
        payload[:] = bytes(rng.choice([0, 0, 0, rng.randrange(256)]) for _ in payload)

    for path in own_copy.glob("*vK*.table"):
        rewritten(path, scramble)
    engine = Engine(hash_mb=1)
    for _ in range(100):
        board = reference.random_board(rng, rng.randint(2, 4), 0.7)
        assert engine.analyse(board, depth=4).best_move in (board.legal_moves or [None])


def test_a_table_of_format_version_1_opens(tmp_path, monkeypatch):
    shutil.copy(DATA / "version-1" / "MvM.table", tmp_path)
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    assert tables.probe(Board("W:W33:B2")).plies == 17
    assert tables.stats() == [(1, 1, 0, 0, 736, 799, 450, 17)]


def test_a_build_that_is_killed_resumes(program, run, built, tmp_path, monkeypatch):
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    command = [program("damcore"), "tables", "build", "--pieces", "4"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not (tmp_path / "KvKK.table").exists() and process.poll() is None:
            time.sleep(0.002)
        process.kill()
    (tmp_path / ".MvMM.table.0000.partial").write_bytes(b"half")
    (tmp_path / "MvMM.table").unlink(missing_ok=True)
    kept = (tmp_path / "KvK.table").stat().st_mtime_ns
    resumed = run("damcore", "tables", "build", "--pieces", 3)
    assert resumed.returncode == 0
    assert "MB of disk" in resumed.stderr
    assert contents(built).items() <= contents(tmp_path).items()
    assert (tmp_path / "KvK.table").stat().st_mtime_ns == kept
    assert not list(tmp_path.glob(".*"))


def test_a_build_refuses_a_full_disk_and_overestimates(built, tmp_path, monkeypatch):
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    build, usage = tables.Build(3), shutil.disk_usage(tmp_path)
    assert build.disk_bytes >= sum(map(len, contents(built).values()))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=build.disk_bytes - 1))
    with pytest.raises(OSError, match=r"need 0\.4 MB of disk"):
        build.run()
    assert not contents(tmp_path)


@pytest.mark.usefixtures("three_pieces")
def test_commands(run):
    found = json.loads(run("damcore", "tables", "probe", "W:W33:B2", "--json").stdout)
    assert (found["result"], found["plies"]) == ("win", 17)
    assert {move["move"] for move in found["moves"]} == {"33-28", "33-29"}
    assert "win in 17 plies" in run("damcore", "tables", "probe", "W:W33:B2").stdout
    rows = list(map(json.loads, run("damcore", "tables", "stats", "--json").stdout.splitlines()))
    assert rows == [row._asdict() for row in tables.stats()]
    for flags, plies in ([], 33), (["--no-tables"], None):
        analysis = run("damcore", "analyse", LONGEST, "--depth", 2, "--json", *flags)
        assert json.loads(analysis.stdout)["plies_to_win"] == plies


def test_a_command_names_a_damaged_table_in_one_line(run, own_copy):
    DAMAGE["one byte"](own_copy / "KvK.table")
    result = run("damcore", "analyse", LONGEST, "--depth", 2, "--json")
    assert (result.returncode, result.stderr.count("\n")) == (0, 1)
    assert result.stderr.startswith(f"warning: {own_copy / 'KvK.table'} is damaged")


@pytest.mark.parametrize(
    "arguments", [["build", "--pieces", 6], ["probe"], ["probe", "W:W33:B2"], ["stats"]], ids=str
)
def test_bad_requests_get_one_line(run, arguments):
    result = run("damcore", "tables", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
