"""How many combinations the engine finds, and whether the side about to be hit sees them coming.

    python bench/find_shots.py --seed 2 --count 300 --json > shots.jsonl
    python bench/shots.py shots.jsonl

Each line of the file has a `fen` and its `key`. The second check takes back each quiet move of the
victim that may have led there, and counts how often the engine plays something else.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from find_shots import board_with

from damcore import Board, Engine, Move


def earlier_positions(board: Board) -> Iterator[tuple[Board, Move]]:
    """With the quiet move of a man that leads from each to `board`."""
    victim, pieces = board.turn.opponent, board.piece_map()
    for square, piece in pieces.items():
        for origin in range(max(1, square - 6), min(50, square + 6) + 1):
            if piece.color is not victim or origin in pieces:
                continue
            moved = {origin if at == square else at: each for at, each in pieces.items()}
            try:
                earlier = board_with(moved, victim, board.variant)
            except ValueError:
                continue
            if not earlier.must_capture and earlier.is_legal(f"{origin}-{square}"):
                yield earlier, earlier.parse_move(f"{origin}-{square}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--nodes", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--variant", default="international")
    parser.add_argument("--only-finding", action="store_true", help="skip the second check")
    arguments = parser.parse_args()
    shots = [json.loads(line) for path in arguments.files for line in path.read_text().splitlines()]
    engine = Engine(hash_mb=2, table_pieces=0)

    def search(board: Board, nodes: int, moves: list[Move] | None = None) -> tuple[Move, float]:
        engine.clear()
        found = engine.analyse(board, nodes=nodes, root_moves=moves)
        return found.pv[0], found.score

    keys = [(Board(shot["fen"], arguments.variant), shot["key"]) for shot in shots]
    for nodes in arguments.nodes:
        missed = [board.fen() for board, key in keys if str(search(board, nodes)[0]) != key]
        print(f"{nodes:,} nodes: found {len(shots) - len(missed)} of {len(shots)}", *missed[:3])
    if arguments.only_finding:
        return
    traps = []
    for shot, _ in keys:
        for board, move in earlier_positions(shot):
            others = [other for other in board.legal_moves if other != move]
            # Only where there is a better move: one that keeps the game level.
            if others and search(board, 30_000, others)[1] > -0.5:
                traps.append((board, move))
    for nodes in arguments.nodes:
        fallen = [board.fen() for board, move in traps if search(board, nodes)[0] == move]
        print(f"{nodes:,} nodes: avoided {len(traps) - len(fallen)} of {len(traps)}", *fallen[:3])


if __name__ == "__main__":
    main()
