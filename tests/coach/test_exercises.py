import json
import threading

import pytest

from damcore import Board, Engine
from damcore.coach import Exercise, ExerciseSheet, describe_theme, find_exercises
from damcore.coach.exercises.mining import SeenExercises
from damcore.pdn import read_games
from tests.coach.games import careless_game
from tests.coach.page import Page
from tests.pdn.samples import only

NAME = "<b>{x}</b> & ]"
PLAYED, MISSED = "1. 32-28 18-23 2. 37-32 23-29 3. 34x23 17-22 *", "1. 32-28 18-23 2. 37-32 12-18 *"
SHOT = "24-29 34x5 13-19 5x23 "
OTHER_COLOUR = '[FEN "B:W31-50:B1-20"] 1... 19-23 2. 33-28 14-19 3. 28-22 *'


def mined(game):
    return find_exercises(game, Engine(threads=1, hash_mb=1, weights="simple"), nodes=50_000)


@pytest.mark.parametrize(
    ("text", "origin", "trap_move"),
    [
        (PLAYED, "played", "None"),
        (MISSED, "missed", "None"),
        ("1. 32-28 18-23 2. 38-32", "trap", "37-32"),
    ],
)
def test_where_exercises_come_from(text, origin, trap_move):
    board = Board()
    board.push_line("32-28 18-23 37-32")
    exercises = mined(only(text))
    [found] = [each for each in exercises if each.fen == board.fen()]
    assert (found.origin, found.ply, str(found.trap_move)) == (origin, 3, trap_move)
    assert " ".join(map(str, found.solution)) == "23-29 34x23 17-22 28x17 19x26"
    assert (found.themes, found.difficulty) == (("sacrifices_2",), 2)
    assert origin != "played" or max(each.ply for each in exercises if not each.trap_move) == 3


def test_themes():
    board = Board("B:W6,24,29,33,37-40,42,44,45,47-49:B1,2,4,8-10,12-15,22,25,26,36")
    board.push_line("22-28 33x22 12-17 22x11 2-7 11x2 8-12 2x19 14x41")
    [found] = find_exercises(board, Engine(threads=1, hash_mb=1, weights="simple"))
    assert found.themes == ("breakthrough", "king_capture", "sacrifices_4")
    assert found.difficulty > 3
    assert [describe_theme(theme, "nl") for theme in found.themes][-1] == "vier offers"


def test_a_shot_is_no_exercise_where_other_moves_win_too():
    assert mined(Board("B:W28,31,32,33,34:B1-17,19,20,23")) == []


@pytest.mark.parametrize(
    ("variant", "fen", "solution", "themes"),
    [
        ("antidraughts", "W:W29,32,34:B13,17,25", "34-30 25x23 32-28", "sacrifices_2"),
        (
            "frisian",
            "W:W26,30,32,33:B10,12,20,25",
            "32-27 25x21 26x8",
            "worth breakthrough sacrifices_1",
        ),
        ("killer", "W:W24,29,34,40:B11,12,14,15", "24-19 14x23 29x16", "sacrifices_1"),
    ],
)
def test_the_other_games(variant, fen, solution, themes):
    # With the game's network: a count of material takes a drawn ending with a king for a rival win.
    [found] = find_exercises(Board(fen, variant), Engine(hash_mb=1), nodes=50_000)
    assert (" ".join(map(str, found.solution)), " ".join(found.themes)) == (solution, themes)


@pytest.mark.parametrize("variant", ["international", "american", "breakthrough"])
def test_another_search_finds_one_solution_at_each_move(variant):
    games = (careless_game(seed, variant) for seed in range(5))
    exercises = next(filter(None, map(mined, games)))
    judge = Engine(threads=1, hash_mb=1, weights="simple")
    for exercise in exercises[:2]:
        board = Board(exercise.fen, variant)
        assert len(exercise.solution) % 2
        for move in exercise.solution:
            if board.turn == exercise.side and len(board.legal_moves) > 1:
                best, second = judge.analyse(board, nodes=60_000, multipv=2).lines
                assert (best.pv[0], best.score > second.score + 0.5) == (move, True), exercise
            board.push(move)


def test_a_stop_ends_the_search():
    stop = threading.Event()
    stop.set()
    assert find_exercises(only(PLAYED), stop=stop) == []


def test_a_shot_that_only_ends_on_another_square_is_the_same_exercise():
    def trap(fen, moves):
        return Exercise(fen, "international", tuple(Board(fen).push_line(moves)), (), 1, "trap", 1)

    left = trap("B:W25,28,32,33,34,40,42,48,49,50:B3,4,9,10,12,13,18,19,24,26", SHOT + "18x47")
    right = trap("B:W25,28,32,33,34,40,43,47,48,50:B3,4,9,10,12,13,18,19,24,26", SHOT + "18x49")
    assert SeenExercises().new_among([left, right]) == [left]


def test_the_sheet_has_twelve_to_a_page_and_no_duplicates():
    sheet = ExerciseSheet(NAME, "nl")
    for text, new in ((PLAYED, True), (MISSED, False), (OTHER_COLOUR, False)):
        found = [each for each in mined(only(text)) if each.ply == 3 and not each.trap_move]
        assert (len(found), bool(sheet.add(only(text), found))) == (1, new)
    sheet._entries *= 13
    first, second, solutions = map(Page, sheet.page().split("<section")[1:])
    assert [page.tags.count("svg") for page in (first, second, solutions)] == [12, 1, 0]
    assert ("Zwart speelt en wint" in first.text, "23-29" in first.text) == (True, False)
    assert solutions.text.count("23-29 ") == 13


def test_the_command(run, tmp_path):
    games = f'[White "{NAME}"] {PLAYED}\n[White "B"] 1. 32-23 *\n[White "C"] {MISSED}'
    pdn, html = tmp_path / "out.pdn", tmp_path / "out.html"
    finished = run(
        "damcore", "puzzles", "-", "--json", "-j2", "-o", pdn, "--html", html, stdin=games
    )
    records = list(map(json.loads, finished.stdout.splitlines()))
    assert (finished.returncode, "game 2, line 2" in finished.stderr) == (1, True)
    assert len({record["fen"] for record in records}) == len(records)
    [record] = [each for each in records if each["origin"] != "trap"]
    assert (record["game"], record["ply"], record["solution"][0]) == (1, 3, "23-29")
    written = list(read_games(pdn))
    assert [(game.start().fen(), list(map(str, game.moves))) for game in written] == [
        (each["fen"], each["solution"]) for each in records
    ]
    page = Page(html.read_text("utf-8"))
    assert written[0].tags["White"] == NAME
    assert (NAME in page.text, page.tags.count("b")) == (True, len(records))


def test_a_file_without_exercises_says_so(run, tmp_path):
    finished = run("damcore", "puzzles", "-", "--html", tmp_path / "out.html", stdin="1. 31-26 *")
    assert (finished.returncode, finished.stdout, list(tmp_path.iterdir())) == (0, "", [])
    assert finished.stderr == "No exercises in 1 game, so no file is written.\n"
