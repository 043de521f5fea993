"""`klaberjass match`"""

from functools import partial
from typing import Any

import click

from damcore_support.catalogue import _
from klaverjas import ContestResult
from klaverjas.klaberjass import contest

from ..cards.contest import run_contest, show_heading, with_error
from ..cards.options import (
    LevelOrFunction,
    jobs_option,
    limit_options,
    output_option,
    pairs_option,
    ten_low_option,
)
from ..cards.text import show
from ..options import json_option
from ..output import print_json


@click.command("match")
@click.argument("first", type=LevelOrFunction(), metavar="A")
@click.argument("second", type=LevelOrFunction(), default="full", metavar="[B]")
@pairs_option
@ten_low_option
@output_option
@jobs_option
@limit_options(0.05)
@json_option
def command(
    first: str, second: str, pairs: int, output: str | None, as_json: bool, **conditions: Any
) -> int:
    """Play two players against each other, and count the rounds that A wins, ties and loses.

    A player is a level (random, rules, flat or full, the default for B) or your own function from
    a view to a card, as module:function. Each deal is played twice, with the hands exchanged.
    Ctrl-C reports the finished pairs.

    \b
    Example:
      klaberjass match full rules --pairs 200 --time 0.05
    """

    def report(result: ContestResult) -> None:
        share, error = result.share, result.share_error
        counts = {"wins": result.wins, "ties": result.ties, "losses": result.losses}
        if as_json:
            print_json(counts | {"share": share, "standard_error": error, "pairs": result.pairs})
            return
        show_heading(first, second, result.pairs)
        show(_("wins {wins}, ties {ties}, losses {losses}", **counts))
        share_text = with_error(_("{share:.1%}", share=share), error and 100 * error)
        show(_("share of the rounds, ties counting half: {share}", share=share_text))

    return run_contest(partial(contest, first, second, **conditions), pairs, output, report)
