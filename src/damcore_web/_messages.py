"""Reading requests within limits, and writing answers."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from damcore_support import typed_json
from damcore_support.catalogue import ENGLISH, _, language

MAX_REQUEST_BYTES = 4_000_000

Json = dict[str, Any]
T = TypeVar("T")

_TROUBLES = {
    "missing": (404, _("this game or match is no longer in {path}")),
    "damaged": (404, _("{path} is damaged, or from a newer damcore")),
    "busy": (409, _("{path} is in use by another program")),
    "unwritable": (
        409,
        _("cannot save in {path} ({cause}): start damcore play with --games and another folder"),
    ),
}


class TroubleError(Exception):
    """With the folder of the games. The page has its own words for each `reason`."""

    def __init__(self, reason: str, path: Path, cause: str | None = None) -> None:
        self.status, message = _TROUBLES[reason]
        super().__init__(message.format(path=path, cause=cause))
        self.reason, self.path = reason, path

    def described(self) -> Json:
        return {"reason": self.reason, "path": str(self.path)}


class Asked(msgspec.Struct, kw_only=True):
    """The base of every request's type."""

    lang: str = ENGLISH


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


def asked_in(request: Request, record: object, kind: type[T]) -> T:
    """The request's fields as this type. One that is null counts as absent."""
    if isinstance(record, dict):
        record = {name: value for name, value in record.items() if value is not None}
        record["lang"] = request.state.lang = language(record.get("lang", ENGLISH))
    return typed_json.converted(record, kind, _("the request"))


def converted(record: object, kind: type[T]) -> T:
    return typed_json.converted(record, kind, _("the record"))


def as_line(record: Json) -> bytes:
    # In ASCII, because text from a request may hold half a surrogate pair.
    return json.dumps(record, separators=(",", ":"), allow_nan=False).encode("ascii") + b"\n"


def answer(record: Json, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(as_line(record), status, headers, "application/json")
