"""Measure whether the faults of a default review repeat and stand, and what a review costs.

    python bench/klaverjas_verdicts.py --deals 200

The café player bids and plays the deals, under both rule sets in turn and with signals. Each is
reviewed as by default, and again with another seed. A fault is upheld if it is one too on
`--times` as many new worlds as its verdict took, against the card or call that was called better.
"""

import argparse
import time
from collections import Counter

import klaverjas
from klaverjas._klaverjas.players import estimates
from klaverjas._pack import PACK
from klaverjas._thinking.determinize import survey
from klaverjas.limits import Budget


def played_deal(seed):
    rules = klaverjas.RULES[seed % 2]
    match = klaverjas.Match(length=1, bidding="turned", rules=rules, signals="standard", seed=seed)
    while match.turn:
        match.play(klaverjas.choose(match.view(match.turn), "rules"))
    return match.deal


def reviewed(deal, **limits):
    return [*klaverjas.review_calls(deal, **limits), *klaverjas.review(deal, **limits)]


def is_upheld(fault, times, threads):
    advice, view = fault.advice, fault.advice._view
    if isinstance(fault, klaverjas.CallJudgement):
        worlds, names = estimates.call_worlds(view, estimates.COACH), view.legal_calls()
        better, played = names.index(advice.choice), names.index(fault.call)
    else:
        worlds = estimates.card_worlds(view, estimates.COACH)
        names = [PACK[number] for number in worlds.cards]
        better, played = names.index(advice.card), names.index(fault.card)
    budget, scale = (
        Budget(samples=times * advice.samples, threads=threads, seed=2),
        estimates.scale_of(view),
    )
    last = survey(worlds, budget, scale, [better, played])[0][-1]
    return last.option == played and scale.verdict(last, is_best=False) in klaverjas.FAULTS


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--check", type=int, help="uphold the faults of only so many of the deals")
    parser.add_argument("--times", type=int, default=20)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--seed", type=int, default=1)
    args, count = parser.parse_args(), Counter()
    for number in range(args.deals):
        deal, started = played_deal(args.seed * 10**6 + number), time.process_time()
        first = reviewed(deal, threads=args.threads)
        count["seconds"] += time.process_time() - started
        for one, other in zip(first, reviewed(deal, threads=args.threads, seed=1), strict=True):
            is_fault, is_again = (each.verdict in klaverjas.FAULTS for each in (one, other))
            count.update(faults=is_fault, gone=is_fault > is_again, new=is_again > is_fault)
            count["regraded"] += is_fault and is_again and one.verdict != other.verdict
            if is_fault and (args.check is None or number < args.check):
                count.update(checked=1, upheld=is_upheld(one, args.times, args.threads))
    print(f"{args.deals} deals, {count['seconds'] / args.deals:.2f} s of CPU time a review")
    changes = "{gone} go, {new} come, and {regraded} change grade".format_map(count)
    print(f"{count['faults']} faults; with another seed {changes}")
    print(f"upheld with {args.times} times the worlds: {count['upheld']} of {count['checked']}")


if __name__ == "__main__":
    main()
