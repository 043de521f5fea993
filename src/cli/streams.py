"""Standard input, output and error, which may be closed from the start or break on the way."""

import errno
import io
import os
import sys


def prepare_streams() -> None:
    """A closed input is empty, and what is written to a closed output is dropped."""
    # In this order each gets its own number, which no file that we open must get.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            nothing = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(nothing, True)
            setattr(sys, name, os.fdopen(nothing, mode, encoding="utf-8", closefd=False))
    # Windows would give a pipe or a file its code page, which lacks most names and the suits.
    in_utf8 = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if in_utf8 else None, errors="replace")


def is_broken_pipe(error: BaseException) -> bool:
    """Whether the reader of our output has gone, as `head` does."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def drop_unwritable_output() -> None:
    """Python flushes once more at exit, which must not complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
