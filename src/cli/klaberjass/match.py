"""`klaberjass match`"""

from typing import Any

import click

from damcore_support.catalogue import _
from klaverjas import ContestResult
from klaverjas.klaberjass import contest

from ..cards import options
from ..cards.contest import run_contest, with_error


@click.command("match")
@options.ten_low
@options.contest(0.05)
def command(**conditions: Any) -> int:
    """Play two players against each other, and count the rounds that A wins, ties and loses.

    A player is a level (random, rules, flat or full, the default for B) or your own function from
    a view to a card, as module:function. Each deal is played twice, with the hands exchanged.
    Ctrl-C reports the finished pairs.

    \b
    Example:
      klaberjass match full rules --pairs 200 --time 0.05
    """
    return run_contest("klaberjass", contest, _summary, **conditions)


def _summary(result: ContestResult) -> tuple[dict[str, Any], list[str]]:
    counts = {"wins": result.wins, "ties": result.ties, "losses": result.losses}
    error = result.share_error
    share = with_error(_("{share:.1%}", share=result.share), error and 100 * error)
    return counts | {"share": result.share, "standard_error": error}, [
        _("wins {wins}, ties {ties}, losses {losses}", **counts),
        _("share of the rounds, ties counting half: {share}", share=share),
    ]
