"""Reading text as people save it, and writing files whole or not at all."""

import codecs
import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

__all__ = ["decoded", "written_whole"]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _read_as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are Windows-1252, or Latin-1 where that has gaps."""
    assert isinstance(error, UnicodeDecodeError)
    byte = error.object[error.start : error.start + 1]
    return byte.decode("cp1252", "ignore") or byte.decode("latin-1"), error.start + 1


codecs.register_error("damcore-windows-text", _read_as_windows_text)


def decoded(stream: io.BufferedReader) -> io.TextIOWrapper:
    """A text stream over UTF-8, UTF-16, UTF-32 or Latin-1 bytes, with any line ends."""
    head = stream.peek(4)[:4]
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return io.TextIOWrapper(stream, encoding, "replace")
    zeros = [byte == 0 for byte in head]
    if zeros in ([False, True] * 2, [True, False] * 2):
        return io.TextIOWrapper(stream, "utf-16-be" if zeros[0] else "utf-16-le", "replace")
    return io.TextIOWrapper(stream, "utf-8-sig", "damcore-windows-text")


@contextmanager
def written_whole(path: str | os.PathLike[str], mode: str = "w") -> Iterator[IO[Any]]:
    """A file ("w" for UTF-8 text, "wb" for bytes) that replaces `path` only once it is complete."""
    encoding, newline = (None, None) if "b" in mode else ("utf-8", "\n")
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe must not be replaced, and a folder gets its usual error.
        with open(path, mode, encoding=encoding, newline=newline) as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.partial")
    try:
        with open(partial, mode, encoding=encoding, newline=newline) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        if error.filename == str(partial):
            error.filename = os.fspath(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


def remove_partial_files(folder: Path, pattern: str) -> None:
    """What `written_whole` left of files with such names, when its process was killed."""
    for partial in folder.glob(f".{pattern}.*.partial"):
        partial.unlink(missing_ok=True)
