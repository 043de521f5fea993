"""Writing files so that a kill, a full disk or a wrong name loses nothing."""

import errno
import io
import itertools
import os
import stat
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from .catalogue import _
from .checks import without_controls

PathLike = str | os.PathLike[str]

_PARTIAL = ".damcore.partial"


def require_writable(path: PathLike) -> None:
    """Raises the OSError that writing would, so that it is known before a long piece of work."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        fault = errno.EISDIR
    elif not target.parent.is_dir():
        fault = errno.ENOENT
    # A rename ignores the target's permissions, and so does root, so check the mode bits.
    elif target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, _("the file is read-only"), os.fspath(path))
    elif not _is_special(path) and not os.access(target.parent, os.W_OK):
        fault = errno.EACCES
    else:
        return
    raise OSError(fault, os.strerror(fault), os.fspath(path))


def require_appendable(path: PathLike) -> None:
    """Also refuses a file that UTF-8 text would damage, such as an archive or UTF-16."""
    require_writable(path)
    if os.path.isfile(path):
        with open(path, "rb") as file:
            if b"\0" in file.read(1 << 16):
                raise ValueError(
                    _("{path} is packed, binary or UTF-16, so nothing can be added", path=path)
                )


def append_whole(path: PathLike, text: str, gap: str = "\n") -> None:
    """Adds a record durably, or not at all. Other processes may add theirs at the same time.

    The file's content is first made to end in `gap`, which is one or more line ends.
    """
    if _is_special(path):
        with written_whole(path) as device:
            device.write(text)
        return
    require_appendable(path)
    with _errors_about(path), open(path, "a+b", buffering=0) as file:
        _lock(file, wait=True)
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 2 * len(gap), 0))
        tail = file.read().replace(b"\r", b"")
        line_ends = len(tail) - len(tail.rstrip(b"\n"))
        content = ((gap[line_ends:] if size else "") + text).encode()
        try:
            while content:
                content = content[file.write(content) :]
        except BaseException:
            file.truncate(size)
            raise
        os.fsync(file.fileno())


@contextmanager
def written_whole(path: PathLike, mode: str = "w", *, keep_old: bool = False) -> Iterator[IO[Any]]:
    """A file ("w" for UTF-8 text, "wb" for bytes) that replaces `path` only once it is complete.

    With `keep_old`, other content that is there stays as NAME.bak, and a warning says so.
    """
    encoding, newline = (None, None) if "b" in mode else ("utf-8", "\n")
    if _is_special(path):
        with _errors_about(path), open(path, mode, encoding=encoding, newline=newline) as file:
            held: Any = io.StringIO() if encoding else io.BytesIO()
            yield held if file.isatty() else file
            if content := held.getvalue():  # a terminal must not obey what a user's file holds
                text = without_controls(content if encoding else content.decode(errors="replace"))
                file.write(text if encoding else text.encode())
        return
    require_writable(path)
    target = Path(os.path.realpath(path))
    with _errors_about(path), _partial_file(target) as partial:
        with open(partial, mode, encoding=encoding, newline=newline) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        backup = None
        if target.exists():
            with suppress(PermissionError):  # a USB stick has no modes
                partial.chmod(stat.S_IMODE(target.stat().st_mode))
            backup = _back_up(target, partial) if keep_old else None
        partial.replace(target)
    if backup:
        message = _("{path} held something else, which is kept as {backup}")
        warnings.warn(message.format(path=path, backup=backup.name), stacklevel=3)


def remove_partial_files(folder: Path, name: str = "") -> None:
    """Clears what killed runs left in a folder. A run that is still going has its file locked."""
    with suppress(OSError):
        for found in os.listdir(folder):
            is_for_name = name and found.startswith(f".{name}.") and found.endswith(".partial")
            if (is_for_name or found.endswith(_PARTIAL)) and (folder / found).is_file():
                with suppress(OSError):
                    _remove_unless_in_use(folder / found)


@contextmanager
def _errors_about(path: PathLike) -> Iterator[None]:
    """An OSError names `path`, not a file of ours beside it that the user never heard of."""
    try:
        yield
    except OSError as error:
        is_ours = error.filename is None or str(error.filename).endswith(_PARTIAL)
        if is_ours and error.errno != errno.EPIPE:
            error.filename = os.fspath(path)
        raise


def _is_special(path: PathLike) -> bool:
    """A device or a pipe must not be replaced, and a folder gets its usual error."""
    return os.path.exists(path) and not os.path.isfile(path)


def _back_up(target: Path, new: Path) -> Path | None:
    import filecmp

    if not target.stat().st_size or filecmp.cmp(target, new, shallow=False):
        return None
    names = (Path(f"{target}{f'.{n}' * (n > 1)}.bak") for n in itertools.count(1))
    return target.rename(next(name for name in names if not os.path.lexists(name)))


@contextmanager
def _partial_file(target: Path) -> Iterator[Path]:
    """A new file beside `target`, which other runs leave alone until the block ends."""
    remove_partial_files(target.parent, target.name)
    while True:
        partial = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}{_PARTIAL}")
        try:
            with open(partial, "xb") as guard:
                if sys.platform == "win32":
                    guard.close()  # it could not be renamed while open
                else:
                    _lock(guard, wait=True)
                if partial.exists():  # or another run cleared it before we had the lock
                    yield partial
                    return
        finally:
            partial.unlink(missing_ok=True)


def _remove_unless_in_use(path: Path) -> None:
    if sys.platform == "win32":
        # Windows refuses to remove an open file, and a live run closes its own only for a moment.
        if time.time() - path.stat().st_mtime > 5:
            path.unlink()
        return
    with open(path, "r+b") as file:
        _lock(file, wait=False)
        path.unlink()


def _lock(file: IO[bytes], wait: bool) -> None:
    """Until the file is closed. On the file itself, so that a kill leaves no lock file."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(2**31 - 2)  # beyond the content, which a lock would hide from readers
        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
    else:
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except OSError as error:  # some network drives have no locks, and must still be written to
            if not wait or error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):
                raise
