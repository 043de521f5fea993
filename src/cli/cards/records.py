"""Files of deals, where a bad one must not stop the rest."""

from collections.abc import Callable, Iterator
from typing import TextIO

from damcore_support.catalogue import _
from klaverjas.records import read_values

from ..batch import SOME_FAILED, name_of, open_text, report_line
from ..output import report_warning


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
