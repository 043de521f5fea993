"""Play one of the matches that docs/measurements.md reports. Use an idle machine.

    python bench/strength.py earlier "PATH/damcore hub"
    python bench/strength.py scan-odds "PATH/scan hub"
    python bench/strength.py threads

A peer is a command that speaks Hub, and runs in the folder of its program. Ctrl-C gives the
standing so far. A forfeit voids the match, since it says nothing about strength.
"""

import argparse
import shlex
import shutil
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from damcore.lab.match import Match
from damcore_cli.output import progress_bar

DAMCORE = shlex.join([str(Path(sysconfig.get_path("scripts")) / "damcore"), "hub"])
# 64 MiB. A match itself turns off the book and the endgame tables.
HASH = {"tt-size": 22}


class Terms(NamedTuple):
    seconds: float  # a move, for damcore
    odds: float  # the other side has so many times as long
    games: int
    threads: int = 1  # of damcore
    openings: str = "sharp"


MATCHES = {
    "earlier": Terms(0.05, 2, 400),
    "earlier-slow": Terms(0.5, 2, 100, openings="mild"),
    "scan": Terms(0.05, 1, 200),
    "scan-odds": Terms(0.005, 24, 200),
    "threads": Terms(0.02, 1.8, 400, threads=2),
}


def hub_engine(command: str, name: str, seconds: float) -> dict[str, object]:
    """Both sides run behind a pipe, so that neither is spared its cost."""
    program, *arguments = shlex.split(command)
    path = Path(shutil.which(program) or program).absolute()
    engine = "hub:" + shlex.join([str(path), *arguments])
    return {"engine": engine, "dir": path.parent, "name": name, "time": seconds, **HASH}


def play(terms: Terms, peer: str, seed: int, jobs: int) -> None:
    match = Match(
        hub_engine(DAMCORE, "damcore", terms.seconds) | {"threads": terms.threads},
        hub_engine(peer, "peer", terms.seconds * terms.odds),
        games=terms.games,
        openings=terms.openings,
        seed=seed,
    )
    used = dict.fromkeys(match.names, 0.0)
    with suppress(KeyboardInterrupt), progress_bar("Games", match.games) as advance:
        for game in match.play(jobs):
            if game.forfeited:
                sys.exit(f"void: {game.detail}. Does the peer's command end in `hub`?")
            for name, spent in zip((game.white, game.black), game.seconds, strict=True):
                used[name] += spent
            advance(note=str(match.standing))
    print(match.standing)
    print("seconds used:", ", ".join(f"{name} {spent:.0f}" for name, spent in used.items()))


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

    given = {"seconds": args.time, "odds": args.odds, "games": args.games}
    terms = terms._replace(**{name: value for name, value in given.items() if value is not None})
    try:
        play(terms, args.peer or DAMCORE, args.seed, args.jobs)
    except (ValueError, OSError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
