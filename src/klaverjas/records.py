"""Text with deals or matches as JSON objects: one to a line, spread over several lines, or in
an array."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from ._input.keys import value_of
from ._input.values import quoted

__all__ = ["is_match", "read_values"]

MAX_RECORD = 1 << 20

# White space, comments, Markdown fences, and the punctuation of an array of objects.
_BETWEEN = re.compile(r"(?:[\s\ufeff,\]]+|(?:#|//|```).*|\[(?=\s*(?:\{|\Z)))*+")
_REST_OF_LINE = re.compile(r".*")


def read_values(file: TextIO) -> Iterator[tuple[int, object]]:
    """Each value with its first line. In place of one that cannot be read comes a ValueError."""
    text, line, is_broken = "", 1, False
    while text := text or _whole_line(file):
        end = _length(_BETWEEN, text)
        if not end and is_broken and text[0] in '"}':
            end = _length(_REST_OF_LINE, text)  # More of the object that was reported.
        elif not end:
            text, value, end = _next_value(text, file)
            is_broken = isinstance(value, ValueError)
            yield line, value
        line += text.count("\n", 0, end)
        text = text[end:]


def is_match(record: object) -> bool:
    """Whether a JSON value is meant as a saved match, and not as a single deal."""
    return value_of(record, "history") is not None and value_of(record, "hands") is None


def _length(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.match(text)
    return found.end() if found else 0


def _whole_line(file: TextIO) -> str:
    """A line that is too long comes back as filler, so that no part of it counts as a value."""
    line = rest = file.readline(MAX_RECORD + 1)
    while len(rest) > MAX_RECORD and not rest.endswith("\n"):
        rest = file.readline(MAX_RECORD + 1)
    return line if rest is line else f"{'~' * (MAX_RECORD + 1)}\n"


def _next_value(text: str, file: TextIO) -> tuple[str, object, int]:
    """The text with the lines that the value needed, the value, and where it ends."""
    while True:
        try:
            return text, *_DECODER.raw_decode(text)
        except json.JSONDecodeError as error:
            problem = (
                f"this is not JSON: {error.msg.removesuffix(' at')} at character {error.pos + 1}"
            )
            if len(text) > MAX_RECORD:
                problem = f"a line or a deal has at most {MAX_RECORD:,} characters"
            # Doubling the text keeps the repeated parsing cheap.
            elif not text[error.pos :].strip() and (more := file.read(len(text))):
                text += more + _whole_line(file)
                continue
        except RecursionError:
            problem = "this JSON is nested too deeply"
        except ValueError as error:
            problem = str(error).partition(";")[0]
        return text, ValueError(problem), _length(_REST_OF_LINE, text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if record.setdefault(key, value) != value:
            raise ValueError(f"{quoted(key)} is given twice")
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
