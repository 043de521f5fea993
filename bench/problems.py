"""Count the composed problems whose key move is found in time.

    python bench/problems.py problems/*.pdn --scan PATH/scan

A problem is a PDN game whose first move is the key. Those with only one legal move are left out.
"""

import argparse
from collections.abc import Callable

from compare_peers import HASH_MB, Scan2

import damcore
from damcore import pdn


def read_problems(paths: list[str]) -> list[tuple[damcore.Board, damcore.Move]]:
    problems = []
    for path in paths:
        for game in pdn.read_games(path):
            if not game.error and game.moves and len(game.start().legal_moves) > 1:
                problems.append((game.start(), game.moves[0]))
    return problems


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+")
    parser.add_argument("--scan", metavar="PATH", help="Scan 2.0, beside its data folder")
    parser.add_argument("--time", type=float, default=0.2)
    args = parser.parse_args()
    engine = damcore.Engine(hash_mb=HASH_MB, table_pieces=0)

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
