"""How far apart the playing levels are, and what their mistakes look like.

python bench/levels.py --games 40
"""

import argparse
from collections import Counter

from damcore import Board, Engine
from damcore.lab.match import Game, Match
from damcore.levels import FULL_STRENGTH

BLUNDER = 0.8  # men
UNDECIDED = 2.5  # men; beyond this a mistake no longer matters
GLANCE, CAREFUL_LOOK = 1, 8  # depths
OPENING_PLIES = 6


def count_mistakes(game: Game, judge: Engine, tally: Counter[str]) -> None:
    """Those of the second engine."""
    board = game.board.root()
    for move in game.board.move_stack:
        is_its_choice = board.ply % 2 == game.number % 2 and len(board.legal_moves) > 1
        if is_its_choice and board.ply >= OPENING_PLIES:
            best, loss = score_and_loss(board, str(move), judge, CAREFUL_LOOK)
            if abs(best) < UNDECIDED:
                tally["moves"] += 1
                if loss >= BLUNDER:
                    _, loss_at_a_glance = score_and_loss(board, str(move), judge, GLANCE)
                    tally["plain" if loss_at_a_glance >= BLUNDER else "deeper"] += 1
        board.push(move)


def score_and_loss(board: Board, move: str, judge: Engine, depth: int) -> tuple[float, float]:
    judge.clear()
    best = judge.analyse(board, depth=depth).score
    return best, best - judge.analyse(board, depth=depth, root_moves=[move]).score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--nodes", type=int, default=200_000, help="the most for a move")
    arguments, judge = parser.parse_args(), Engine(hash_mb=1, table_pieces=0)
    for level in range(1, FULL_STRENGTH):
        engines = {"level": level + 1}, {"level": level}
        match, tally = Match(*engines, games=arguments.games, nodes=arguments.nodes), Counter[str]()
        for game in match.play(jobs=1):
            count_mistakes(game, judge, tally)
        rates = [f"{100 * tally[kind] / tally['moves']:.1f} {kind}" for kind in ("plain", "deeper")]
        print(
            f"level {level}: {' and '.join(rates)} blunders in 100 moves; "
            f"level {level + 1} scores {match.standing}",
            flush=True,
        )


if __name__ == "__main__":
    main()
