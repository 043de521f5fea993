"""`klaverjas bench`"""

from dataclasses import asdict

import click

from damcore_support.catalogue import _, pgettext
from klaverjas import benchmark

from ..cards.text import show
from ..options import count_option, json_option
from ..output import print_json, progress_bar


@click.command("bench")
@count_option("--deals", "How many of the fixed deals to take.", default=50)
@json_option
def command(deals: int, as_json: bool) -> None:
    """Time the solver and the full player on the opening leads of fixed deals, on one thread.

    The number of nodes (tricks searched) is a signature: the same on every run and machine.

    \b
    Example:
      klaverjas bench --deals 200
    """
    with progress_bar(pgettext("progress", "Deals"), deals) as advance:
        result = benchmark(deals, advance)
    if as_json:
        print_json(asdict(result))
        return
    show(_("signature  {nodes} nodes", nodes=result.nodes))
    show(
        _("solver     {ms:.1f} ms for all eight leads of a deal", ms=1000 * result.seconds / deals)
    )
    show(_("player     {speed:.0f} worlds/s at the opening lead", speed=result.worlds_per_second))
