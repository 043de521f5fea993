"""Check the coach's chance of nat against what happens, for makers and for defenders.

    python bench/klaverjas_calibration.py --deals 3000

Every seat is advised at each of its turns, and plays the advised card or that of `--level`.
"""

import argparse
import itertools

from calibration import print_tenths

import klaverjas


def play_advised(match, next_limits, level=None):
    """Plays a match of one deal. For each choice of a card: whether it is a maker's, the chance
    given, and whether the makers went nat."""
    while not match.deal:
        match.play(klaverjas.choose(match.view(match.turn), "rules"))
    deal, turns = match.deal, []
    while match.turn:
        view, limits = match.view(match.turn), next_limits()
        card = klaverjas.choose(view, level or "rules", **limits)
        if len(view.legal_cards()) > 1:
            advice = klaverjas.advise(view, **limits)
            card = card if level else advice.card
            is_maker = (view.seat in "NS") == (view.declarer in "NS")
            turns.append((is_maker, advice.cards[card].nat_chance))
        match.play(card)
    return [(is_maker, chance, deal.result().nat) for is_maker, chance in turns]


def print_calibration(deals):
    for title, makers in (("Advising the makers", True), ("Advising the defenders", False)):
        games = [[turn[1:] for turn in deal if turn[0] == makers] for deal in deals]
        print(f"  largest gap: {print_tenths(title, games):.1f} points")


def play(seed, args):
    rules, seeds = klaverjas.RULES[seed % 2], itertools.count(32 * seed)
    match = klaverjas.Match(
        length=1, bidding="turned", rules=rules, signals=args.signals, seed=seed
    )
    limits = {"samples": args.samples, "threads": 1}
    return play_advised(match, lambda: limits | {"seed": next(seeds)}, args.level)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=3000)
    parser.add_argument("--samples", type=int, default=500)
    parser.add_argument("--level", choices=klaverjas.LEVELS[:-1])
    parser.add_argument("--signals", choices=klaverjas.SIGNALS, default="none")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print_calibration([play(args.seed * 10**6 + number, args) for number in range(args.deals)])


if __name__ == "__main__":
    main()
