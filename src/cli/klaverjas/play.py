"""`klaverjas play`"""

from typing import Any

import click

from klaverjas import Match

from ..cards import options
from ..cards.files import open_match
from ..options import count_option
from . import _options
from ._table import KlaverjasTable


@click.command("play")
@click.option("--partner", type=options.Level(), help="How well North plays.  [default: full]")
@_options.rules(shown="rotterdam")
@_options.bidding(
    "The leader must name trumps, a suit is turned, or the choice is free.", shown="forced"
)
@_options.first_speaker(shown="leader")
@_options.signals(shown="standard")
@count_option("--deals length", "The length of the match, up to 100.  [default: 16]")
@_options.target(help="Play until a side has this total, such as 1500, instead.")
@_options.honour_fours
@options.play
def command(level: str | None, partner: str | None, **settings: Any) -> None:
    """Play a match as South, with North as partner, against West and East.

    Type hint for advice, undo to take your card back, and quit to stop. The match is saved after
    every card, and `klaverjas play` goes on with it. A seed or an option about the rules starts a
    new match, in a file of its own.

    \b
    Example:
      klaverjas play --rules amsterdam --bidding free --target 1500 --level rules --lang nl
    """
    limits, levels = options.take_limits(settings), {"N": partner, "E": level, "W": level}
    settings["seed"] = limits["seed"]
    with open_match("klaverjas", Match, settings, signals="standard") as save:
        save.levels |= {seat: name for seat, name in levels.items() if name}
        KlaverjasTable(save, limits).run()
