"""Reading games, one at a time."""

import io
import os
from collections.abc import Iterator
from typing import TextIO

from damcore_support.archives import unpacked
from damcore_support.catalogue import _
from damcore_support.decoding import decoded

from .._movetext.parser import Parser
from ..variants import variant_named
from ._game import Game
from ._replay import replay


def read_games(
    source: str | os.PathLike[str] | TextIO,
    variant: str | None = None,
    *,
    encoding: str | None = None,
) -> Iterator[Game]:
    """The games of a file in any usual encoding, also as .gz or .zip, or of an open text file.

    An unreadable game comes with its `error` set, and does not stop the rest. `variant` is for
    games without a GameType tag; by default their moves decide.
    """
    if variant is not None:
        variant_named(variant)
    if isinstance(source, str | os.PathLike):
        return _read_path(source, variant, encoding)
    if isinstance(source, io.RawIOBase | io.BufferedIOBase) or not hasattr(source, "readline"):
        raise ValueError(
            _("expected a path or a text file, not {kind}", kind=type(source).__name__)
        )
    return (replay(draft, variant) for draft in Parser(source).drafts())


def parse_games(text: str, variant: str | None = None) -> Iterator[Game]:
    """As `read_games`, for PDN that is already in a string."""
    if not isinstance(text, str):
        raise ValueError(_("PDN is text, not {kind}", kind=type(text).__name__))
    return read_games(io.StringIO(text, newline=None), variant)


def _read_path(
    path: str | os.PathLike[str], variant: str | None, encoding: str | None
) -> Iterator[Game]:
    with io.FileIO(path) as stream:
        for name, content in unpacked(stream, os.fspath(path)):
            yield from read_games(decoded(content, encoding, name=name), variant)
