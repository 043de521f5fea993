"""How soon the engine sees the win in positions from bench/find_combinations.py.

    python bench/combinations.py wins.jsonl

A win counts as seen when the search plays a winning move and scores it at least a man up. One that
100,000 nodes miss is also given a hundred times the nodes that a search of its key alone needs.
"""

import argparse
import json
from pathlib import Path

from find_combinations import is_won

from damcore import Analysis, Board, Engine

LIMITS, SLACK, SEEN = (10_000, 100_000, 1_000_000), 100, 1.0


def is_seen(engine: Engine, board: Board, keys: list[str], nodes: int) -> bool:
    engine.clear()
    found = engine.analyse(board, nodes=nodes)
    return is_won(found) or (str(found.best_move) in keys and found.score >= SEEN)


def nodes_for_key(engine: Engine, board: Board, key: str) -> int:
    def stop_if_won(found: Analysis) -> None:
        if is_won(found):
            engine.stop()

    engine.clear()
    return engine.analyse(board, nodes=LIMITS[-1], root_moves=[key], on_depth=stop_if_won).nodes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    lines = [line for path in parser.parse_args().files for line in path.read_text().splitlines()]
    wins = [(Board(win["fen"]), win["keys"]) for win in map(json.loads, lines)]
    engine = Engine(hash_mb=8)

    def report(name: str, missed: list[tuple[Board, list[str]]]) -> None:
        print(f"{name}: seen {len(wins) - len(missed)} of {len(wins)}")
        print(*(f"  {board.fen()}\n" for board, _ in missed[:3]), sep="", end="", flush=True)

    missed = {}
    for nodes in LIMITS:
        missed[nodes] = [win for win in wins if not is_seen(engine, *win, nodes)]
        report(f"{nodes:,} nodes", missed[nodes])
    slow = []
    for board, keys in missed[LIMITS[1]]:
        nodes = SLACK * min(nodes_for_key(engine, board, key) for key in keys)
        if not is_seen(engine, board, keys, nodes):
            slow.append((board, keys))
    report(f"{SLACK} times the nodes of the key alone, or {LIMITS[1]:,}", slow)


if __name__ == "__main__":
    main()
