import json
import random

import pytest

from damcore import Board, Engine
from damcore.solver import Solver
from tests import reference
from tests.commands.running import ended_by, posix_only, read_until, running
from tests.core.test_search import forced_result

COOKED = "W:W11,18,22,27,28,29,36,45,46:B6,9,13,17,20,24,26,38,39"
SHORT = "W:W18,23,39:B30,38"


class Enough(Exception):
    pass


def test_a_problem_with_a_quicker_key_than_its_author_gave():
    solver = Solver(Board(COOKED), Engine(hash_mb=16))

    def stop_at_the_authors_key(_seconds):
        if any((o.ply, str(o.move)) == (1, "45-40") for o in solver.solution.alternatives):
            raise Enough

    with pytest.raises(Enough):
        solver.run(250, stop_at_the_authors_key)
    found = solver.solution
    assert (str(found.best.best_move), found.best.plies_to_win) == ("28-23", 13)
    assert (found.best.proof, len(found.best.pv)) == ("exact", 13)


def test_every_quick_alternative_is_listed_with_its_distance():
    rng, engine, seen = random.Random(2), Engine(hash_mb=1), 0
    while seen < 12:
        board = reference.random_board(rng, 3, 0)
        if not 3 <= abs(engine.analyse(board, depth=5).plies_to_win or 0) <= 5:
            continue
        found = Solver(board, engine).run(depth=6)
        listed = {(o.ply, o.move): o.line.plies_to_win for o in found.alternatives}
        open_moves = {(other.ply, other.move) for other in found.undecided}
        for ply, played in enumerate(found.best.pv, start=1):
            for move in (
                set(board.legal_moves) - {played} if (len(found.best.pv) - ply) % 2 == 0 else ()
            ):
                board.push(move)
                reply = forced_result(board, 4) if board.legal_moves else 0
                board.pop()
                if reply is not None and reply <= 0 and not found.unexamined:
                    assert listed.get((ply, move)) == 1 - reply or (ply, move) in open_moves
                    seen += (ply, move) in listed
            board.push(played)


def test_what_is_unproven_is_said(run_here):
    command = ("damcore", "solve", "startpos", "--time", 0.05, "--hash", 1)
    text = run_here(*command).stdout
    assert "no win was proven" in text
    assert "Key:" not in text
    record = json.loads(run_here(*command, "--json").stdout)
    assert (record["plies_to_win"], record["proof"], record["alternatives"]) == (None, None, [])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", f"{SHORT}; bm 39-33\nW:W55:B1\nB:W50:B\n"),
        ("set.PDN", f'[FEN "{SHORT}"] 1. 39-33 *\n1. 32-28 *\n[FEN "B:W50:B"] *\n'),
    ],
)
def test_a_file_of_problems_with_a_bad_one(run_here, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    finished = run_here("damcore", "solve", tmp_path / name, "--depth", 4, "--jobs", 1, "--json")
    solved, over = map(json.loads, finished.stdout.splitlines())
    assert (finished.returncode, finished.stderr.count("\n")) == (1, 1)
    assert (solved["plies_to_win"], solved["line"][0]) == (3, *solved["given_keys"])
    assert over["outcome"]["reason"] == "no_moves"


@posix_only
def test_ctrl_c_prints_what_is_known(program):
    with running(program("damcore"), "solve", "startpos", "--time", 600, "--hash", 1) as process:
        read_until(process, "to move")
        status, rest = ended_by(process, "SIGINT")
    assert status == 130
    assert "Key:" not in rest
