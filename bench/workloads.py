"""What the draughts benchmarks measure, shared by the pytest ones and the peer comparison."""

import csv
from pathlib import Path
from typing import Any, NamedTuple

PERFT_FILE = Path(__file__).parent.parent / "tests" / "data" / "perft.tsv"
# Deep enough for about a second each.
PERFT_DEPTHS = {"start": 10, "random178": 8, "woldouby": 15}
WALK_DEPTH = 6


class PerftCase(NamedTuple):
    name: str
    variant: str
    fen: str
    leaves: list[int]  # from depth 1


def perft_cases() -> list[PerftCase]:
    with PERFT_FILE.open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    return [PerftCase(*row[:3], list(map(int, row[3].split()))) for row in rows]


def walk(board: Any, depth: int) -> int:
    """Visit a tree with `legal_moves`, `push` and `pop`; returns the number of leaves."""
    if depth == 0:
        return 1
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += walk(board, depth - 1)
        board.pop()
    return leaves
