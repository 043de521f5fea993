"""The file: what it keeps, and what it survives."""

import contextlib
import random
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from damcore import VARIANTS, Board, Engine
from damcore.games import KINDS, Entry, Library, LibraryError, Query, Tally, _adding, _scan
from tests.games.made import game, random_game, random_pdn

NAME = "a" * 32
ADDING = """
import os, resource, signal, sys
from damcore.games import Library, _adding, _store
folder, file, fate = sys.argv[1:]
_adding.BATCH_BYTES, finish = 1500, _store.Store.finish

def progress(tally, done):
    print(tally.added, flush=True)
    if fate == "kill":
        _store.Store.finish = lambda store: (finish(store), os.kill(os.getpid(), signal.SIGKILL))
    if fate == "full":
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

Library(folder).add(file, on_progress=progress)
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and limits")


def adding(library, file, fate):
    command = [sys.executable, "-c", ADDING, library.folder, file, fate]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def execute(library, statement, *values):
    with contextlib.closing(sqlite3.connect(library.path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def test_an_entry_comes_back_whole(library):
    study = game('{A} 23. 32-28! $14 (31-27 {B}) 18-23 /FEN "W:W31:B16"/ 31-27', White="é\ud800")
    study.main_line.nodes[0].data = {"verdict": "good"}
    study.main_line.nodes[0].comments = ("half \udc00",)
    entry = Entry(
        id=NAME, kind="study", game=study, title="'\ud800%", extra={"a": [1]}, revision="r"
    )
    back = library.get(library.put(entry).id)
    assert back.game.to_json() == study.to_json()
    assert replace(back, game=study) == entry


def test_a_capture_with_more_choices_than_one_byte_has():
    board = Board("W:WK3,K6,K10,K16,K21,K35,K48,K49:B9,12,14,17,19,29,37,38,39", "frisian")
    lines = {_scan.pack_line(2, [board._state(), m._packed]): m._packed for m in board.legal_moves}
    assert len(lines) == 74
    assert all(_scan.moves_of(2, line) == [move] for line, move in lines.items())


def test_the_stored_codes_stay_as_they_are():
    assert list(VARIANTS)[:7] == [
        *("international", "american", "frisian", "frysk", "killer", "breakthrough", "antidraughts")
    ]
    assert KINDS[:3] == ("game", "study", "imported")
    moves = game("32-28 18-23 37-32 23-29 34x23 17-22 28x17 19x26").moves
    line = _scan.pack_line(0, [move._packed for move in moves])
    heads, _lines, sieve = _scan.build_block([(1, 2, 3, 4, 5, 0, 1, 2, line)])
    assert line.hex() == "76608a78635c47d8"
    assert heads.hex() == "01000000020000000300000004000000050000000800000000010200"
    assert b"".join(sieve[1:4]).hex() == "0821c8000001868000000000000000000000000c01000800"


def test_deleting_restoring_and_purging(library):
    match = library.put(Entry(id=NAME, kind="klaverjas", extra={"match": {"deals": 3}}))
    id = library.add_game(game())
    assert (id, len(library), [each.id for each in library.recent()]) == ("1", 1, [NAME])
    library.delete(id)
    library.delete(NAME)
    assert (len(library), library.tree().games, library.recent()) == (0, 0, [])
    assert {each.id for each in library.recent(deleted=True)} == {id, NAME}
    library.restore(NAME)
    library.purge(before=time.time() - 60)
    assert library.get(id).deleted
    library.purge(before=time.time() + 60)
    assert (library.get(id), library.get(NAME)) == (None, match)
    assert library.add_game(game()) == "2"


def test_searches_follow_a_study_that_changes(library):
    for moves, first in (("32-28", "32-28"), ("33-29 17-22", "33-29")):
        library.put(Entry(id=NAME, kind="study", game=game(moves, White="Anna")))
        assert [str(branch.move) for branch in library.tree().moves] == [first]
    assert library.add_games([game("32-28")]) == Tally(added=1)


def test_a_change_is_kept_whole_or_not_at_all(library):
    def change():
        with library.changing():
            library.put(Entry(id=NAME, kind="study", game=game()))
            library.delete("7")

    with pytest.raises(ValueError, match="nothing with the id 7"):
        change()
    assert (library.get(NAME), len(library)) == (None, 0)


def test_reading_makes_no_folder(library):
    assert (library.find().count, library.tree().moves, library.get("1")) == (0, [], None)
    assert (library.kept(Board()), library.folder.exists()) == (None, False)


def test_threads_take_turns(library):
    def count(_turn):
        with library.changing():
            old = library.get(NAME) or Entry(id=NAME, kind="counter", extra={"n": 0})
            library.put(replace(old, extra={"n": old.extra["n"] + 1}))

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(count, range(18)))
    assert library.get(NAME).extra == {"n": 18}


@posix
def test_programs_add_at_once(library, tmp_path):
    (file := tmp_path / "games.pdn").write_text(random_pdn(range(100)))
    programs = [adding(library, file, "none") for _program in range(3)]
    while any(program.poll() is None for program in programs):
        assert (tree := library.tree()).games == sum(branch.games for branch in tree.moves)
        time.sleep(0.05)
    assert sum(int(program.communicate()[0].split()[-1]) for program in programs) == 100
    assert len(library) == 100


@posix
@pytest.mark.parametrize("fate", ["kill", "full"])
def test_what_was_reported_survives(library, tmp_path, fate):
    (file := tmp_path / "games.pdn").write_text(random_pdn(range(100)))
    reported, errors = adding(library, file, fate).communicate()
    assert 0 < len(library) == int(reported) < 100
    assert fate == "kill" or "LibraryError: cannot use" in errors
    assert library.add(file) == Tally(added=100 - int(reported), duplicates=int(reported))
    assert library.tree().games == 100


def test_stopping_keeps_what_was_reported(library, tmp_path, monkeypatch):
    monkeypatch.setattr(_adding, "BATCH_SECONDS", -1)
    (file := tmp_path / "games.pdn").write_text(random_pdn(range(9)))
    with pytest.raises(SystemExit):
        library.add(file, on_progress=lambda tally, _done: tally.added < 3 or sys.exit())
    assert len(library) == 3


@pytest.mark.parametrize("reason", ["newer", "damaged", "foreign"])
def test_a_file_that_is_not_ours_is_left_untouched(library, reason):
    library.add_game(game())
    if reason == "damaged":
        library.path.write_bytes(b"Not a database. " * 99)
    else:
        execute(
            library, "PRAGMA " + ("user_version = 2" if reason == "newer" else "application_id = 0")
        )
    before = library.path.read_bytes()
    for use in (library.find, library.tree, lambda: library.add_game(game("33-28"))):
        with pytest.raises(LibraryError, match=reason.replace("foreign", "no library")):
            use()
    assert (library.path.read_bytes(), list(library.folder.iterdir())) == (before, [library.path])


def test_damaged_rows_give_an_error_or_a_result_but_no_crash(library):
    library.add_games(random_game(seed, name) for seed, name in enumerate(VARIANTS))
    library.add_game(random_game(1, fen="W:WK46,K47,30:BK4,K5,20"))
    sound, chance, errors = library.path.read_bytes(), random.Random(0), 0
    for _round in range(40):
        library.path.write_bytes(sound)
        table, column, where = chance.choice(
            [
                ("blocks", "bytes", "part = -2"),
                ("blocks", "bytes", "part = -1"),
                ("entries", "line", "number = 8"),
                ("entries", "tags", "number = 1"),
            ]
        )
        ((content,),) = execute(
            library, f"SELECT CAST({column} AS BLOB) FROM {table} WHERE {where}"
        )
        content = bytearray(content[: chance.choice([len(content), 40])])
        for _byte in range(8):
            content[chance.randrange(len(content))] = chance.choice(
                [255, 254, chance.getrandbits(8)]
            )
        execute(library, f"UPDATE {table} SET {column} = ? WHERE {where}", content)
        try:
            library.find(Query(pattern="W:WK3:BK48", either_colour=True))
            list(library.find().games())
        except LibraryError as error:
            errors += error.reason == "damaged"
    assert errors > 10


def test_any_bytes_are_a_line():
    chance = random.Random(0)
    for round in range(3000):
        line = bytes(
            chance.choice([chance.getrandbits(8), 216, 255]) for _byte in range(round % 70)
        )
        assert len(_scan.moves_of(round % len(VARIANTS), line)) <= len(line)


@pytest.fixture(scope="module")
def engine():
    return Engine(threads=1, hash_mb=1)


def test_the_deepest_analysis_is_kept(library, engine):
    board = Board()
    shallow, deep = (engine.analyse(board, depth=depth) for depth in (2, 4))
    wide = engine.analyse(board, depth=3, multipv=3)
    assert library.keep(board, shallow, "1.0") == (shallow, "1.0")
    for analysis in (deep, wide, shallow):
        library.keep(board, analysis, "2.0")
    assert Library(library.folder).kept(board) == (deep, "2.0")
    assert [library.kept(board, lines) for lines in (2, 4)] == [(wide, "2.0"), None]
    assert library.kept(Board(variant="killer")) is library.kept(Board(draw_rules="fmjd")) is None


def test_analysis_holds_for_another_history_only_if_that_cannot_matter(library, engine):
    def after(moves, fen=None):
        board = Board(fen)
        board.push_line(moves)
        return board

    board = after("31-27 17-21 34-30")
    library.keep(board, engine.analyse(board, depth=2))
    assert library.kept(after("34-30 17-21 31-27")) == library.kept(Board(board.fen())) is not None
    fen = "W:WK46,K47,35,36:BK1,6,16"
    board = after("47-42 1-7 42-47 7-1", fen)
    library.keep(board, engine.analyse(board, depth=2))
    assert library.kept(after("47-42 1-7 42-47 7-1", fen))
    assert library.kept(Board(fen)) is library.kept(after("47-33 1-7 33-47 7-1", fen)) is None
