"""What the tags say about a game, however its source spells them."""

import re
import unicodedata
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from itertools import count

from anyascii import anyascii

from ..pieces import WHITE
from ..variants import VARIANTS

_UNKNOWN = re.compile(r"[?.*\s-]*")
_SEPARATORS = re.compile(r"[\s,.;:/()\[\]'\"`_-]+")
_SCORE = re.compile(r"([0-9]{1,3}|1/2)-([0-9]{1,3}|1/2)")
_DATE_TAGS = ("Date", "UTCDate", "Datum", "EventDate")
_YEAR = re.compile(r"[12][0-9]{3}")
_DATE_PART = re.compile(r"[0-9]+|\?+|[a-z]{3,}")
_RUN_TOGETHER = re.compile(r"^([12][0-9]{3})([01][0-9])([0-3][0-9])$")
# How their names begin in English, Dutch, German, French and Russian.
_MONTHS = (
    *("jan yanv", "feb fev", "mar maa mrt", "apr avr", "may mei mai", "jun juin iyun"),
    *("jul juil iyul", "aug aou avg", "sep sen", "oct okt", "nov noya", "dec dez dek"),
)


class Outcome(IntEnum):
    WHITE_WON = 0
    DRAW = 1
    BLACK_WON = 2
    UNKNOWN = 3


def is_known(value: str) -> bool:
    return not _UNKNOWN.fullmatch(value)


def values_of(name: str, tags: Mapping[str, str]) -> list[str]:
    """The known values of White, White2 and so on. Those come from other sources of the game."""
    values = [tags[name]] if is_known(tags.get(name, "")) else []
    for number in count(2):
        if (value := tags.get(f"{name}{number}")) is None:
            break
        values.append(value)
    return values


def has_players(tags: Mapping[str, str]) -> bool:
    return any(values_of(side, tags) for side in ("White", "Black"))


def folded(text: str) -> str:
    """In lower-case ASCII, so without accents and with other scripts spelt out."""
    if not text.isascii():
        text = anyascii(unicodedata.normalize("NFC", text).lower())
    return " ".join(text.lower().split())


def words_of(name: str) -> list[str]:
    return [word for word in _SEPARATORS.split(folded(name)) if word]


@lru_cache(maxsize=1024)
def outcome_of(result: str, variant: str) -> Outcome:
    """A score names the side that moves first first, except that 2-0 is always White's."""
    score = _SCORE.fullmatch(VARIANTS[variant].written_result(result))
    if not score or result == "0-0":
        return Outcome.UNKNOWN
    first, second = (0.5 if "/" in part else int(part) for part in score.groups())
    if first == second:
        return Outcome.DRAW
    is_whites = (first > second) == (VARIANTS[variant].first_to_move == WHITE)
    return Outcome.WHITE_WON if is_whites else Outcome.BLACK_WON


def date_of(tags: Mapping[str, str], names: tuple[str, ...] = _DATE_TAGS) -> int:
    """As YYYYMMDD, with zeros for what is unknown. Of several sources, the most precise."""
    for name in names:
        if name in tags and (dates := list(filter(None, map(read_date, values_of(name, tags))))):
            return max(dates, key=precision)
    return 0


def precision(date: int) -> int:
    """0 for no date, and up to 3 for a day."""
    return bool(date) + bool(date % 10_000) + bool(date % 100)


@lru_cache(maxsize=32_768)
def read_date(text: str) -> int:
    """The year comes first, or else the day does. Without a year of four digits it is unknown."""
    parts = _DATE_PART.findall(_RUN_TOGETHER.sub(r"\1 \2 \3", folded(text[:80])))
    months = {part: month for part in parts if (month := _month_named(part))}
    parts = [part for part in parts if part in months or not part.isalpha()]
    at = next((at for at, part in enumerate(parts) if _YEAR.fullmatch(part)), None)
    if at is None:
        return 0
    others = parts[1:3] if at == 0 else parts[at - 1 :: -1][:2]
    others.sort(key=lambda part: part not in months)
    numbers = [months.get(part) or (int(part) if part.isdigit() else 0) for part in others]
    month, day = [*numbers, 0, 0][:2]
    if at and 0 < day <= 12 < month:
        month, day = day, month
    year = 10_000 * int(parts[at])
    return year + 100 * month + day * (day <= 31) if 1 <= month <= 12 else year


def _month_named(word: str) -> int:
    found = (n for n, names in enumerate(_MONTHS, start=1) if word.startswith((*names.split(),)))
    return next(found, 0)
