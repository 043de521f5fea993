"""Files of deals, where a bad one must not stop the rest."""

from collections.abc import Callable

from klaverjas.records import read_values

from ..batch import SOME_FAILED, open_text
from ..output import report_error, report_warning


def for_each_record(path: str, handle: Callable[[object], None]) -> int:
    """Hand over each JSON value; returns the exit status.

    Bad JSON, and a ValueError from `handle`, are reported with the line where the value starts.
    """
    status = line = 0
    name = "standard input" if path == "-" else path
    with open_text(path) as file:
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
