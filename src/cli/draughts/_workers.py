"""The options of commands that spread their work: hand both to `lab.parallel.Workers`."""

import click

from damcore.lab.parallel import MAX_JOBS

jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, MAX_JOBS),
    metavar="N",
    help="How many jobs run at once.  [default: one per core]",
)
scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Run on the Dask cluster with this scheduler, such as tcp://10.0.0.5:8786.",
)
