"""What the matches of both games share: their shuffles and their saved form."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ._errors import InvalidDealError
from ._inputs import quoted, seed_number, stored


def match_seed(seed: int | None) -> int:
    # 53 bits survive any JSON reader.
    return random.SystemRandom().getrandbits(53) if seed is None else seed_number(seed)


def shuffler(seed: int, number: int) -> random.Random:
    """The source of chance for one deal of a match."""
    return random.Random(f"{seed}/{number}")


def saved_match(record: object, kind: str, keys: Sequence[str]) -> Mapping[str, Any]:
    """The fields of a saved match of this kind; "history" is a list with at least one entry."""
    if isinstance(record, Mapping) and record.get("format") != kind:
        raise InvalidDealError(f"this is no {kind}: its format is {quoted(record.get('format'))}")
    record = stored(record, f"the {kind}", ("version", "seed", "history", *keys))
    if not isinstance(record["history"], list) or not record["history"]:
        raise InvalidDealError(f'the "history" of the {kind} must be a list of deals')
    return record


@contextmanager
def reading_deal(number: int) -> Iterator[None]:
    """Names the deal in an error about a saved match."""
    try:
        yield
    except ValueError as error:
        raise InvalidDealError(f"deal {number}: {error}") from error
