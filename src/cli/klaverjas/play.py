"""`klaverjas play`"""

from typing import Any

import click

from klaverjas import Match

from ..cards.options import Level, level_option, new_option, play_options, save_option, take_limits
from ..cards.saves import open_match
from ._options import (
    bidding_option,
    first_speaker_option,
    honour_fours_option,
    rules_option,
    signals_option,
    target_option,
)
from ._table import KlaverjasTable


@click.command("play")
@level_option
@click.option("--partner", type=Level(), help="How well North plays.  [default: full]")
@rules_option(default=None)
@bidding_option(
    "The leader must name trumps, a suit is turned, or each seat names any suit or passes."
    "  [default: forced]"
)
@first_speaker_option(None)
@signals_option("The signals that the table uses.  [default: standard]", None)
@click.option(
    "--deals",
    "length",
    type=click.IntRange(1),
    metavar="N",
    help="The length of the match, up to 100.  [default: 16]",
)
@target_option("Play until a side has this total, such as 1500, instead.")
@honour_fours_option
@save_option
@new_option
@play_options
def command(
    level: str | None,
    partner: str | None,
    honour_fours: bool,
    path: str | None,
    new: bool,
    **settings: Any,
) -> None:
    """Play a match as South, with North as partner, against West and East.

    Type hint for advice, undo to take your card back, and quit to stop. The match is saved after
    every card, and `klaverjas play` goes on with it. A seed or an option about the rules starts a
    new match, in a file of its own.

    \b
    Example:
      klaverjas play --rules amsterdam --bidding free --target 1500 --level rules --lang nl
    """
    limits = take_limits(settings)
    settings |= {"seed": limits["seed"], "honour_fours": honour_fours or None}
    levels = {"N": partner, "E": level, "W": level}
    with open_match("klaverjas", Match, settings, path, new, {"signals": "standard"}) as save:
        save.levels |= {seat: name for seat, name in levels.items() if name}
        KlaverjasTable(save, limits).run()
