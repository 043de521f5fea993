"""`klaverjas match`"""

from typing import Any

import click

from damcore_support.catalogue import _
from klaverjas import SIGNALS, ContestResult, contest

from ..cards import options
from ..cards.contest import run_contest, with_error
from . import _options


@click.command("match")
@_options.rules("rotterdam")
@_options.bidding("How trumps are chosen.", "turned")
@_options.first_speaker("leader")
@_options.signals("none")
@_options.choice("--b-signals", SIGNALS, "Those of B, if they are others.")
@click.option("--own-trumps", is_flag=True, help="A and B choose trumps, and not the café player.")
@_options.honour_fours
@options.contest(0.1)
def command(signals: str, b_signals: str | None, **conditions: Any) -> int:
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
    return run_contest(
        "klaverjas", contest, _summary, signals=(signals, b_signals or signals), **conditions
    )


def _summary(result: ContestResult) -> tuple[dict[str, Any], list[str]]:
    lead = with_error(_("{lead:+.1f}", lead=result.lead), result.standard_error)
    figures = {"lead": result.lead, "standard_error": result.standard_error}
    return figures, [_("points a deal: {lead}", lead=lead)]
