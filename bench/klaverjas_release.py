"""Play the full player against that of another release, which may get more time.

    python bench/klaverjas_release.py OTHER/bin/python --pairs 1000 --time 0.1 --other-time 0.4

Half of the pairs are under each rule set. Both think on one thread, and see only their own view.
"""

import argparse
import json
import subprocess

import klaverjas

OTHER_PLAYER = """
import json, sys, klaverjas
for line in sys.stdin:
    view = klaverjas.View(**json.loads(line))
    print(klaverjas.choose(view, "full", time=float(sys.argv[1]), threads=1), flush=True)
"""


def report(name, leads):
    result = klaverjas.ContestResult(tuple(leads))
    lead = f"{result.lead:+.1f} ± {result.standard_error or 0:.1f}"
    print(f"{name}: {lead} points a deal over {result.pairs} pairs", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("python", help="of an environment that has the other release")
    parser.add_argument("--pairs", type=int, default=1000)
    parser.add_argument("--time", type=float, default=0.1)
    parser.add_argument("--other-time", type=float, default=0.4)
    parser.add_argument("--seed", type=int, default=1)
    args, leads = parser.parse_args(), []
    command = [args.python, "-I", "-c", OTHER_PLAYER, str(args.other_time)]
    pairs, limits = args.pairs // len(klaverjas.RULES), {"time": args.time, "threads": 1}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:

        def other(view):
            print(json.dumps(view._arguments()), file=peer.stdin, flush=True)
            return peer.stdout.readline().strip()

        for seed, rules in enumerate(klaverjas.RULES, start=args.seed):
            found = klaverjas.contest(
                "full", other, pairs, rules=rules, jobs=1, seed=seed, **limits
            )
            report(rules, found.leads)
            leads += found.leads
    report("together", leads)


if __name__ == "__main__":
    main()
