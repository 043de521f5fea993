"""Files that may be packed with gzip or zip."""

import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import IO, cast

from .catalogue import _

MAX_UNPACKED_BYTES = 500_000_000
MAX_MEMBERS = 10_000
_GZIP, _ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")
_TEXTS = (".pdn", ".pgn", ".txt")

_Opener = Callable[[], IO[bytes] | io.BufferedIOBase]


def unpacked(
    stream: io.RawIOBase, name: str, is_limited: bool = True
) -> Iterator[tuple[str, io.BufferedIOBase]]:
    """The file itself, or each text in it, with a name for messages.

    An archive that is damaged, or too large if `is_limited`, is a ValueError before any is given.
    """
    source = io.BufferedReader(stream)
    if not source.peek(4).startswith((_GZIP, *_ZIP)):
        yield name, source
        return
    import gzip
    import lzma
    import tempfile
    import zipfile

    with ExitStack() as stack:
        packed: IO[bytes] = source
        if not source.seekable():
            packed = stack.enter_context(tempfile.TemporaryFile())
            while part := source.read(1 << 20):
                packed.write(part)
                if is_limited and packed.tell() > MAX_UNPACKED_BYTES:
                    raise _too_large(name)
        start = packed.tell() if packed is source else packed.seek(0)

        def open_gzip() -> gzip.GzipFile:
            packed.seek(start)
            return gzip.GzipFile(fileobj=packed, mode="rb")

        try:
            members: list[tuple[str, _Opener]] = [(name, open_gzip)]
            if packed.read(2) != _GZIP:
                archive = stack.enter_context(zipfile.ZipFile(packed))
                texts = (each for each in archive.infolist() if _is_text(each.filename))
                members = [(f"{name}/{t.filename}", partial(archive.open, t)) for t in texts]
            _try_unpacking(members, name, is_limited)
        except (OSError, EOFError, RuntimeError, zipfile.error, zlib.error, lzma.LZMAError) as e:
            raise ValueError(_("{name} cannot be unpacked: {error}", name=name, error=e)) from None
        for member, open_member in members:
            with open_member() as file:
                yield member, cast("io.BufferedIOBase", file)


def _too_large(name: str) -> ValueError:
    megabytes = MAX_UNPACKED_BYTES // 10**6
    return ValueError(_("{name} unpacks to over {limit} MB", name=name, limit=megabytes))


def _is_text(name: str) -> bool:
    """macOS packs a hidden twin with every file."""
    return name.lower().endswith(_TEXTS) and not name.rpartition("/")[2].startswith(".")


def _try_unpacking(members: list[tuple[str, _Opener]], name: str, is_limited: bool) -> None:
    if not members or (is_limited and len(members) > MAX_MEMBERS):
        message = _("{name} must hold from 1 to {limit:,} files named .pdn or .txt")
        raise ValueError(message.format(name=name, limit=MAX_MEMBERS))
    size = 0
    for _member, open_member in members:
        with open_member() as file:
            while part := file.read(1 << 20):
                if (size := size + len(part)) > MAX_UNPACKED_BYTES and is_limited:
                    raise _too_large(name)
