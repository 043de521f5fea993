"""Files that hold one item a line, where a bad item must not stop the rest."""

import io
import itertools
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from typing import TextIO

from damcore_support.catalogue import _
from damcore_support.decoding import decoded
from damcore_support.files import require_writable

from .output import report_error, report_warning

MAX_LINE = 65_536
SOME_FAILED = 1


def open_bytes(path: str) -> io.FileIO:
    """A dash is standard input."""
    return io.FileIO(sys.stdin.fileno() if path == "-" else path, closefd=path != "-")


def open_text(path: str, encoding: str | None = None) -> io.TextIOWrapper:
    return decoded(open_bytes(path), encoding, name=name_of(path))


def name_of(path: str) -> str:
    return _("standard input") if path == "-" else path


def check_outputs(inputs: Iterable[str | None], outputs: Iterable[str | None]) -> None:
    """Refuses an output that cannot be written, or that is an input or another output."""
    sources = {_identity(os.path.expanduser(path), sys.stdin) for path in filter(None, inputs)}
    names = list(filter(None, outputs))
    for name in names:
        if _identity(name, sys.stdout) in sources - {None}:
            message = _("{name} is the input file; name another file for the output")
            raise ValueError(message.format(name=_("standard output") if name == "-" else name))
        if name.lower().endswith((".gz", ".zip")):
            raise ValueError(_("{name}: output is not packed, so give it another name", name=name))
        if name != "-":
            require_writable(name)
    for one, other in itertools.combinations(names, 2):
        if os.path.realpath(one) == os.path.realpath(other):
            raise ValueError(_("two outputs both name {name}", name=one))


def _identity(path: str, standard: TextIO) -> tuple[int, int] | None:
    """Equal for all the names of one file. None for what is not a plain file."""
    try:
        status = os.stat(standard.fileno() if path == "-" else path)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def numbered_lines(
    path: str, encoding: str | None = None
) -> Iterator[tuple[int, str | ValueError]]:
    """Each line that is neither blank nor a # comment. One that is too long comes as an error."""
    is_empty = True
    with open_text(path, encoding) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), start=1):
            # Files that were joined together have byte order marks in the middle.
            text: str | ValueError = line.replace("\ufeff", "").strip()
            if _is_cut_short(line):
                while _is_cut_short(file.readline(MAX_LINE + 1)):
                    pass  # `decoded` refuses a line that never ends
                text = ValueError(_("the line is longer than {limit:,} characters", limit=MAX_LINE))
            if text and not str(text).startswith("#"):
                is_empty = False
                yield number, text
    if is_empty:
        report_warning(_("{name} has nothing but blank lines and comments", name=name_of(path)))


def report_line(path: str, number: int, error: object) -> None:
    report_error(_("{name}, line {line}: {error}", name=name_of(path), line=number, error=error))


def _is_cut_short(line: str) -> bool:
    return len(line) > MAX_LINE and not line.endswith("\n")
