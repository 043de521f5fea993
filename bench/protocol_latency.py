"""How soon a searching Hub engine answers `ping` and `stop`.

python bench/protocol_latency.py "damcore hub" --rounds 200
"""

import argparse
import random
import shlex
import statistics
import subprocess
import time

START = "W" + "b" * 20 + "e" * 10 + "w" * 20


def milliseconds_until(engine: "subprocess.Popen[str]", command: str, reply: str) -> float:
    began = time.perf_counter()
    print(command, file=engine.stdin, flush=True)
    next(line for line in engine.stdout if line.startswith(reply))
    return 1000 * (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("--rounds", type=int, default=200)
    arguments = parser.parse_args()
    chance, times = random.Random(1), {"ping": [], "stop": []}
    with subprocess.Popen(
        shlex.split(arguments.command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:
        milliseconds_until(engine, "hub", "wait")
        milliseconds_until(engine, "init", "ready")
        for _ in range(arguments.rounds):
            print(f"pos pos={START}\nlevel infinite\ngo analyze", file=engine.stdin, flush=True)
            for command, reply in (("ping", "pong"), ("stop", "done")):
                time.sleep(chance.uniform(0, 0.05))
                times[command].append(milliseconds_until(engine, command, reply))
    for command, taken in times.items():
        print(f"{command}: median {statistics.median(taken):.2f} ms, longest {max(taken):.2f} ms")


if __name__ == "__main__":
    main()
