"""`klaberjass play`"""

from typing import Any

import click

from klaverjas.klaberjass import Match

from ..cards.options import (
    level_option,
    new_option,
    play_options,
    save_option,
    take_limits,
    ten_low_option,
)
from ..cards.saves import open_match
from ._table import OPPONENT, KlaberjassTable


@click.command("play")
@level_option
@click.option(
    "--target",
    type=click.IntRange(1),
    metavar="N",
    help="The game points that win, up to 1000.  [default: 6]",
)
@ten_low_option
@save_option
@new_option
@play_options
def command(level: str | None, ten_low: bool, path: str | None, new: bool, **settings: Any) -> None:
    """Play a game as South against the computer.

    Type hint for advice, undo to take your card back, and quit to stop. The game is saved after
    every card, and `klaberjass play` goes on with it. --seed, --target or --ten-low starts a new
    game, in a file of its own.

    \b
    Example:
      klaberjass play --target 3 --level rules --lang nl
    """
    limits = take_limits(settings)
    settings |= {"seed": limits["seed"], "ten_low": ten_low or None}
    with open_match("klaberjass", Match, settings, path, new) as save:
        if level:
            save.levels[OPPONENT] = level
        KlaberjassTable(save, limits).run()
