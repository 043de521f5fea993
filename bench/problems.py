"""Count the composed problems whose key move is found in time.

    python bench/problems.py problems/*.pdn --scan PATH/scan

A problem is a PDN game whose first move is the key. Those with only one legal move are left out.
"""

import argparse
from collections import Counter
from collections.abc import Callable

from compare_peers import HASH_MB, Scan2

import damcore
from damcore import pdn


def read_problems(
    paths: list[str], fewest_moves: int = 2
) -> list[tuple[damcore.Board, damcore.Move]]:
    problems = []
    for path in paths:
        for game in pdn.read_games(path):
            if not game.error and game.moves and len(game.start().legal_moves) >= fewest_moves:
                problems.append((game.start(), game.moves[0]))
    return problems


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+")
    parser.add_argument("--scan", metavar="PATH", help="Scan 2.0, beside its data folder")
    parser.add_argument("--time", type=float, default=0.2)
    parser.add_argument("--prove", action="store_true", help="count the proofs, as `solve` does")
    args = parser.parse_args()
    engine = damcore.Engine(hash_mb=HASH_MB, table_pieces=0)

    if args.prove:
        counts = Counter[str]()
        for board, key in read_problems(args.files, fewest_moves=1):
            engine.clear()
            result = engine.analyse(board, time=args.time, seek_win=True)
            verdict = "win" if result.score > 0 else "loss"
            counts[f"{verdict}, {result.proof}" if result.proof else "unproven"] += 1
            counts["the author's key"] += result.best_move == key
        print(dict(counts))
        return

    def our_move(board: damcore.Board) -> damcore.Move | None:
        engine.clear()
        return engine.analyse(board, time=args.time).best_move

    def scan_move(board: damcore.Board) -> damcore.Move:
        scan = Scan2(args.scan)
        text = scan.search(board, args.time)[-1][1]
        scan.close()
        return board.parse_hub_move(text)

    solvers: dict[str, Callable[[damcore.Board], damcore.Move | None]] = {"damcore": our_move}
    if args.scan:
        solvers["Scan 2.0"] = scan_move
    problems = read_problems(args.files)
    found = [[solve(board) == key for solve in solvers.values()] for board, key in problems]
    for name, column in zip(solvers, zip(*found, strict=True), strict=True):
        print(f"{name}: {sum(column)} of {len(problems)}")


if __name__ == "__main__":
    main()
