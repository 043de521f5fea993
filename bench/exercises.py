"""How often a longer search bears an exercise out.

python bench/exercises.py games.pdn --nodes 2000000
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from damcore import Board, Engine
from damcore.coach import Exercise, find_exercises
from damcore.pdn import Game, read_games

CLEAR_LEAD = 0.5  # men, of the solution over any other move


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--nodes", type=int, required=True)
    arguments = parser.parse_args()
    games = [game for file in arguments.files for game in read_games(file) if not game.error]
    check_exercises(games, arguments.nodes)


if __name__ == "__main__":
    main()
