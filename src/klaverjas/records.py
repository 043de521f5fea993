"""Text with deals or matches: JSON objects, one to a line, spread over several lines or in an
array; or klaverjas deals as people type them, one trick to a line."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, TextIO

from damcore_support.catalogue import _
from damcore_support.checks import quoted
from damcore_support.typed_json import converted

from ._input.keys import given_twice, value_of
from ._input.notation import parse_card, parse_seat
from ._input.typed.deals import typed_deals
from ._klaverjas.rules.bidding import PASS
from ._klaverjas.rules.deal import Deal
from ._pack import SEATS, SUITS
from .limits import LEVELS, parse_level

MAX_RECORD = 1 << 20

# White space, comments, Markdown fences, and the punctuation of an array of objects.
_BETWEEN = re.compile(r"(?:[\s\ufeff,\]]+|(?:#|//|```).*|\[(?=\s*(?:\{|\Z)))++")
_MORE_OF_OBJECT = re.compile(r'["}].*')


def read_values(file: TextIO) -> Iterator[tuple[int, object]]:
    """Each value with its first line. In place of one that cannot be read comes a ValueError."""
    return _values(_lines(file))


def read_deals(file: TextIO) -> Iterator[tuple[int, object]]:
    """As `read_values`, but text without any JSON object is read as typed deals.

    Each of those comes as the JSON object of a deal, with as much as the text tells.
    """
    head, size = list[str](), 0
    while line := file.readline(MAX_RECORD + 1):
        if "{" in line.partition("#")[0]:
            return _values(chain(head, _lines(file, line)))
        head.append(line)
        if (size := size + len(line)) > MAX_RECORD:
            problem = _("a file of typed deals has at most {most:,} characters", most=MAX_RECORD)
            return iter([(len(head), ValueError(problem))])
    return typed_deals("".join(head))


def deal_with_notes(record: object, rules: str, signals: str) -> tuple[Deal, list[str]]:
    """As `Deal.from_dict`, for a page that shows the warnings itself."""
    return Deal._read(record, rules, signals)


def completed(record: object, defaults: Mapping[str, object]) -> object:
    """A JSON object with `defaults` for the keys that it lacks; any other value as it is."""
    if not isinstance(record, Mapping):
        return record
    return {**record, **{key: v for key, v in defaults.items() if value_of(record, key) is None}}


def hints_in(record: object) -> dict[int, list[str]]:
    """The cards and calls of a saved match that followed a hint, by the number of the deal."""
    given = converted(value_of(record, "hints") or {}, dict[int, list[str]], "hints")
    return {
        number: [each if each in (*SUITS, PASS) else parse_card(each) for each in choices]
        for number, choices in given.items()
    }


def levels_in(record: object, seats: Sequence[str] = SEATS) -> dict[str, str]:
    """Of the computer seats in a saved match, or in a deal of a contest."""
    if isinstance(players := value_of(record, "players"), Mapping):
        return {seat: name for seat, name in players.items() if name in LEVELS}
    given = converted(value_of(record, "levels") or {}, dict[str, str], "levels")
    levels = {parse_seat(seat, seats): parse_level(name) for seat, name in given.items()}
    if len(levels) < len(given):
        raise ValueError(_("the level of a seat is given twice"))
    return levels


def is_deal(record: object) -> bool:
    return any(value_of(record, key) is not None for key in ("hands", "played"))


def game_of(deal: object) -> str:
    return "klaverjas" if value_of(deal, "turned") is None else "klaberjass"


def is_match(record: object) -> bool:
    """Whether a JSON value is meant as a saved match, and not as a single deal."""
    return value_of(record, "history") is not None and not is_deal(record)


def _lines(file: TextIO, line: str = "") -> Iterator[str]:
    """From `line` on. One that is too long comes as filler, so that no part counts as a value."""
    while rest := (line := line or file.readline(MAX_RECORD + 1)):
        while len(rest) > MAX_RECORD and not rest.endswith("\n"):
            rest = file.readline(MAX_RECORD + 1)  # `decoded` refuses a line that never ends
        yield line if rest is line else f"{'~' * (MAX_RECORD + 1)}\n"
        line = ""


def _values(lines: Iterator[str]) -> Iterator[tuple[int, object]]:
    text, line, is_broken = "", 1, False
    while text := text or next(lines, ""):
        if skipped := _BETWEEN.match(text) or (is_broken and _MORE_OF_OBJECT.match(text)):
            end = skipped.end()
        else:
            text, value, end = _next_value(text, lines)
            is_broken = isinstance(value, ValueError)
            yield line, value
        line += text.count("\n", 0, end)
        text = text[end:]


def _next_value(text: str, lines: Iterator[str]) -> tuple[str, object, int]:
    """The text with the lines that the value needed, the value, and where it ends."""
    while True:
        try:
            return text, *_DECODER.raw_decode(text)
        except json.JSONDecodeError as error:
            rest, size = text[error.pos :].strip(), len(text)
            # Doubling the text keeps the repeated parsing cheap.
            while not rest and len(text) <= min(2 * size, MAX_RECORD) and (more := next(lines, "")):
                text += more
            if len(text) > size:
                continue
            problem: str = _("this is not JSON: it ends too soon")
            if size > MAX_RECORD:
                problem = _("a line or a deal has at most {most:,} characters", most=MAX_RECORD)
            elif rest:
                unread = _("this is not JSON: {text} is unexpected at character {place}")
                problem = unread.format(text=quoted(rest[:20]), place=error.pos + 1)
        except RecursionError:
            problem = _("{what} is nested too deeply", what="JSON")
        except ValueError as error:
            problem = str(error)
        return text, ValueError(problem), len(text.partition("\n")[0])


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record and record[key] != value:
            raise ValueError(given_twice(key))
        record[key] = value
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
