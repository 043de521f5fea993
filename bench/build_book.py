"""Build an opening book from the engine's own analysis.

    python bench/build_book.py src/damcore/data/international.book

The likeliest positions come first: those that take few plies, and few concessions, to reach.
"""

import argparse
import heapq
import itertools

from damcore import Board, Engine, book
from damcore_cli.output import progress_bar

# In hundredths of a man, as the concessions are.
COST_OF_A_PLY = 3
LINES = 4
PLIES_WITH_EVERY_MOVE = 2


def analysed(variant: str, positions: int, nodes: int) -> dict[str, dict[str, int]]:
    engine, scores, ties = Engine(table_pieces=0), {}, itertools.count()
    waiting = [(0, next(ties), Board(variant=variant))]
    with progress_bar("positions", positions) as advance:
        while waiting and len(scores) < positions:
            cost, _, board = heapq.heappop(waiting)
            if board.fen() in scores or not board.legal_moves:
                continue
            count = len(board.legal_moves) if board.ply < PLIES_WITH_EVERY_MOVE else LINES
            analysis = engine.analyse(board, nodes=nodes, multipv=count)
            scores[board.fen()] = {}
            for line in analysis.lines:
                concession = round(100 * (analysis.score - line.score))
                if concession <= book.MAX_VARIETY:
                    scores[board.fen()][str(line.pv[0])] = round(100 * line.score)
                    after = board.copy()
                    after.push(line.pv[0])
                    heapq.heappush(waiting, (cost + concession + COST_OF_A_PLY, next(ties), after))
            advance()
    return scores


def back_up(scores: dict[str, dict[str, int]], board: Board, done: set[str]) -> int:
    """Give each move the score of the book's deeper analysis behind it; returns the best."""
    moves = scores[board.fen()]
    if board.fen() not in done:
        done.add(board.fen())
        for move in moves:
            board.push(move)
            if board.fen() in scores:
                moves[move] = -back_up(scores, board, done)
            board.pop()
    return max(moves.values())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("output")
    parser.add_argument("--variant", default="international")
    parser.add_argument("--positions", type=int, default=400)
    parser.add_argument("--nodes", type=int, default=1_000_000, help="for each position")
    args = parser.parse_args()
    scores = analysed(args.variant, args.positions, args.nodes)
    back_up(scores, Board(variant=args.variant), set())
    book._save(args.output, args.variant, scores, args.nodes)


if __name__ == "__main__":
    main()
