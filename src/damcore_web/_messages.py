"""Reading requests within limits, and writing answers."""

import json
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from damcore_support import typed_json
from damcore_support.catalogue import ENGLISH, _, language, translated

MAX_REQUEST_BYTES = 4_000_000

Json = dict[str, Any]
T = TypeVar("T")


class MissingError(ValueError):
    """What the page has open is not in the folder of the games."""

    def __init__(self, folder: Path) -> None:
        message = _(
            "What you had open is not in {path}. It comes back when you start “damcore play” "
            "with the --games folder of last time."
        )
        super().__init__(message.format(path=folder))


def trouble_text(error: Exception, lang: str) -> str:
    text = translated(error, lang)
    return text[:1].upper() + text[1:].removesuffix(".") + "."


class Asked(msgspec.Struct, kw_only=True):
    """The base of every request's type."""

    lang: str = ENGLISH


class Upload:
    """A request's body of any size, in a temporary file that goes when nothing refers to it."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="damcore-"), "upload")
        self.remove = weakref.finalize(self, shutil.rmtree, self.path.parent, ignore_errors=True)

    @classmethod
    async def of(cls, request: Request) -> Self:
        upload = cls()
        try:
            with upload.path.open("wb") as file:
                async for chunk in request.stream():
                    file.write(chunk)
        except OSError as error:
            message = _("there is no room for the file in {path}", path=upload.path.parents[1])
            raise ValueError(message) from error
        return upload


async def read_bytes(request: Request) -> bytes:
    most = MAX_REQUEST_BYTES
    too_large = HTTPException(413, _("a request may have at most {most:,} bytes", most=most))
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    return bytes(body)


def parsed(body: bytes) -> object:
    try:
        # Not msgspec's parser, which refuses the half surrogate pairs that a browser may send.
        return json.loads(body)
    except RecursionError:
        raise ValueError(_("the request is nested too deeply")) from None
    except ValueError as error:
        raise ValueError(_("the request is not JSON: {cause}", cause=error)) from None


def asked_in(request: Request, record: object, kind: type[T], *, strict: bool) -> T:
    """The request's fields as this type. One that is null counts as absent."""
    if isinstance(record, dict):
        record = {name: value for name, value in record.items() if value is not None}
        record["lang"] = request.state.lang = language(record.get("lang", ENGLISH))
    return typed_json.converted(record, kind, _("the request"), strict=strict)


def converted(record: object, kind: type[T]) -> T:
    return typed_json.converted(record, kind, _("the record"))


def as_line(record: Json) -> bytes:
    # In ASCII, because text from a request may hold half a surrogate pair.
    return json.dumps(record, separators=(",", ":"), allow_nan=False).encode("ascii") + b"\n"


def answer(record: Json, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(as_line(record), status, headers, "application/json")
