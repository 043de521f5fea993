"""Measure damcore beside other draughts programs, in one run. Use an idle machine.

    python bench/compare_peers.py --moby-perft PATH/perft --scan PATH/scan

Peers that are not given are left out; dame-rs takes part if it is installed. The contestants take
turns, and each figure is the median of the rounds.
"""

import argparse
import importlib
import importlib.util
import os
import re
import shlex
import statistics
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

from workloads import PERFT_DEPTHS, WALK_DEPTH, PerftCase, perft_cases, walk

import damcore
from damcore.lab.benchmark import standard_positions

DAMCORE = str(Path(sysconfig.get_path("scripts")) / "damcore")
HASH_MB = 64


def our_perft(case: PerftCase, depth: int) -> float:
    began = perf_counter()
    leaves = damcore.perft(damcore.Board(case.fen), depth)
    seconds = perf_counter() - began
    assert leaves == case.leaves[depth - 1]
    return leaves / seconds / 1e6


def moby_perft(command: str, case: PerftCase, depth: int) -> float:
    arguments = [*shlex.split(command), "-b", "-c", str(depth), case.fen]
    output = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    leaves, speed = re.findall(r"(\d+) nodes, .* (\d+) kN/s", output)[-1]
    assert int(leaves) == case.leaves[depth - 1]
    return int(speed) / 1e3


def our_search(seconds: float, **settings: object) -> float:
    engine = damcore.Engine(hash_mb=HASH_MB, table_pieces=0, **settings)
    results = [engine.analyse(each.board, time=seconds) for each in standard_positions()]
    return sum(r.nodes for r in results) / sum(r.seconds for r in results) / 1e6


class Scan2:
    """Scan 2.0 over version 1 of the Hub protocol: one thread, no book, no tables."""

    def __init__(self, command: str) -> None:
        program = Path(command).resolve()
        self.process = subprocess.Popen(
            [program, "hub"],
            cwd=program.parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.exchange(["hub"], "wait")
        settings = ["book false", "threads 1", "tt-size 22", "bb-size 0"]
        self.exchange([*(f"set {setting}" for setting in settings), "init"], "ready")

    def exchange(self, lines: list[str], last_word: str) -> list[list[str]]:
        print(*lines, sep="\n", file=self.process.stdin, flush=True)
        replies = []
        for line in self.process.stdout:
            replies.append(line.split())
            if line.startswith(last_word):
                return replies
        raise RuntimeError("Scan exited")

    def search(self, board: damcore.Board, seconds: float) -> list[list[str]]:
        """The words of each `info` line, then those of the `move` line."""
        pieces = board.piece_map()
        squares = "".join(pieces[s].symbol() if s in pieces else "e" for s in range(1, 51))
        position = f"pos {'wb'[board.turn]}{squares}"
        return self.exchange([position, f"time {round(seconds * 1000)}", "go"], "move")

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()


def scan_search(command: str, seconds: float) -> float:
    scan = Scan2(command)
    nodes = spent = 0.0
    for fen in (each.board.fen() for each in standard_positions()):
        last_info = scan.search(damcore.Board(fen), seconds)[-2]
        nodes += int(last_info[4])
        spent += float(last_info[5])
    scan.close()
    return nodes / spent / 1e6


def tree_walk(library: str) -> float:
    board = importlib.import_module(library).Board()
    began = perf_counter()
    leaves = walk(board, WALK_DEPTH)
    return leaves / (perf_counter() - began) / 1e6


def whole_process(*arguments: str) -> tuple[float, float]:
    """Seconds and peak MiB of one `damcore` command."""
    began = perf_counter()
    process = subprocess.Popen([DAMCORE, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def compare(title: str, rounds: int, contestants: dict[str, Callable[[], float]]) -> None:
    """Print each median, and its ratio to that of the last contestant."""
    figures = [[measure() for measure in contestants.values()] for _ in range(rounds)]
    medians = [statistics.median(column) for column in zip(*figures, strict=True)]
    cells = [
        f"{name} {median:.2f} ({median / medians[-1]:.2f}x)"
        for name, median in zip(contestants, medians, strict=True)
    ]
    print(f"{title:30}", " | ".join(cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--moby-perft", metavar="COMMAND", help="Moby Dam's perft program")
    parser.add_argument("--scan", metavar="PATH", help="Scan 2.0, beside its data folder")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--time", type=float, default=0.2, help="seconds for each position")
    args = parser.parse_args()

    for case in perft_cases():
        if case.variant == "international" and (depth := PERFT_DEPTHS.get(case.name)):
            perfts = {"damcore": partial(our_perft, case, depth)}
            if args.moby_perft:
                perfts["Moby Dam"] = partial(moby_perft, args.moby_perft, case, depth)
            compare(f"perft {case.name}, M leaves/s", args.rounds, perfts)

    searches = {
        "damcore": partial(our_search, args.time),
        "simple evaluation": partial(our_search, args.time, weights="simple"),
    }
    if args.scan:
        searches["Scan 2.0"] = partial(scan_search, args.scan, args.time)
    compare("search, M nodes/s", args.rounds, searches)
    threads = {f"{n} thread(s)": partial(our_search, args.time, threads=n) for n in (2, 1)}
    compare("threads, M nodes/s", args.rounds, threads)

    libraries = [name for name in ("damcore", "dame") if importlib.util.find_spec(name)]
    compare("tree walk, M leaves/s", args.rounds, {n: partial(tree_walk, n) for n in libraries})

    start_up = statistics.median(whole_process("analyse", "--depth", "1")[0] for _ in range(5))
    print(f"{'analyse --depth 1':30} {start_up:.3f} s")
    peak = whole_process("analyse", "--time", "5", "--hash", str(HASH_MB))[1]
    print(f"{'peak memory beyond the hash':30} {peak - HASH_MB:.0f} MiB")


if __name__ == "__main__":
    main()
