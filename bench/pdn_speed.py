"""Games a second and peak memory of `damcore pdn`, on a file repeated to a given size.

python bench/pdn_speed.py tournament.pdn 10000 100000
"""

import argparse
import math
import os
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from damcore.pdn import read_games

DAMCORE = Path(sysconfig.get_path("scripts")) / "damcore"


def measure(*arguments: object) -> tuple[float, float]:
    """Processor seconds and peak MiB of one run, start-up included."""
    process = subprocess.Popen([DAMCORE, "pdn", *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit("damcore pdn failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample", type=Path)
    parser.add_argument("games", type=int, nargs="+")
    options = parser.parse_args()
    plies = [len(game.moves) for game in read_games(options.sample)]
    print(f"{sum(plies) / len(plies):.0f} plies a game")
    for wanted in options.games:
        copies = math.ceil(wanted / len(plies))
        games = copies * len(plies)
        with tempfile.TemporaryDirectory() as folder:
            path, text = Path(folder, "games.pdn"), options.sample.read_bytes() + b"\n\n"
            with path.open("wb") as file:
                file.writelines(text for _ in range(copies))
            for name, flags in (("--json", ["--json"]), ("-o", ["-o", Path(folder, "out.pdn")])):
                seconds, memory = measure(path, *flags)
                print(
                    f"{games:8,} games {name:7} {games / seconds:7,.0f} a second {memory:5.1f} MiB"
                )


if __name__ == "__main__":
    main()
