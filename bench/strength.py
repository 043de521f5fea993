"""Play one of the matches that docs/measurements.md reports. Use an idle machine.

    python bench/strength.py earlier "PATH/damcore hub"
    python bench/strength.py scan-odds-8 "PATH/scan hub"
    python bench/strength.py threads

A peer is a command that speaks Hub, and runs in the folder of its program.
"""

import argparse
import shlex
import shutil
import sysconfig
from pathlib import Path
from typing import NamedTuple

from damcore.lab.match import Match

DAMCORE = shlex.join([str(Path(sysconfig.get_path("scripts")) / "damcore"), "hub"])
# 64 MiB. A match itself turns off the book and the endgame tables.
HASH = {"tt-size": 22}


class Terms(NamedTuple):
    seconds: float  # a move, for damcore
    odds: float  # the other side has so many times as long
    games: int
    threads: int = 1  # of damcore


MATCHES = {
    "earlier": Terms(0.02, 3, 400),
    "earlier-slow": Terms(0.2, 3, 100),
    "scan": Terms(0.05, 1, 200),
    "scan-odds-8": Terms(0.01, 8, 200),
    "scan-odds-16": Terms(0.005, 16, 200),
    "threads": Terms(0.01, 1.6, 400, threads=2),
}


def hub_engine(command: str, name: str, seconds: float) -> dict[str, object]:
    """Both sides run behind a pipe, so that neither is spared its cost."""
    program, *arguments = shlex.split(command)
    path = Path(shutil.which(program) or program).absolute()
    engine = "hub:" + shlex.join([str(path), *arguments])
    return {"engine": engine, "dir": path.parent, "name": name, "time": seconds, **HASH}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("match", choices=MATCHES)
    parser.add_argument("peer", nargs="?", help="its command; not for `threads`")
    parser.add_argument("--games", type=int)
    parser.add_argument("--time", type=float, help="damcore's seconds a move")
    parser.add_argument("--odds", type=float, help="the peer has so many times as long")
    parser.add_argument("--seed", type=int, default=1, help="picks the openings")
    parser.add_argument("--jobs", type=int, default=1, help="games at once")
    args = parser.parse_args()
    terms = MATCHES[args.match]
    if (args.peer is None) != (terms.threads > 1):
        parser.error("every match but `threads` takes the command of a peer")

    seconds = args.time or terms.seconds
    match = Match(
        hub_engine(DAMCORE, "damcore", seconds) | {"threads": terms.threads},
        hub_engine(args.peer or DAMCORE, "peer", seconds * (args.odds or terms.odds)),
        games=args.games or terms.games,
        openings="sharp",
        seed=args.seed,
    )
    used = dict.fromkeys(match.names, 0.0)
    for game in match.play(args.jobs):
        for name, spent in zip((game.white, game.black), game.seconds, strict=True):
            used[name] += spent
    print(f"{args.match}: {match.standing}; forfeits {match.standing.forfeits}")
    print("seconds used:", ", ".join(f"{name} {spent:.0f}" for name, spent in used.items()))


if __name__ == "__main__":
    main()
