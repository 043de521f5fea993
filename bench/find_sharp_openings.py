"""Write a set of `damcore match --openings` to standard output.

\b
python bench/find_sharp_openings.py sharp > src/damcore/data/international.sharp
python bench/find_sharp_openings.py mild > src/damcore/data/international.mild
"""

import itertools

import click

from damcore.lab._openings import find_sharp_openings

# How many, and the nodes that judge each.
SETS = {"sharp": (1500, 16_000), "mild": (500, 100_000)}


@click.command(help=__doc__)
@click.argument("kind", type=click.Choice(list(SETS)))
@click.option("--seed", default=1, show_default=True)
def main(kind: str, seed: int) -> None:
    count, nodes = SETS[kind]
    openings = find_sharp_openings("international", "fmjd", seed, kind=kind, nodes=nodes)
    for board in itertools.islice(openings, count):
        print(board.fen())


if __name__ == "__main__":
    main()
