"""The PDN files that a command is given."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import click

from damcore import VARIANTS
from damcore.pdn import Game, PdnError, read_games
from damcore_support.archives import unpacked
from damcore_support.catalogue import _, joined
from damcore_support.decoding import decoded

from ..batch import SOME_FAILED, name_of, open_bytes
from ..output import printable, report_error, report_warning
from ._options import VariantName

MAX_WARNINGS_SHOWN = 10  # of one game

files_argument = click.argument("paths", metavar="FILE...", nargs=-1, required=True)
variant_option = click.option(
    "--variant",
    type=VariantName(),
    help="For games whose tags name none.  [default: the moves decide]",
)


class Entry(NamedTuple):
    file: str
    game: Game


class Inputs:
    """Reports on standard error what is wrong with files and games, and keeps the exit status."""

    def __init__(self, paths: Sequence[str], variant: str | None, encoding: str | None) -> None:
        self._paths, self._variant, self._encoding = paths, variant, encoding
        self.name = joined(", ", map(name_of, paths))
        self.status = 0

    def entries(self) -> Iterator[Entry]:
        """Refuses a lone file without games at once, before any output file is touched."""
        entries = itertools.chain.from_iterable(map(self._entries_of, self._paths))
        return itertools.chain(list(itertools.islice(entries, 1)), entries)

    def is_one_file(self, entry: Entry) -> bool:
        return entry.file == self.name

    def warn(self, entry: Entry) -> None:
        file, game = entry
        for warning in game.warnings[:MAX_WARNINGS_SHOWN]:
            report_warning(joined(", ", [file, warning]))
        if (unshown := len(game.warnings) - MAX_WARNINGS_SHOWN) > 0:
            message = _("{file}, game {game}: {count} more warnings")
            report_warning(message.format(file=file, game=game.number, count=unshown))

    def fail(self, entry: Entry, message: object) -> None:
        report_error(joined(", ", [entry.file, message]))
        self.status = SOME_FAILED

    def _entries_of(self, path: str) -> Iterator[Entry]:
        game = None
        try:
            with open_bytes(path) as stream:
                for name, content in unpacked(stream, name_of(path)):
                    text = decoded(content, self._encoding, name=name)
                    try:
                        for game in read_games(text, self._variant):
                            yield Entry(name, game)
                    except PdnError as error:
                        raise ValueError(joined(", ", [name, error])) from None
            if game is None:
                raise ValueError(_("{name} has no games", name=name_of(path)))
        except (OSError, ValueError) as error:
            if len(self._paths) == 1:
                raise
            report_error(error)
            self.status = SOME_FAILED


def players(game: Game) -> str:
    """In the order in which the result names them."""
    first = VARIANTS[game.variant].first_to_move
    names = (game.tags.get(str(side), "").strip() or "?" for side in (first, first.opponent))
    return printable(" - ".join(names))
