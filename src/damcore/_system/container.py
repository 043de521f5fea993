"""The envelope of our binary files: a kind, a JSON header, a payload and a checksum.

Line 1 is "damcore KIND", line 2 the header with its "version", and the last 32 bytes are the
SHA-256 of all that comes before them.
"""

import hashlib
import json
import os
from typing import Any

from ..files import written_whole

MAX_HEADER_BYTES = 1 << 16
CHECKSUM_BYTES = 32

Header = dict[str, Any]
PathLike = str | os.PathLike[str]


class DamagedFileError(ValueError):
    """A stored file cannot be used; the message names it and says why."""


def write_container(path: PathLike, kind: str, header: Header, *payload: bytes) -> None:
    checksum = hashlib.sha256()
    with written_whole(path, "wb") as file:
        for part in (f"damcore {kind}\n{json.dumps(header)}\n".encode(), *payload):
            checksum.update(part)
            file.write(part)
        file.write(checksum.digest())


def read_container(
    path: PathLike, kind: str, version: int, max_bytes: int
) -> tuple[Header, memoryview]:
    try:
        with open(path, "rb") as file:
            content = file.read(min(os.fstat(file.fileno()).st_size, max_bytes) + 1)
    except OSError as error:
        raise DamagedFileError(f"cannot read the {kind} file {path}: {error.strerror}") from None
    if len(content) > max_bytes:
        raise DamagedFileError(f"{path} is too large for a {kind} file (over {max_bytes:,} bytes)")
    return open_container(memoryview(content), path, kind, version)


def open_container(
    content: memoryview, path: PathLike, kind: str, version: int
) -> tuple[Header, memoryview]:
    """The header and the payload, once the checksum holds; `version` is the newest we know."""
    first_line = f"damcore {kind}\n".encode()
    if content[: len(first_line)] != first_line:
        raise DamagedFileError(f"{path} is not a damcore {kind} file")
    if hashlib.sha256(content[:-CHECKSUM_BYTES]).digest() != content[-CHECKSUM_BYTES:]:
        raise DamagedFileError(f"{path} is damaged: its checksum does not match")
    header_line = bytes(content[len(first_line) : MAX_HEADER_BYTES]).partition(b"\n")[0]
    try:
        header = json.loads(header_line)
        is_newer = header["version"] > version
    except (ValueError, TypeError, KeyError, RecursionError):
        raise DamagedFileError(f"{path} is damaged: its header cannot be read") from None
    if is_newer:
        raise DamagedFileError(f"{path} has format version {header['version']}: upgrade damcore")
    return header, content[len(first_line) + len(header_line) + 1 : -CHECKSUM_BYTES]
