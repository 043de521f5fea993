"""How often the SPRT of `damcore match` errs, in simulated matches with a known difference.

python bench/sprt_error_rates.py --matches 2000
"""

import argparse
import random
import statistics

from damcore.lab._statistics import Sprt, score_of

# The test; the share of draws; how much an opening favours one colour, as a score.
CASES = [(Sprt(0, 50), 0.3, 0.0), (Sprt(0, 30), 0.6, 0.1), (Sprt(0, 15), 0.9, 0.02)]


def play_pair(chance: random.Random, elo: float, draws: float, bias: float) -> int:
    """Points out of four."""
    points = 0
    for advantage in (bias, -bias):
        win = score_of(elo) + advantage - draws / 2
        points += chance.choices((0, 1, 2), (1 - draws - win, draws, win))[0]
    return points


def play_match(chance: random.Random, sprt: Sprt, *conditions: float) -> tuple[str, int]:
    pairs = [0] * 5
    while not (verdict := sprt.verdict(pairs)):
        pairs[play_pair(chance, *conditions)] += 1
    return verdict, 2 * sum(pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    count, chance = parser.parse_args().matches, random.Random(1)
    for sprt, draws, bias in CASES:
        for elo, wrong in ((sprt.elo0, "H1"), (sprt.elo1, "H0")):
            results = [play_match(chance, sprt, elo, draws, bias) for _ in range(count)]
            errors = statistics.mean(verdict == wrong for verdict, _ in results)
            games = statistics.mean(games for _, games in results)
            print(
                f"SPRT {sprt.elo0} {sprt.elo1}, {draws:.0%} draws, true Elo {elo}: "
                f"{errors:.1%} false {wrong}, {games:.0f} games on average",
                flush=True,
            )


if __name__ == "__main__":
    main()
