import errno
import json
import os
import random
import shutil
import subprocess
import threading
import time
import warnings
from contextlib import suppress

import pytest

from damcore import Board, Engine, tables
from damcore._system.container import read_container, write_container
from damcore.tables import _build, _store
from damcore.tables._file import Contents, deflated, write_table
from damcore.tables._store import open_tables
from damcore.variants import INTERNATIONAL
from tests import reference
from tests.cases import DATA

LONGEST = "W:W21:B3,4"  # in MvMM.table


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def rewritten(path, change):
    """A file whose checksum holds, whatever it says."""
    header, payload = read_container(path, "table", 2, 1 << 24)
    payload = bytearray(payload)
    change(header, payload)
    write_container(path, "table", header, bytes(payload))


DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-100]),
    "one byte": lambda path: path.write_bytes(path.read_bytes().replace(b"\0", b"\1", 1)),
    "another table": lambda path: shutil.copy(path.with_name("MMvM.table"), path),
    "newer": lambda path: rewritten(path, lambda header, _: header.update(version=3)),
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
    assert engine.analyse(Board(LONGEST), depth=1).plies_to_win == 33  # by the shipped table
    with warnings.catch_warnings(action="ignore"):
        assert tables.probe(Board("W:W33:B2")).plies == 17
        assert tables.probe(Board(LONGEST)).plies == 33
    build = tables.Build(3)
    assert (build.tables, len(build.problems)) == (1, 1)
    build.run()
    assert contents(own_copy) == contents(built)


def test_nonsense_behind_a_true_checksum_cannot_crash(own_copy):
    rng = random.Random(1)
    for material, file in open_tables(INTERNATIONAL, 3).files.items():
        pages = [
            deflated(rng.randbytes(rng.choice([0, 3, 500, 70_000]))) for _ in range(file.pages)
        ]
        contents = Contents(material, (2, 0, 3, 1), [1, 1, 1], file.block_bits, file.codes, pages)
        write_table(file.path, INTERNATIONAL, contents)
    engine = Engine(hash_mb=1)
    for _ in range(100):
        board = reference.random_board(rng, rng.randint(2, 4), 0.7)
        assert engine.analyse(board, depth=4).best_move in (board.legal_moves or [None])


def test_a_table_of_format_version_1_opens(tmp_path, monkeypatch, nothing_shipped):
    shutil.copy(DATA / "version-1" / "MvM.table", tmp_path)
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    assert tables.probe(Board("W:W33:B2")).plies == 17
    assert tables.stats() == [(1, 1, 0, 0, 736, 799, 450, 17)]


def test_a_shipped_table_is_opened_only_when_it_is_needed(tmp_path, monkeypatch):
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    engine, opened = Engine(2, hash_mb=1), open_tables(INTERNATIONAL, 6).files
    engine.analyse(Board(), depth=2)
    assert not opened
    assert engine.analyse(Board("W:WK47,K48,K49:BK5"), depth=1).proof == "tables"
    assert "KvKKK" in map(str, opened)
    assert "MMvMM" not in map(str, opened)


def test_a_damaged_shipped_table_is_named_and_a_build_stands_in(tmp_path, monkeypatch):
    shipped = shutil.copytree(_store.SHIPPED, tmp_path / "shipped")
    DAMAGE["cut short"](shipped / "MvMM.table")
    monkeypatch.setattr(_store, "SHIPPED", shipped)
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path / "own"))
    with pytest.warns(tables.DamagedTableWarning), pytest.raises(ValueError, match="missing"):
        tables.probe(Board(LONGEST))
    tables.Build(3).run()
    assert tables.probe(Board(LONGEST)).plies == 33


def test_a_build_can_be_stopped_and_resumed(built, tmp_path, monkeypatch, nothing_shipped):
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    stop = threading.Event()
    assert not tables.Build(3).run(1, lambda _, name: len(name) > 3 and stop.set(), stop=stop)
    assert (tables.complete_pieces(), len(contents(tmp_path))) == (2, 4)
    assert tables.Build(3).run()
    assert (tables.complete_pieces(), contents(tmp_path)) == (3, contents(built))


def test_a_table_of_version_1_is_built_on_and_not_built_again(tmp_path, built, monkeypatch):
    old = shutil.copy(DATA / "version-1" / "MvM.table", tmp_path / "MvM.table").read_bytes()
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    tables.Build(3).run()
    assert contents(tmp_path) == contents(built) | {"MvM.table": old}


CHANGES = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-2000]),
    "removed": lambda path: path.unlink(),
    "replaced": lambda path: path.write_bytes(
        (DATA / "version-1" / "MvM.table").read_bytes()[::-1]
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_no_change_to_the_folder_hurts_an_engine(own_copy, change):
    shutil.copy(DATA / "version-1" / "MvM.table", own_copy)
    engine = Engine(hash_mb=1)
    assert engine.analyse(Board("W:W33:B2"), depth=1).plies_to_win == 17
    for path in list(own_copy.iterdir()):
        CHANGES[change](path)
    with pytest.warns(tables.DamagedTableWarning):
        found = [engine.analyse(Board(fen), depth=6) for fen in (LONGEST, "W:W40,44:B3")]
    assert {each.plies_to_win for each in found} <= {None, 33, 23}


def test_a_damaged_block_is_named_on_first_use_and_only_it_is_ignored(own_copy, monkeypatch):
    rng = random.Random(6)
    boards = [reference.random_board(rng, 3, 0) for _ in range(300)]
    sound = list(map(tables.probe, boards))
    monkeypatch.setattr(_store, "VERIFIED_AT_ONCE", 0)
    content = bytearray((own_copy / "MvMM.table").read_bytes())
    content[-1000] ^= 1
    (own_copy / "MvMM.table").write_bytes(content)
    Engine(hash_mb=1)

    def probe(board):
        with suppress(ValueError):
            return tables.probe(board)

    with pytest.warns(tables.DamagedTableWarning, match=r"MvMM.table is damaged.*block") as told:
        found = list(map(probe, boards))
    assert len(told) == 1
    assert 0 < found.count(None) < 60
    assert all(a in (None, b) for a, b in zip(found, sound, strict=True))


def test_a_disk_that_fills_up_spoils_no_table(built, tmp_path, monkeypatch):
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    room = iter(range(9))

    def sync(_file):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(OSError, match=r"No space.*\.table"):
        tables.Build(3).run()
    assert len(contents(tmp_path)) == 9
    assert contents(tmp_path).items() <= contents(built).items()


def test_a_build_refuses_too_little_memory(tmp_path, monkeypatch):
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    monkeypatch.setattr(_build, "free_memory", lambda: 10**9)
    with pytest.raises(MemoryError, match=r"need 3\.\d GB of memory, and only 1\.0 GB"):
        tables.Build(6).run()
    assert not contents(tmp_path)


def test_one_ending_is_built_with_what_it_leads_to(run_here, tmp_path, monkeypatch):
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    hint = run_here("damcore", "analyse", "W:WK46,K47,48:B5,K6", "--depth", 1).stdout
    assert "`damcore tables build --pieces 5`" in " ".join(hint.split())
    assert run_here("damcore", "tables", "build", "--material", "kk v m").returncode == 0
    names = "KvK KvM MvK KKvK KvKK KKvM MvKK"
    assert set(contents(tmp_path)) == {f"{name}.table" for name in names.split()}
    assert "tables build" not in run_here("damcore", "analyse", "W:WK46,K47:B5").stdout
    assert tables.Build(material="3v3").tables == 9 * 9 - len(names.split())
    assert tables.build_command(Board("B:WK46,47,48:B5,6,7")).endswith("--material MMMvKMM")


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


def test_commands(run_here):
    found = json.loads(run_here("damcore", "tables", "probe", "W:W33:B2", "--json").stdout)
    assert (found["result"], found["plies"]) == ("win", 17)
    assert {move["move"] for move in found["moves"]} == {"33-28", "33-29"}
    assert "win in 17 plies" in run_here("damcore", "tables", "probe", "W:W33:B2").stdout
    rows = list(
        map(json.loads, run_here("damcore", "tables", "stats", "--json").stdout.splitlines())
    )
    assert rows == [row._asdict() for row in tables.stats()]
    for flags, plies in ([], 33), (["--no-tables"], None):
        analysis = run_here("damcore", "analyse", LONGEST, "--depth", 2, "--json", *flags)
        assert json.loads(analysis.stdout)["plies_to_win"] == plies


def test_a_command_names_a_damaged_table_in_one_line(run, own_copy):
    DAMAGE["one byte"](own_copy / "KvK.table")
    result = run("damcore", "analyse", LONGEST, "--depth", 2, "--json")
    assert (result.returncode, result.stderr.count("\n")) == (0, 1)
    assert result.stderr.startswith(f"warning: {own_copy / 'KvK.table'} is damaged")


@pytest.mark.parametrize(
    "arguments",
    [
        ["build", "--pieces", 7],
        ["build", "--material", "4v3"],
        ["build", "--material", "KvQ"],
        ["probe"],
        ["probe", "W:W31-33:B2,3"],
        ["stats", "--variant", "frisian"],
    ],
    ids=str,
)
def test_bad_requests_get_one_line(run_here, arguments):
    result = run_here("damcore", "tables", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
