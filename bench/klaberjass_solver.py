"""Time a solved world of Klaberjass: the exact value of every legal card.

python bench/klaberjass_solver.py --rounds 1000
"""

import argparse
import statistics
import time

from klaverjas import klaberjass


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=1000)
    args = parser.parse_args()
    first, every = [], []
    for seed in range(args.rounds):
        deal = klaberjass.Match(seed=seed).deal
        while deal.turn:
            started = time.process_time()
            card = klaberjass.solve(deal).card
            every.append(1000 * (time.process_time() - started))
            if not deal.played:
                first.append(every[-1])
            deal.play(card)
    for name, taken in (("all nine opening leads", first), ("any turn", every)):
        print(f"{name}: mean {statistics.mean(taken):.2f} ms, most {max(taken):.1f} ms")


if __name__ == "__main__":
    main()
