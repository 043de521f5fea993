"""`klaberjass play`"""

from typing import Any

import click

from klaverjas.klaberjass import Match

from ..cards import options
from ..cards.files import open_match
from ..options import count_option
from ._table import OPPONENT, KlaberjassTable


@click.command("play")
@count_option("--target", "The game points that win, up to 1000.  [default: 6]")
@options.ten_low
@options.play
def command(level: str | None, **settings: Any) -> None:
    """Play a game as South against the computer.

    Type hint for advice, undo to take your card back, and quit to stop. The game is saved after
    every card, and `klaberjass play` goes on with it. --seed, --target or --ten-low starts a new
    game, in a file of its own.

    \b
    Example:
      klaberjass play --target 3 --level rules --lang nl
    """
    limits = options.take_limits(settings)
    with open_match("klaberjass", Match, settings | {"seed": limits["seed"]}) as save:
        if level:
            save.levels[OPPONENT] = level
        KlaberjassTable(save, limits).run()
