"""`damcore bench`"""

import re
from contextlib import closing
from typing import Any

import click

from damcore.engine import MAX_DEPTH
from damcore.lab import benchmark as lab
from damcore.variants import INTERNATIONAL
from damcore_support.catalogue import _
from damcore_support.machine import MAX_THREADS

from ..batch import SOME_FAILED, check_outputs
from ..options import Seconds, count_option, encoding_option, json_option
from ..output import print_json, progress_bar, report_error
from ..program import INTERRUPTED
from ._bench_report import bench_record, print_position_runs, print_summaries
from ._lab_files import read_positions
from ._options import hash_option, variant_option, weights_option


def _thread_counts(ctx: click.Context, param: click.Parameter, text: str) -> list[int]:
    counts = click.IntRange(1, MAX_THREADS)
    return [counts(word, param, ctx) for word in re.findall(r"[^,\s]+", text) or [text]]


@click.command("bench")
@count_option("--depth", f"Search to this depth.  [default: {lab.DEFAULT_DEPTH}]", 1, MAX_DEPTH)
@click.option("--time", type=Seconds(), help="Or after so long.  [default with --against: 1]")
@count_option("--nodes", "Or at so many nodes.")
@click.option(
    "--positions",
    "path",
    metavar="FILE",
    help="Your own, one a line: FEN, FEN # name, or FEN; bm 22-28; id NAME.",
)
@click.option("--shots", is_flag=True, help="The shipped combinations, each with its best move.")
@click.option(
    "--threads",
    default="1",
    callback=_thread_counts,
    metavar="N,N...",
    help="Search threads; several, such as 1,2,4, give the speed-up.  [default: 1]",
)
@count_option("--repeat", "Search N times, for the median and the spread.", default=1)
@click.option("--against", multiple=True, metavar="COMMAND", help="A Hub engine to run in turns.")
@click.option(
    "--timeout", type=Seconds(), default=10, show_default=True, help="Give up on a silent engine."
)
@click.option("--csv", metavar="OUT", help="Write a row for each position and depth.")
@click.option("--plot", metavar="OUT", help="Draw the times, as .png, .svg or .pdf.")
@hash_option
@weights_option
@variant_option
@encoding_option
@json_option
def command(
    path: str | None,
    shots: bool,
    csv: str | None,
    plot: str | None,
    variant: str,
    encoding: str | None,
    as_json: bool,
    **options: Any,
) -> int:
    """Measure how long the search takes to reach each depth, and to find the best move.

    With one thread and no time limit, the number of nodes is a signature: the same on every run,
    build and machine. Ctrl-C keeps what is measured.

    \b
    Example:
      damcore bench --threads 1,2 --repeat 5
      damcore bench --shots --time 0.1 --against "./scan hub" --plot shots.png
    """
    if shots and variant != INTERNATIONAL.name:
        message = _("no combinations are shipped for {variant}: give --positions", variant=variant)
        raise click.UsageError(message)
    check_outputs([path, options["weights"]], [csv, plot])
    if plot:
        lab.plot_format(plot)
    positions = lab.shots() if shots else lab.standard_positions(variant) if path is None else []
    own, status = ([], 0) if path is None else read_positions(path, variant, "club", encoding)
    positions += own
    benchmark, done = lab.Benchmark(positions, **options), 0
    try:
        with (
            progress_bar(_("Searching"), len(positions)) as advance,
            closing(benchmark.run(report_error)) as results,
        ):
            for runs in results:
                if not as_json:
                    print_position_runs(runs)
                done += 1
                advance()
    except KeyboardInterrupt:
        status = INTERRUPTED
        if not as_json and (runs := benchmark.runs_of(done)):
            print_position_runs(runs)
    if as_json:
        print_json(bench_record(benchmark, status == INTERRUPTED))
    else:
        is_repeatable = options["threads"][0] == 1 and not benchmark.is_timed
        print_summaries(benchmark.summaries, is_repeatable and status != INTERRUPTED)
    if csv and benchmark.runs:
        lab.write_csv(benchmark.runs, csv)
    if plot and benchmark.runs:
        lab.write_plot(benchmark.runs, plot)
    return status or (SOME_FAILED if benchmark.faults else 0)
