"""Write the set of `damcore match --openings sharp` to standard output.

python bench/find_sharp_openings.py > src/damcore/data/international.sharp
"""

import itertools

import click

from damcore.lab._openings import find_sharp_openings


@click.command(help=__doc__)
@click.option("--count", default=1500, show_default=True)
@click.option("--nodes", default=16_000, show_default=True, help="To judge each position.")
@click.option("--seed", default=1, show_default=True)
def main(count: int, nodes: int, seed: int) -> None:
    openings = find_sharp_openings("international", "fmjd", seed, nodes=nodes)
    for board in itertools.islice(openings, count):
        print(board.fen())


if __name__ == "__main__":
    main()
