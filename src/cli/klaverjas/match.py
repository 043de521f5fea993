"""`klaverjas match`"""

from functools import partial
from typing import Any

import click

from damcore_support.catalogue import _
from klaverjas import ContestResult, contest

from ..cards.contest import run_contest, show_heading, with_error
from ..cards.options import LevelOrFunction, jobs_option, limit_options, output_option, pairs_option
from ..cards.text import show
from ..options import json_option
from ..output import print_json
from ._options import (
    bidding_option,
    first_speaker_option,
    honour_fours_option,
    rules_option,
    signals_option,
)


@click.command("match")
@click.argument("first", type=LevelOrFunction(), metavar="A")
@click.argument("second", type=LevelOrFunction(), default="full", metavar="[B]")
@pairs_option
@rules_option()
@bidding_option("How trumps are chosen.  [default: turned]", default="turned")
@first_speaker_option()
@signals_option("The signals that both pairs use.  [default: none]")
@signals_option("Those of B, if they are others.", None, "--b-signals")
@click.option(
    "--own-trumps",
    is_flag=True,
    help="Let A and B choose trumps; otherwise the café player calls for both.",
)
@honour_fours_option
@output_option
@jobs_option
@limit_options(0.1)
@json_option
def command(
    first: str, second: str, pairs: int, output: str | None, as_json: bool, **conditions: Any
) -> int:
    """Play two players against each other, and tell by how many points a deal A leads.

    A player is a level (random, rules, flat or full, the default for B) or your own function from
    a view to a card, as module:function. Each deal is played twice, with the sides exchanged.
    Ctrl-C reports the finished pairs.

    \b
    Examples:
      klaverjas match full rules --pairs 50 --time 0.05
      klaverjas match mybot:play full --pairs 500 -o deals.jsonl
      klaverjas match full full --signals standard --b-signals none
    """
    signals = conditions.pop("signals")
    conditions["signals"] = signals, conditions.pop("b_signals") or signals

    def report(result: ContestResult) -> None:
        lead, error = result.lead, result.standard_error
        if as_json:
            print_json({"lead": lead, "standard_error": error, "pairs": result.pairs})
            return
        show_heading(first, second, result.pairs)
        show(_("points a deal: {lead}", lead=with_error(_("{lead:+.1f}", lead=lead), error)))

    return run_contest(partial(contest, first, second, **conditions), pairs, output, report)
