"""Files of deals, where a bad one must not stop the rest."""

from collections.abc import Callable, Iterator
from typing import TextIO

from klaverjas.records import read_values
from klaverjas.words import error_text, pick

from ..batch import SOME_FAILED, name_of, open_text
from ..output import report_error, report_warning


def for_each_record(
    path: str,
    handle: Callable[[object], None],
    encoding: str | None,
    read: Callable[[TextIO], Iterator[tuple[int, object]]] = read_values,
    lang: str = "en",
) -> int:
    """Hand over each value that `read` finds; returns the exit status.

    One that cannot be read, and a ValueError from `handle`, are reported with their line.
    """
    status = line = 0
    name = name_of(path)
    with open_text(path, encoding) as file:
        for line, value in read(file):
            try:
                if isinstance(value, ValueError):
                    raise value
                handle(value)
            except ValueError as error:
                report_error(
                    f"{name}, {pick(lang, 'line', 'regel')} {line}: {error_text(error, lang)}"
                )
                status = SOME_FAILED
    if not line:
        report_warning(f"{name} holds no deals")
    return status
