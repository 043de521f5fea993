"""What an interrupted run has kept comes back whole."""

from pathlib import Path

from damcore import Engine
from damcore.coach import Coach, ReviewJournal, find_exercises
from damcore.coach.journal import ExerciseJournal
from tests.pdn.samples import only

TRAP = "1. 32-28 18-23 2. 37-32 12-18 3. 41-37"


def test_reviews_and_exercises_come_back_whole(tmp_path):
    game, engine = only(TRAP), Engine(threads=1, hash_mb=1)
    review = Coach(engine).review(game, depth=8)
    exercises = find_exercises(only("1. 32-28 18-23 2. 38-32"), engine, nodes=50_000)
    assert review.turning_points()
    assert any(exercise.trap_move for exercise in exercises)
    for kind, result in ((ReviewJournal, review), (ExerciseJournal, exercises)):
        kind(tmp_path / kind.__name__).add(game, result)
        journal = kind(tmp_path / kind.__name__)
        assert journal.get(game) == result
        assert journal.get(only(f'[DrawRules "club"] {TRAP}')) is None


def test_a_line_that_a_crash_cut_short_is_done_again(tmp_path):
    game, path = only("1. 32-28"), tmp_path / "journal"
    review = Coach(Engine(threads=1, hash_mb=1)).review(game, depth=2)
    ReviewJournal(path).add(game, review)
    path.write_bytes(path.read_bytes()[:-20])
    assert ReviewJournal(path).get(game) is None
    ReviewJournal(path).add(game, review)
    assert ReviewJournal(path).get(game) == review


def test_a_journal_of_an_earlier_release_opens():
    journal = ReviewJournal(Path(__file__).parent / "data" / "journal_version_1.txt")
    blunder, reply = journal.get(only('[FEN "W:W33:B14"] 1. 33-29 14-19')).moves
    assert (blunder.verdict, str(blunder.best_move)) == ("blunder", "33-28")
    assert (str(blunder.refutation[0]), str(reply.move)) == ("14-19", "14-19")
