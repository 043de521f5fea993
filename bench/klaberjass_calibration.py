"""Check the coach's chance to win a round of Klaberjass against what happens.

    python bench/klaberjass_calibration.py rules --rounds 1000

South follows the advice, against the given level. The last table tells how far the rounds ended
from their solved margins, which is what PLAY_ERRORS in klaberjass/_estimates.py describes.
"""

import argparse
import statistics
from collections import defaultdict

from calibration import print_tenths

from klaverjas import LEVELS, klaberjass


def play(seed, level, samples):
    """South's final lead, and at each choice: tricks to come, the chance, the solved margin."""
    deal, turns = klaberjass.Match(seed=seed, leader="NS"[seed % 2]).deal, []
    while deal.turn:
        view = deal.view(deal.turn)
        limits = {"samples": samples, "threads": 1, "seed": 18 * seed + len(deal.played)}
        if deal.turn == "N" or len(view.legal_cards()) == 1:
            deal.play(klaberjass.choose(view, level, **limits))
            continue
        advice = klaberjass.advise(view, opponent=level, **limits)
        deal.play(advice.card)
        chance = advice.cards[advice.card].win_chance
        turns.append((len(view.hand) - 1, chance, klaberjass.solve(deal, "S").value))
    return deal.score()["S"] - deal.score()["N"], turns


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("level", choices=LEVELS)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--samples", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rounds = [play(args.seed * 10**6 + n, args.level, args.samples) for n in range(args.rounds)]
    games = [[(chance, lead > 0) for _, chance, _ in turns] for lead, turns in rounds]
    print_tenths(f"Against {args.level}", games)
    hopeless = [won for game in games for chance, won in game if chance == 0]
    print(f"A chance of 0 was given {len(hopeless)} times, and won {sum(hopeless)} times")
    errors = defaultdict(list)
    for lead, turns in rounds:
        for tricks, _, solved in turns:
            errors[tricks].append(lead - solved)
    print("tricks to come, and the mean and deviation of the result minus the solved margin")
    for tricks, found in sorted(errors.items()):
        print(f"  {tricks} {statistics.fmean(found):+6.1f} {statistics.pstdev(found):5.1f}")


if __name__ == "__main__":
    main()
