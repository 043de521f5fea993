"""The options of commands that spread their work: hand both to `lab.parallel.Workers`."""

import click

from damcore.lab.parallel import MAX_JOBS

from ..options import count_option

jobs_option = count_option("--jobs -j", "How many run at once.  [default: one a core]", 1, MAX_JOBS)
scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Run on the Dask cluster with this scheduler, such as tcp://10.0.0.5:8786.",
)
