"""Measure by how much a decision exceeds its time budget, and the peak memory.

    python bench/klaverjas_limits.py --deals 300 --hardest 10

Takes the deals on which the solver needs the most nodes, under both rule sets, and times every
decision in them: trumps, and each card. The clock includes the explanation.
"""

import argparse
import sys
import time

import klaverjas
from klaverjas._klaverjas.solver import bench_deal, search


def overrun(advise, view, seconds, threads):
    """In milliseconds, on the wall clock and on this process's own."""
    wall, own = time.perf_counter(), time.process_time()
    advise(view, time=seconds, threads=threads).to_dict()
    return [
        1000 * (end - seconds) for end in (time.perf_counter() - wall, time.process_time() - own)
    ]


def decisions(deal):
    yield klaverjas.advise_trumps, klaverjas.BiddingView(deal.leader, deal.hand(deal.leader))
    while deal.turn:
        view = deal.view(deal.turn)
        yield klaverjas.advise, view
        deal.play(klaverjas.choose(view, "rules"))


def peak_mebibytes():
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 2**20
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--hardest", type=int, default=10)
    parser.add_argument("--time", type=float, nargs="+", default=[0.001, 0.02, 0.1])
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    deals = sorted(map(bench_deal, range(args.deals)), key=lambda deal: -search(deal, "score")[1])
    turns = [
        turn
        for deal in deals[: args.hardest]
        for rules in ("rotterdam", "amsterdam")
        for turn in decisions(klaverjas.Deal.from_dict(deal.to_dict() | {"rules": rules}))
    ]
    for seconds in args.time:
        wall, own = zip(*(overrun(*turn, seconds, args.threads) for turn in turns), strict=True)
        cpu = f", {max(own):.1f} ms of CPU time" if args.threads == 1 else ""
        print(f"{seconds} s, {len(turns)} decisions: over by at most {max(wall):.1f} ms{cpu}")
    print(f"peak memory: {peak_mebibytes():.0f} MiB")


if __name__ == "__main__":
    main()
