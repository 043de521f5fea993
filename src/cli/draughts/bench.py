"""`damcore bench`"""

import click

from damcore import Board, Engine
from damcore._core import core
from damcore.engine import MAX_DEPTH
from damcore.lab._bench_positions import BENCH_DEPTH, POSITIONS

from ..options import json_option
from ..output import print_json, progress_bar
from ._options import hash_option, threads_option, weights_option


@click.command("bench")
@click.option(
    "--depth",
    type=click.IntRange(1, MAX_DEPTH),
    default=BENCH_DEPTH,
    show_default=True,
    metavar="N",
    help="Depth of each search.",
)
@threads_option
@hash_option
@weights_option
@json_option
def command(depth: int, threads: int, hash_mb: int, weights: str | None, as_json: bool) -> None:
    """Search a fixed set of positions, and report the speed.

    With one thread the number of nodes is a signature: the same on every run, build and machine.

    \b
    Example:
      damcore bench --threads 2
    """
    engine = Engine(threads, hash_mb, weights=weights, table_pieces=0)
    nodes, seconds = 0, 0.0
    with progress_bar("Searching", len(POSITIONS)) as advance:
        for fen in POSITIONS.values():
            engine.clear()
            result = engine.analyse(Board(fen), depth=depth)
            nodes += result.nodes
            seconds += result.seconds
            advance()
    if as_json:
        print_json({"nodes": nodes, "seconds": seconds, "build": core.BUILD})
        return
    click.echo(f"build      {core.BUILD}")
    click.echo(f"{'signature' if threads == 1 else 'searched ':10} {nodes} nodes")
    click.echo(f"time       {seconds:.2f} s")
    click.echo(f"speed      {nodes / seconds / 1e6:.1f} M nodes/s")
