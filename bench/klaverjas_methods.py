"""Measure what one part of the full player is worth, at an equal number of worlds.

    python bench/klaverjas_methods.py weighted uniform --pairs 1000

A method is `uniform` (policy playouts), `weighted` (the same, in weighted worlds) or `solved-N`
(weighted, and also solved from where N tricks are left). A level such as `random` works too.
"""

import argparse
from functools import partial

from klaverjas import LEVELS, choose
from klaverjas._klaverjas.players.contest import one_deal
from klaverjas._klaverjas.players.estimates import Method, estimate_cards
from klaverjas._thinking.contest import Contestant, mirrored
from klaverjas.limits import Budget

METHODS = {
    "uniform": Method(weighted=False, exact_tricks=0),
    "weighted": Method(exact_tricks=0),
    **{f"solved-{tricks}": Method(exact_tricks=tricks) for tricks in range(1, 9)},
}


def card_by(method, view, _level, **limits):
    if len(view.legal_cards()) == 1:
        return choose(view, "rules")
    return next(iter(estimate_cards(view, Budget(**limits), method)[0]))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("players", nargs=2, choices=[*METHODS, *LEVELS])
    parser.add_argument("--pairs", type=int, default=1000)
    parser.add_argument("--samples", type=int, default=64)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    players = [
        Contestant("full", partial(card_by, METHODS[name]))
        if name in METHODS
        else Contestant(name, choose)
        for name in args.players
    ]
    limits = {"samples": args.samples, "threads": 1, "seed": args.seed}
    new_match = partial(one_deal, {"bidding": "turned"}, ["none"] * 2, False)
    result = mirrored(players, new_match, args.pairs, limits)
    lead, error = result.lead, result.standard_error
    print(f"{' against '.join(args.players)}: {lead:+.1f} ± {error or 0:.1f} points a deal")


if __name__ == "__main__":
    main()
