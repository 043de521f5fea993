"""Time the open-card solver on all eight leads of full deals, beside colver if that is installed.

    python bench/klaverjas_solver.py --deals 1000

colver solves belote: the same cards and order, without roem. Both get the same hands, trumps and
leader, and take turns deal by deal so that a change in load hits both.
"""

import argparse
import importlib.util
import random
import statistics
import time

import klaverjas

COLVER_SUITS, COLVER_RANKS = "SHDC", "789JQKTA"
SET_SIZE = 100


def colver_solver(deal):
    import colver

    hands = [
        [8 * COLVER_SUITS.index(suit) + COLVER_RANKS.index(rank) for rank, suit in hand]
        for hand in deal.hands.values()
    ]
    table = colver.Env.deal_with_hands((klaverjas.SEATS.index(deal.leader) - 1) % 4, hands)
    team = klaverjas.SEATS.index(deal.declarer) % 2
    table.set_contract(COLVER_SUITS.index(deal.trump), 80, team, 0)
    table.set_phase_playing()
    return table.solve_scores


def milliseconds(function, *arguments):
    started = time.process_time()
    function(*arguments)
    return 1000 * (time.process_time() - started)


def ratio(both):
    return sum(theirs for theirs, _ in both) / sum(ours for _, ours in both)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    times = {"damcore": [], "colver": []}
    for _ in range(args.deals):
        pack = rng.sample(klaverjas.PACK, 32)
        hands = {seat: pack[index::4] for index, seat in enumerate(klaverjas.SEATS)}
        deal = klaverjas.Deal(hands, rng.choice("CDHS"), *rng.choices(klaverjas.SEATS, k=2))
        times["damcore"].append(milliseconds(klaverjas.solve, deal, "difference"))
        if importlib.util.find_spec("colver"):
            times["colver"].append(milliseconds(colver_solver(deal)))
    for name, taken in times.items():
        if taken:
            mean, median = statistics.mean(taken), statistics.median(taken)
            print(f"{name}: mean {mean:.1f} ms, median {median:.1f} ms, most {max(taken):.0f} ms")
    if times["colver"]:
        both = list(zip(times["colver"], times["damcore"], strict=True))
        # A few hard deals dominate the mean, so tell what other sets of deals would give.
        sets = sorted(ratio(rng.choices(both, k=SET_SIZE)) for _ in range(1000))
        print(
            f"ratio: {ratio(both):.1f}; in 99% of sets of {SET_SIZE} deals at least {sets[10]:.1f}"
        )


if __name__ == "__main__":
    main()
