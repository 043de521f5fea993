"""How often an error has a reason, and how often a longer search bears an exercise out.

python bench/coach.py reasons games.pdn --nodes 500000
python bench/coach.py exercises games.pdn --nodes 2000000
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from damcore import Board, Engine
from damcore.coach import Coach, Exercise, find_exercises
from damcore.pdn import Game, read_games

CLEAR_LEAD = 0.5  # men, of the solution over any other move


def count_reasons(games: list[Game], nodes: int) -> None:
    topics: Counter[str] = Counter()
    for game in games:
        for move in Coach().review(game, nodes=nodes).moves:
            if move.verdict.is_error:
                topics[next((str(fact.topic) for fact in move.reasons), "none")] += 1
                print(game.number, move.fen, move.verdict, move.explanation, flush=True)
    print(f"{topics['none']} of {topics.total()} errors have no reason: {dict(topics)}")


def is_borne_out(exercise: Exercise, judge: Engine, nodes: int) -> bool:
    board = Board(exercise.fen, exercise.variant)
    judge.clear()
    for move in exercise.solution:
        if board.turn == exercise.side and len(board.legal_moves) > 1:
            best, second = judge.analyse(board, nodes=nodes, multipv=2).lines
            if best.pv[0] != move or best.score < max(second.score, 0) + CLEAR_LEAD:
                print(exercise.fen, move, best.score, "or", second.pv[0], second.score, flush=True)
                return False
        board.push(move)
    return True


def check_exercises(games: list[Game], nodes: int) -> None:
    began = time.process_time()
    exercises = [exercise for game in games for exercise in find_exercises(game)]
    seconds = (time.process_time() - began) / len(games)
    origins = Counter(exercise.origin for exercise in exercises)
    print(f"{seconds:.2f} s a game, over {len(games)} games: {dict(origins)}", flush=True)
    judge = Engine()
    sound = sum(is_borne_out(exercise, judge, nodes) for exercise in exercises)
    print(f"{sound} of {len(exercises)} exercises have one solution at {nodes:,} nodes a move")


def main() -> None:
    measures = {"reasons": count_reasons, "exercises": check_exercises}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--nodes", type=int, required=True)
    arguments = parser.parse_args()
    games = [game for file in arguments.files for game in read_games(file) if not game.error]
    measures[arguments.measure](games, arguments.nodes)


if __name__ == "__main__":
    main()
