"""Compare the chance of a win that a shipped network gives with the share that was won.

python bench/chances.py --games 2000
"""

import click
import numpy as np
from calibration import print_tenths

from damcore._weights import shipped_weights
from damcore.lab.parallel import Workers
from damcore.lab.training.plan import CALIBRATION
from damcore.lab.training.shards import UNFINISHED, SelfPlay, as_samples, piece_counts, play

GAMES_PER_JOB = 100


@click.command(help=__doc__)
@click.option("--variant", default="international", show_default=True)
@click.option("--games", default=2000, show_default=True)
@click.option("--jobs", type=int)
def main(variant: str, games: int, jobs: int | None) -> None:
    weights, turns = shipped_weights(variant), []
    work = [
        SelfPlay(seed, variant, weights.name, CALIBRATION[1], GAMES_PER_JOB, seed)
        for seed in range(games // GAMES_PER_JOB)
    ]
    with Workers(jobs, None) as workers:
        samples = as_samples(b"".join(played for _number, played in workers.map(play, work)))
    samples = samples[samples["result"] != UNFINISHED]
    pieces = piece_counts(samples).astype(int)
    for score, count, result in zip(samples["score"], pieces, samples["result"], strict=True):
        turns.append((weights.scale.chances(int(score), count).win, int(result == 1)))
    # A new game begins where the pieces become more.
    starts = [0, *np.flatnonzero(np.diff(pieces) > 0) + 1]
    by_game = [turns[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    print(f"largest gap: {print_tenths('The chance of a win', by_game):.1f} points")


if __name__ == "__main__":
    main()
