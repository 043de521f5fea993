"""Check the coach's chance of nat against what happens, for makers and for defenders.

    python bench/klaverjas_calibration.py --deals 3000

Every seat is advised at each of its turns, and plays the advised card or that of `--level`.
"""

import argparse

from calibration import print_tenths

import klaverjas


def play(seed, args):
    """For each turn: whether it is a maker's, the chance given, and whether they went nat."""
    rules = klaverjas.RULES[seed % 2]
    match = klaverjas.Match(
        length=1, bidding="turned", rules=rules, signals=args.signals, seed=seed
    )
    while not match.deal:
        match.play(klaverjas.choose(match.view(match.turn), "rules"))
    deal, turns = match.deal, []
    while deal.turn:
        view, turn_seed = deal.view(deal.turn), 32 * seed + len(deal.played)
        card = klaverjas.choose(view, args.level or "rules", seed=turn_seed)
        if len(view.legal_cards()) > 1:
            advice = klaverjas.advise(view, samples=args.samples, threads=1, seed=turn_seed)
            card = card if args.level else advice.card
            is_maker = (deal.turn in "NS") == (deal.declarer in "NS")
            turns.append((is_maker, advice.cards[card].nat_chance))
        deal.play(card)
    return [(is_maker, chance, deal.result().nat) for is_maker, chance in turns]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=3000)
    parser.add_argument("--samples", type=int, default=500)
    parser.add_argument("--level", choices=klaverjas.LEVELS[:-1])
    parser.add_argument("--signals", choices=klaverjas.SIGNALS, default="none")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    deals = [play(args.seed * 10**6 + number, args) for number in range(args.deals)]
    for title, makers in (("Advising the makers", True), ("Advising the defenders", False)):
        games = [[turn[1:] for turn in deal if turn[0] == makers] for deal in deals]
        print(f"  largest gap: {print_tenths(title, games):.1f} points")


if __name__ == "__main__":
    main()
