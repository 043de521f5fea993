"""`damcore train`"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from damcore_support.catalogue import _

from ..options import count_option, json_option
from ..output import print_json, progress_bar, say
from ._options import variant_option
from ._workers import jobs_option, scheduler_option

if TYPE_CHECKING:
    from damcore.lab.training.folder import Result

MAX_EFFORT = 1000


@click.command("train")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@variant_option
@click.option(
    "--from",
    "origin",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="WEIGHTS",
    help="Go on from this network, or from `shipped`, with local patterns, sharp openings and "
    "the endgame tables.",
)
@click.option("--refine", is_flag=True, help="With --from: fewer games, searched more deeply.")
@count_option("--width", "Of the first layer, in steps of 128.  [default: 256, or that of --from]")
@click.option("--effort", default=1.0, show_default=True, help="Scales each generation's games.")
@count_option("--generations", "Stop after generation N; a later run can go on from there.")
@count_option("--seed", "Picks the games.", 0, default=1)
@jobs_option
@scheduler_option
@json_option
def command(
    folder: Path,
    variant: str,
    origin: Path | None,
    refine: bool,
    width: int | None,
    effort: float,
    generations: int | None,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Train an evaluation network by self-play: from the rules alone, or on from another.

    FOLDER gets the games, the networks and a plot of the learning curve. Stop at any time: the
    same command resumes. Needs the `train` extra.

    \b
    Example:
      damcore train my-run --effort 0.05
      damcore train wider --from my-run/international.weights --width 512
      damcore analyse --weights my-run/international.weights
    """
    if not 0 < effort <= MAX_EFFORT:
        message = _("must be above 0 and at most {most}", most=MAX_EFFORT)
        raise click.BadParameter(message, param_hint="--effort")
    # The matrices are too small for threads, which would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from damcore.lab.training.curve import plot_curve
        from damcore.lab.training.folder import Folder, Recipe
        from damcore.lab.training.run import Run
    except ModuleNotFoundError as error:
        message = _("training needs {name}: install damcore with its [train] extra")
        raise click.ClickException(message.format(name=error.name)) from None

    files = Folder(folder, Recipe(variant, seed, effort, width=width or 0, refine=refine), origin)
    run = Run(files, progress_bar, jobs, scheduler)
    for result in files.results:
        _report(result, len(run.plan), as_json)
    for result in run.generations(generations or len(run.plan)):
        plot_curve(files.results, files.curve)
        _report(result, len(run.plan), as_json)
    network = run.finish()
    plot_curve(files.results, files.curve)
    if as_json:
        print_json({"weights": str(network), "curve": str(files.curve)})
    else:
        say(_("Network: {path}", path=network))
        say(_("Learning curve: {path}", path=files.curve))


def _report(result: "Result", planned: int, as_json: bool) -> None:
    if as_json:
        print_json(vars(result))
        return
    low, high = result.elo_interval
    message = _(
        "generation {generation}/{planned}: {positions:,} positions, loss {loss:.4f}, "
        "gate {elo:+.0f} Elo ({low:+.0f} to {high:+.0f}), {verdict}"
    )
    verdict = _("accepted") if result.accepted else _("rejected")
    say(message.format(**vars(result), planned=planned, low=low, high=high, verdict=verdict))
