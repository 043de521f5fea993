"""The envelope of our binary files: a kind, a JSON header, a payload and a checksum.

Line 1 is "damcore KIND", line 2 the header with its "version", and the last 32 bytes are the
SHA-256 of all that comes before them.
"""

import hashlib
import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from damcore_support.catalogue import _
from damcore_support.files import PathLike, written_whole

MAX_HEADER_BYTES = 1 << 16
CHECKSUM_BYTES = 32

Header = dict[str, Any]


class DamagedFileError(ValueError):
    """A stored file cannot be used; the message names it and says why."""


def header_bytes(kind: str, header: Header) -> bytes:
    return f"damcore {kind}\n{json.dumps(header)}\n".encode()


def write_container(path: PathLike, kind: str, header: Header, *payload: bytes) -> None:
    checksum = hashlib.sha256()
    with written_whole(path, "wb") as file:
        for part in (header_bytes(kind, header), *payload):
            checksum.update(part)
            file.write(part)
        file.write(checksum.digest())


def read_container(
    path: PathLike, kind: str, version: int, max_bytes: int
) -> tuple[Header, memoryview]:
    with opened(path, kind) as file:
        content = file.read(min(os.fstat(file.fileno()).st_size, max_bytes) + 1)
    if len(content) > max_bytes:
        message = _("{path} is too large for a {kind} file (over {limit:,} bytes)")
        raise DamagedFileError(message.format(path=path, kind=kind, limit=max_bytes))
    return open_container(memoryview(content), path, kind, version)


def open_container(
    content: memoryview, path: PathLike, kind: str, version: int
) -> tuple[Header, memoryview]:
    """The header and the payload, once the checksum holds; `version` is the newest we know."""
    lines = _first_lines(io.BytesIO(content[:MAX_HEADER_BYTES]), path, kind)
    _check_sum(hashlib.sha256(content[:-CHECKSUM_BYTES]).digest(), content[-CHECKSUM_BYTES:], path)
    return _header_in(lines, path, version), content[len(lines) : -CHECKSUM_BYTES]


def read_header(path: PathLike, kind: str, version: int) -> tuple[Header, bytes]:
    """With the bytes that it takes up. Nothing has vouched for it yet."""
    with opened(path, kind) as file:
        lines = _first_lines(file, path, kind)
    return _header_in(lines, path, version), lines


def verify_container(path: PathLike, kind: str) -> None:
    """Without holding the file in memory."""
    checksum = hashlib.sha256()
    with opened(path, kind) as file:
        left = os.fstat(file.fileno()).st_size - CHECKSUM_BYTES
        while left > 0 and (part := file.read(min(left, 1 << 20))):
            checksum.update(part)
            left -= len(part)
        _check_sum(checksum.digest(), file.read(), path)


@contextmanager
def opened(path: PathLike, kind: str) -> Iterator[BinaryIO]:
    try:
        with open(path, "rb") as file:
            yield file
    except OSError as error:
        error.filename = os.fspath(path)
        message = _("cannot read the {kind} file {error}", kind=kind, error=error)
        raise DamagedFileError(message) from None


def _first_lines(file: BinaryIO, path: PathLike, kind: str) -> bytes:
    first_line = f"damcore {kind}\n".encode()
    if file.read(len(first_line)) != first_line:
        raise DamagedFileError(_("{path} is not a damcore {kind} file", path=path, kind=kind))
    return first_line + file.readline(MAX_HEADER_BYTES)


def _check_sum(found: bytes, stated: bytes | memoryview, path: PathLike) -> None:
    if found != stated:
        raise DamagedFileError(_("{path} is damaged: its checksum does not match", path=path))


def _header_in(lines: bytes, path: PathLike, version: int) -> Header:
    try:
        header: Header = json.loads(lines.partition(b"\n")[2])
        is_newer = header["version"] > version
    except (ValueError, TypeError, KeyError, RecursionError):
        message = _("{path} is damaged: its header cannot be read", path=path)
        raise DamagedFileError(message) from None
    if is_newer:
        message = _("{path} has format version {version}: upgrade damcore")
        raise DamagedFileError(message.format(path=path, version=header["version"]))
    return header
