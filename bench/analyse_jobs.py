"""Time `damcore analyse --file` with one job and with several, the program's start included.

    python bench/analyse_jobs.py --jobs 2

The positions come from seeded random games. The results of both runs must be the same.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from damcore import Board


def random_positions(count: int) -> list[str]:
    rng, fens = random.Random(1), list[str]()
    while len(fens) < count:
        board, plies = Board(), rng.randrange(6, 40)
        while board.ply < plies and not board.is_game_over():
            board.push(rng.choice(board.legal_moves))
        if len(board.legal_moves) > 1:
            fens.append(board.fen())
    return fens


def timed_run(path: Path, nodes: int, jobs: int) -> tuple[float, list[object]]:
    program = Path(sys.executable).with_name("damcore")
    command = [program, "analyse", "--file", path, "--nodes", nodes, "--jobs", jobs, "--json"]
    began = perf_counter()
    output = subprocess.check_output(list(map(str, command)), text=True)
    seconds = perf_counter() - began
    return seconds, [json.loads(line) | {"seconds": 0} for line in output.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=500_000)
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "positions.txt")
        path.write_text("\n".join(random_positions(args.positions)))
        alone, expected = timed_run(path, args.nodes, 1)
        together, results = timed_run(path, args.nodes, args.jobs)
    if results != expected:
        sys.exit("the results differ")
    print(f"1 job {alone:.1f} s, {args.jobs} jobs {together:.1f} s: {alone / together:.2f} times")


if __name__ == "__main__":
    main()
