"""Files of deals, where a bad one must not stop the rest."""

from collections.abc import Callable

from klaverjas.records import read_values

from ..batch import SOME_FAILED, name_of, open_text
from ..output import report_error, report_warning


def for_each_record(path: str, handle: Callable[[object], None], encoding: str | None) -> int:
    """Hand over each JSON value; returns the exit status.

    Bad JSON, and a ValueError from `handle`, are reported with the line where the value starts.
    """
    status = line = 0
    name = name_of(path)
    with open_text(path, encoding) as file:
        for line, value in read_values(file):
            try:
                if isinstance(value, ValueError):
                    raise value
                handle(value)
            except ValueError as error:
                report_error(f"{name}, line {line}: {error}")
                status = SOME_FAILED
    if not line:
        report_warning(f"{name} holds no deals")
    return status
