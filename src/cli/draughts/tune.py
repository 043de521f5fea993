"""`damcore tune`"""

from pathlib import Path
from typing import Any

import click

from damcore.lab.tuning import Conditions, Tuning
from damcore_support.catalogue import _

from ..options import count_option, json_option
from ..output import print_json, progress_bar, say
from ._options import variant_option
from ._workers import jobs_option, scheduler_option


@click.command("tune")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@count_option("--pairs", "Of games.", 1, 10**9, default=Conditions.pairs)
@count_option("--nodes", "For each move.", 1, 10**9, default=Conditions.nodes)
@variant_option
@click.option("--weights", default="", metavar="FILE", help="In place of the shipped network.")
@click.option("--seed", default=Conditions.seed, show_default=True, help="Picks the games.")
@jobs_option
@scheduler_option
@json_option
def command(
    file: Path, jobs: int | None, scheduler: str | None, as_json: bool, **conditions: Any
) -> None:
    """Tune the margins of the search by self-play from sharp openings.

    FILE keeps the state. Stop at any time: the same command resumes. The result is an engine for
    `damcore match`, which tells whether it is better.

    \b
    Example:
      damcore tune margins.json --pairs 2000
    """
    tuning = Tuning(file, Conditions(**conditions))
    with progress_bar(_("Pairs"), tuning.conditions.pairs) as advance:
        advance(tuning.played)
        for pairs in tuning.play(jobs, scheduler):
            advance(pairs)
    if as_json:
        print_json({"pairs": tuning.played, "margins": tuning.margins})
    else:
        network = {"weights": conditions["weights"]} if conditions["weights"] else {}
        settings = {"name": "tuned", **network, **tuning.margins}
        say(",".join(f"{name}={value}" for name, value in settings.items()))
