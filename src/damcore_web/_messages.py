"""Reading requests within limits, and writing answers."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from damcore_support import typed_json
from damcore_support.catalogue import ENGLISH, _, language, languages
from damcore_support.checks import quoted

MAX_REQUEST_BYTES = 1_000_000
MAX_STUDY_BYTES = 4_000_000
LANGUAGES = ("en", "nl")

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


class Fields:
    """A JSON object from the page. A field that is null counts as absent."""

    def __init__(self, record: object, what: str = "the request") -> None:
        if not isinstance(record, dict):
            raise ValueError(f"{what} must be a JSON object")
        self.record = {name: value for name, value in record.items() if value is not None}

    def __contains__(self, name: str) -> bool:
        return name in self.record

    def text(self, name: str, default: str | None = None) -> str:
        value = self._get(name, default)
        if not isinstance(value, str):
            raise ValueError(f"{name} must be text")
        return value

    def texts(self, name: str, most: int) -> list[str]:
        return self._list(name, most, str, "texts")

    def numbers(self, name: str, most: int) -> list[int]:
        return self._list(name, most, int, "whole numbers")

    def parts(self, name: str, most: int) -> list["Fields"]:
        return list(map(Fields, self._list(name, most, dict, "JSON objects")))

    def one_of(self, name: str, choices: Sequence[str], default: str | None = None) -> str:
        value = self.text(name, default)
        if value not in choices:
            raise ValueError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}")
        return value

    def number(self, name: str, lowest: int, highest: int, default: int | None = None) -> int:
        value = self._get(name, default)
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not is_number or not lowest <= value <= highest or value % 1:
            raise ValueError(
                f"{name} must be a whole number from {lowest} to {highest}, not {quoted(value)}"
            )
        return int(value)

    def flag(self, name: str) -> bool:
        value = self._get(name, False)
        if not isinstance(value, bool):
            raise ValueError(f"{name} must be true or false")
        return value

    def part(self, name: str) -> "Fields":
        return Fields(self._get(name, {}), name)

    @property
    def lang(self) -> str:
        return self.one_of("lang", LANGUAGES, LANGUAGES[0])

    def _list(self, name: str, most: int, kind: type, called: str) -> list[Any]:
        values = self._get(name, [])
        if not isinstance(values, list) or not all(isinstance(value, kind) for value in values):
            raise ValueError(f"{name} must be a list of {called}")
        if len(values) > most:
            raise ValueError(f"{name} may have at most {most:,} entries")
        return values

    def _get(self, name: str, default: object) -> Any:
        value = self.record.get(name, default)
        if value is None:
            raise ValueError(f"{name} is missing")
        return value


async def read_bytes(request: Request, most: int = MAX_REQUEST_BYTES) -> bytes:
    too_large = HTTPException(413, _("a request may have at most {most:,} bytes", most=most))
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    return bytes(body)


async def read_fields(request: Request, most: int = MAX_REQUEST_BYTES) -> Fields:
    body = await read_bytes(request, most)
    try:
        return Fields(json.loads(body))
    except RecursionError:
        raise ValueError("the request is nested too deeply") from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise ValueError(f"the request is not JSON: {error}") from None


async def read(request: Request, kind: type[T], most: int = MAX_REQUEST_BYTES) -> T:
    """The request's JSON as this type. A field of it that is null counts as absent."""
    body = await read_bytes(request, most)
    try:
        # Not msgspec's parser, which refuses the half surrogate pairs that a browser may send.
        record = json.loads(body)
    except RecursionError:
        raise ValueError(_("the request is nested too deeply")) from None
    except ValueError as error:
        raise ValueError(_("the request is not JSON: {cause}", cause=error)) from None
    if isinstance(record, dict):
        record = {name: value for name, value in record.items() if value is not None}
        record["lang"] = request.state.lang = language(record.get("lang", ENGLISH))
    return typed_json.converted(record, kind, _("the request"))


def converted(record: object, kind: type[T]) -> T:
    return typed_json.converted(record, kind, _("the record"))


def language_of(request: Request) -> str:
    """That of the request's JSON, once it is read, or else that of its address."""
    lang: str = getattr(request.state, "lang", None) or request.query_params.get("lang", ENGLISH)
    return lang if lang in languages() else ENGLISH


def as_line(record: Json) -> bytes:
    # In ASCII, because text from a request may hold half a surrogate pair.
    return json.dumps(record, separators=(",", ":"), allow_nan=False).encode("ascii") + b"\n"


def answer(record: Json, status: int = 200) -> Response:
    return Response(as_line(record), status, media_type="application/json")


def problem(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return Response(as_line({"error": message}), status, headers, "application/json")
