"""The terminal's saved matches, and files of deals, in which a bad one does not stop the rest."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO, TypeVar

from platformdirs import user_data_path

from damcore_support.catalogue import _, joined
from klaverjas import Match, klaberjass
from klaverjas.records import is_match, read_deals, read_values
from klaverjas.saves import Save, SaveError, open_latest, open_save

from ..batch import SOME_FAILED, name_of, open_text, report_line
from ..output import report_warning

AnyMatch = TypeVar("AnyMatch", Match, klaberjass.Match)


def save_folder(game: str) -> Path:
    return user_data_path("damcore", appauthor=False) / game


@contextmanager
def open_match(
    game: str, kind: type[AnyMatch], settings: dict[str, Any], **defaults: Any
) -> Iterator[Save[AnyMatch]]:
    """`settings` has --save, --new and the arguments of `kind`. For those that the user did not
    give, a new match takes the `defaults`."""
    path, new = settings.pop("path"), settings.pop("new")
    if path == "-":
        raise ValueError(_("a match is saved in a file, not on standard output"))
    given = {name: v for name, v in settings.items() if v is not None and v is not False}
    if path is None:
        opening = open_latest(save_folder(game), kind, given, defaults, new)
        way_out = _("--new starts a new match")
    else:
        opening = open_save(Path(path), kind, given, defaults, new)
        way_out = _("name another file for a new match")
    try:
        with opening as save:
            yield save
    except SaveError as error:
        raise ValueError(joined("; ", [error, way_out])) from error


def only_deal(number: int | None, file: TextIO) -> Iterator[tuple[int, object]]:
    """As `read_deals`, but with a `number` only that one. A saved match numbers its own."""
    count, is_found = 0, False
    for count, (line, record) in enumerate(read_deals(file), start=1):
        if number in (None, count) or is_match(record):
            is_found = True
            yield line, record
    if count and not is_found:
        raise ValueError(
            _("there is no deal {number}: the last is {count}", number=number, count=count)
        )


def for_each_record(
    path: str,
    handle: Callable[[object], None],
    encoding: str | None,
    read: Callable[[TextIO], Iterator[tuple[int, object]]] = read_values,
) -> int:
    """Hand over each value that `read` finds; returns the exit status.

    One that cannot be read, and a ValueError from `handle`, are reported with their line.
    """
    status = line = 0
    with open_text(path, encoding) as file:
        for line, value in read(file):
            try:
                if isinstance(value, ValueError):
                    raise value
                handle(value)
            except ValueError as error:
                report_line(path, line, error)
                status = SOME_FAILED
    if not line:
        report_warning(_("{name} holds no deals", name=name_of(path)))
    return status
