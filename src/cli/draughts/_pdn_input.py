"""The PDN file that a command is given."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager

import click

from damcore import VARIANTS
from damcore.pdn import Game, read_games

from ..batch import SOME_FAILED, open_text
from ..output import printable, report_error, report_warning

MAX_WARNINGS_SHOWN = 10  # of one game

file_argument = click.argument("path", metavar="FILE")
variant_option = click.option(
    "--variant",
    type=click.Choice(list(VARIANTS), case_sensitive=False),
    help="For games without a GameType tag.  [default: the moves decide]",
)


class Problems:
    """Reports on standard error what is wrong with games, and keeps the exit status."""

    def __init__(self, path: str) -> None:
        self.name = "standard input" if path == "-" else path
        self.status = 0

    def warn(self, game: Game) -> None:
        for warning in game.warnings[:MAX_WARNINGS_SHOWN]:
            self._warn(str(warning))
        if (unshown := len(game.warnings) - MAX_WARNINGS_SHOWN) > 0:
            self._warn(f"game {game.number}: {unshown} more warnings")

    def fail(self, message: str) -> None:
        report_error(f"{self.name}, {message}")
        self.status = SOME_FAILED

    def _warn(self, message: str) -> None:
        report_warning(f"{self.name}, {message}")


@contextmanager
def open_games(path: str, variant: str | None) -> Iterator[Iterator[Game]]:
    """Refuses a file without games at once, before any output file is touched."""
    with open_text(path) as file:
        games = read_games(file, variant)
        first = next(games, None)
        if first is None:
            raise ValueError(f"{Problems(path).name} has no games")
        yield itertools.chain([first], games)


def players(game: Game) -> str:
    return printable(
        " - ".join(game.tags.get(side, "").strip() or "?" for side in ("White", "Black"))
    )
