"""`solve` on the solution that comes with a problem."""

import io
import json
import random

import pytest

from damcore import WHITE, Board, Engine, pdn, tables
from damcore.solver import AuthorLine, Solver
from tests import reference

SHORT = "W:W18,23,39:B30,38"
SHOT = "W:W31,33,34,35,37,38,39,40:B8,16,17,18,19,22,26,27"
TO_THE_KING = "37-32 26x28 38-32 27x29 34x21 16x27 39-33 28x39 40-34 39x30 35x2"
BLACK_BEGINS = "B:W8,25,30:B7,15,18"


def solved(fen, author, nodes=300_000):
    return Solver(Board(fen), Engine(hash_mb=4), author).run(nodes=nodes)


def from_pdn(fen, text):
    [game] = pdn.read_games(io.StringIO(f'[FEN "{fen}"] {text}'))
    return AuthorLine.from_game(game)


def places(others):
    return {(other.ply, str(other.move)) for other in others}


def test_a_sound_line_with_the_other_wins_along_it():
    check = solved(SHOT, AuthorLine(f"{TO_THE_KING} 27-31 2-19")).author
    assert (check.sound, check.fails_at, check.defence) == (True, None, None)
    assert (13, "2-11") in places(check.alternatives)
    assert (13, "2-19") not in places(check.alternatives)


@pytest.mark.parametrize(
    ("fen", "line", "ply", "defence"),
    [
        (SHOT, f"{TO_THE_KING} 22-28 2-16 27-32", 13, "27-31"),  # a draw in the tables
        (SHORT, "18-12 38-42 12-7", 1, "30-34"),  # an exchange that leads into them
        (SHOT, "37-32 26x28 38-32 27x29 34x21 16x27 39-33 28x39 35-30", 9, None),  # a loss
    ],
)
def test_an_unsound_line_fails_at_its_first_wrong_move(fen, line, ply, defence):
    check = solved(fen, AuthorLine(line), 600_000).author
    assert (check.sound, check.fails_at, check.doubtful_at) == (False, ply, None)
    assert check.defence.ply == ply + 1
    assert str(check.defence.move) == defence if defence else check.defence.line.wins
    assert ply in {other.ply for other in check.alternatives}


def test_an_estimate_proves_nothing():
    check = solved("W:W31-50:B1-17", AuthorLine("32-28"), 20_000).author
    assert (check.sound, check.fails_at, check.doubtful_at) == (None, None, 1)
    assert check.defence.line.score < -1


def test_a_defence_that_lasts_longer_is_named_unless_a_variation_has_it():
    check = solved(BLACK_BEGINS, from_pdn(BLACK_BEGINS, "1... 7-11 1-0"), 1_000_000).author
    [(longer, given)] = check.longer_defences
    assert (check.side, check.sound, longer.ply, str(longer.move)) == (WHITE, True, 1, "7-12")
    assert longer.line.plies_to_win == -24 < given.plies_to_win
    author = from_pdn(BLACK_BEGINS, "1... 7-11 (1... 7-12) 1-0")
    assert solved(BLACK_BEGINS, author, 1_000_000).author.longer_defences == []


@pytest.mark.parametrize(
    ("fen", "text"), [(SHOT, f"{TO_THE_KING} 27-31 2-11 1-0"), (BLACK_BEGINS, "1... 7-12 8x17 1-0")]
)
def test_the_line_proves_the_win_without_a_search_from_the_diagram(monkeypatch, fen, text):
    monkeypatch.setattr(Solver, "_search_key", lambda *_: None)
    best, board = solved(fen, from_pdn(fen, text), 600_000).best, Board(fen)
    assert (best.proof, len(best.pv)) == ("upper_bound", abs(best.plies_to_win))
    assert (best.score > 0) == (board.turn == WHITE)
    for move in best.pv:
        board.push(move)
    assert board.outcome().winner == WHITE


def test_lines_in_small_endings_are_judged_as_the_tables_judge_them():
    rng, engine, seen = random.Random(5), Engine(hash_mb=1), []
    while len(seen) < 25:
        board = reference.random_board(rng, 2, 0)
        if board.is_game_over() or tables.probe(board).result != "win":
            continue
        end, wrong = board.copy(), []
        while end.ply < 3 and not end.is_game_over():
            move = rng.choice(end.legal_moves)
            if end.turn == board.turn and tables.probe(end).moves[move].result != "win":
                wrong.append(end.ply + 1)
            end.push(move)
        check = Solver(board, engine, AuthorLine(end.move_stack)).run(depth=4).author
        assert (check.sound, check.fails_at) == (not wrong, wrong[0] if wrong else None), end
        seen.append(check.fails_at)
    assert set(seen) == {None, 1, 3}


@pytest.mark.parametrize(("text", "sound"), [("1. 33-29 1-1", True), ("1. 33-29 2-0", False)])
def test_the_result_says_what_is_claimed(text, sound):
    fen = "W:W33,46:B4,5"
    assert solved(fen, from_pdn(fen, text)).author.sound is sound


@pytest.fixture
def problems(tmp_path):
    lines = ["39-33 38x29 23x25", "18-12", "39-33 38x29 23-19"]
    games = [f'[FEN "{SHORT}"] {line} *' for line in lines] + ['[FEN "W:W31-50:B1-20"] 32-28 *']
    (tmp_path / "problems.pdn").write_text("\n".join(games))
    return "damcore", "solve", tmp_path / "problems.pdn", "--nodes", 60_000, "--hash", 1


def test_a_file_ends_with_a_count_of_each_kind(run_here, problems):
    finished = run_here(*problems, "--jobs", 1)
    assert (finished.returncode, "game 3" in finished.stderr) == (1, True)
    assert finished.stdout.splitlines()[-1] == (
        "4 problems: 1 sound, 1 unsound, 1 won, 0 lost, 0 drawn, 1 unproven; 1 error in the file"
    )
    assert "unsound: after 1. 18-12 (ply 1)" in finished.stdout
    assert "it fails to 1... 30-34" in finished.stdout
    assert "sound" not in finished.stdout.partition("game 4")[2].rpartition("4 problems")[0]
    assert "1 correct, 1 incorrect" in run_here(*problems, "--jobs", 1, "--lang", "nl").stdout


def test_jobs_give_the_same_json_as_one_at_a_time(run_here, problems):
    def records(jobs):
        lines = run_here(*problems, "--json", "--jobs", jobs).stdout.splitlines()
        return [json.loads(line) | {"seconds": 0} for line in lines]

    alone = records(1)
    authors = [
        each["author"] and (each["author"]["sound"], each["author"]["fails_at"]) for each in alone
    ]
    assert authors == [(True, None), (False, 1), None, (None, None)]
    assert records(2) == alone


def test_a_line_beside_a_fen(run_here):
    arguments = ("damcore", "solve", SHORT, "--depth", 4, "--line")
    assert "Author:    sound" in run_here(*arguments, "1. 39-33 38x29").stdout
    refused = run_here(*arguments, "39-32")
    assert (refused.returncode, refused.stdout, "39-32" in refused.stderr) == (2, "", True)


@pytest.mark.parametrize(
    ("result", "side", "claim", "sound"),
    [("", "white", "win", False), ("1-1", "white", "draw", True), ("0-2", "black", "win", False)],
)
def test_the_result_of_a_typed_line_is_its_claim(run_here, result, side, claim, sound):
    options = ("--line", f"33-29 {result}", "--nodes", 5000, "--json")
    check = json.loads(run_here("damcore", "solve", "W:W33,46:B4,5", *options).stdout)["author"]
    assert (check["side"], check["claim"], check["sound"]) == (side, claim, sound)


@pytest.mark.parametrize("variant", ["international", "killer", "frisian"])
def test_a_typed_line_keeps_its_variations(variant):
    author = AuthorLine("33-28 5-10 (4-9) 28-23")._read(Board("W:W33,46:B4,5", variant))
    assert [*map(str, author.variations[2])] == ["4-9"]


def test_a_side_is_a_colour():
    with pytest.raises(ValueError, match=r"damcore\.WHITE"):
        AuthorLine("39-33", side="white")


def test_other_wins_of_one_length_share_a_line(run_here):
    printed = run_here("damcore", "solve", "W:WK5:B36", "--nodes", 20_000).stdout
    assert "at ply 1, 5-14, 5-19, 5-23, 5-28, 5-32, 5-37 or 5-46 for 5-10" in " ".join(
        printed.split()
    )


def test_a_small_budget_is_not_all_spent_on_the_authors_line():
    board = Board("W:W14,15,27,28,36,41,50:B5,24,26,34,39,42,43")
    solution = Solver(board, author=AuthorLine("50-45")).run(nodes=60_000)
    assert str(solution.best.best_move) == "14-10"
