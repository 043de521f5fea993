"""`klaverjas bench`"""

from time import perf_counter

import click

from klaverjas import advise
from klaverjas._benchmark import bench_deal
from klaverjas._solver import search

from ..options import json_option
from ..output import print_json, progress_bar

WORLDS_A_DEAL = 64


@click.command("bench")
@click.option(
    "--deals",
    type=click.IntRange(1, 10**6),
    default=50,
    show_default=True,
    metavar="N",
    help="How many of the fixed deals to take.",
)
@json_option
def command(deals: int, as_json: bool) -> None:
    """Time the solver and the full player on the opening leads of fixed deals, on one thread.

    The number of nodes (tricks searched) is a signature: the same on every run and machine.

    \b
    Example:
      klaverjas bench --deals 200
    """
    nodes, solving, sampling = 0, 0.0, 0.0
    with progress_bar("Deals", deals) as advance:
        for deal in map(bench_deal, range(deals)):
            started = perf_counter()
            nodes += search(deal, "difference")[1]
            solved = perf_counter()
            advise(deal.view(deal.leader), samples=WORLDS_A_DEAL, threads=1, seed=1)
            solving += solved - started
            sampling += perf_counter() - solved
            advance()
    rate = deals * WORLDS_A_DEAL / sampling
    if as_json:
        print_json({"deals": deals, "nodes": nodes, "seconds": solving, "worlds_per_second": rate})
        return
    click.echo(f"signature  {nodes} nodes")
    click.echo(f"solver     {1000 * solving / deals:.1f} ms for all eight leads of a deal")
    click.echo(f"player     {rate:.0f} worlds/s at the opening lead")
