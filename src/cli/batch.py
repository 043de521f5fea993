"""Files that hold one item a line, where a bad item must not stop the rest."""

import io
import os
import sys
from collections.abc import Callable

import click

from damcore.files import decoded

from .output import report_error

MAX_LINE = 65_536
SOME_FAILED = 1


def open_text(path: str) -> io.TextIOWrapper:
    """The text of a file in any usual encoding; "-" is standard input."""
    source = sys.stdin.fileno() if path == "-" else path
    return decoded(open(source, "rb", closefd=path != "-"))


def refuse_overwriting(source: str, output: str | None) -> None:
    if output and source != "-" and os.path.exists(output) and os.path.samefile(source, output):
        raise click.UsageError(f"{output} is the input file; name another file for the output")


def for_each_line(path: str, handle: Callable[[str], None]) -> int:
    """Hand over each line that is neither blank nor a # comment; returns the exit status.

    A ValueError from `handle` is reported with the line's number.
    """
    status = 0
    with open_text(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), start=1):
            try:
                if _is_cut_short(line):
                    while _is_cut_short(file.readline(MAX_LINE + 1)):
                        pass
                    raise ValueError(f"the line is longer than {MAX_LINE:,} characters")
                # Files that were joined together have byte order marks in the middle.
                text = line.replace("\ufeff", "").strip()
                if text and not text.startswith("#"):
                    handle(text)
            except ValueError as error:
                report_error(f"{'standard input' if path == '-' else path}, line {number}: {error}")
                status = SOME_FAILED
    return status


def _is_cut_short(line: str) -> bool:
    return len(line) > MAX_LINE and not line.endswith("\n")
