"""Reading text as people save it, and writing files whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any


def require_writable(path: str | os.PathLike[str]) -> None:
    """Raises the OSError that writing would, so that it is known before a long piece of work."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        fault = errno.EISDIR
    elif not target.parent.is_dir():
        fault = errno.ENOENT
    # Replacing a file takes no leave of its own, and the superuser needs none: so ask its mode.
    elif target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only", os.fspath(path))
    elif (target.is_file() or not target.exists()) and not os.access(target.parent, os.W_OK):
        fault = errno.EACCES
    else:
        return
    raise OSError(fault, os.strerror(fault), os.fspath(path))


@contextmanager
def written_whole(path: str | os.PathLike[str], mode: str = "w") -> Iterator[IO[Any]]:
    """A file ("w" for UTF-8 text, "wb" for bytes) that replaces `path` only once it is complete."""
    encoding, newline = (None, None) if "b" in mode else ("utf-8", "\n")
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe must not be replaced, and a folder gets its usual error.
        with open(path, mode, encoding=encoding, newline=newline) as file:
            yield file
        return
    require_writable(path)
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
        if error.filename in (None, str(partial)) and error.errno != errno.EPIPE:
            error.filename = os.fspath(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


def remove_partial_files(folder: Path, pattern: str) -> None:
    """What `written_whole` left of files with such names, when its process was killed."""
    for partial in folder.glob(f".{pattern}.*.partial"):
        partial.unlink(missing_ok=True)
