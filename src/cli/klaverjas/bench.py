"""`klaverjas bench`"""

from dataclasses import asdict

import click

from klaverjas import benchmark

from ..options import json_option
from ..output import print_json, progress_bar


@click.command("bench")
@click.option(
    "--deals",
    type=click.IntRange(1),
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
    with progress_bar("Deals", deals) as advance:
        result = benchmark(deals, advance)
    if as_json:
        print_json(asdict(result))
        return
    click.echo(f"signature  {result.nodes} nodes")
    click.echo(f"solver     {1000 * result.seconds / deals:.1f} ms for all eight leads of a deal")
    click.echo(f"player     {result.worlds_per_second:.0f} worlds/s at the opening lead")
