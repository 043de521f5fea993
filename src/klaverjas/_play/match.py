"""What the matches of both games share: their course, their shuffles and their saved form."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from damcore_support.checks import quoted, seed_number, whole_number

from .._errors import InvalidDealError
from .._input.keys import stored, value_of
from .._input.notation import parse_seat
from .._pack import seat_after
from .tricks import OpenDeal

MAX_UNDOS = 10**8


def match_seed(seed: int | None) -> int:
    # 53 bits survive any JSON reader.
    return random.SystemRandom().getrandbits(53) if seed is None else seed_number(seed)


def shuffler(seed: int, number: int) -> random.Random:
    """The source of chance for one deal of a match."""
    return random.Random(f"{seed}/{number}")


class BaseMatch(ABC):
    """Deal after deal, until the game's own rule says that the match is decided."""

    _FORMAT: ClassVar[str]
    _SEATS: ClassVar[Sequence[str]]
    # What a deal is called in this game.
    _DEAL_WORD: ClassVar[str]
    # The constructor's arguments, as they are saved.
    _SETTINGS: ClassVar[Sequence[str]]
    # Those that are saved only if they differ from these defaults, under which 0.1.0 played.
    _OPTIONAL_SETTINGS: ClassVar[Mapping[str, object]] = {}

    def __init__(self, first_leader: str, seed: int | None) -> None:
        self._first_leader, self._seed = first_leader, match_seed(seed)
        # How often `undo` was used.
        self.taken_back = 0

    @property
    @abstractmethod
    def number(self) -> int:
        """Of the current deal, from 1."""

    @property
    @abstractmethod
    def deal(self) -> OpenDeal | None: ...

    @property
    def phase(self) -> str:
        if self.deal is None:
            return "bidding"
        if not self.deal.is_over:
            return "play"
        return "over" if self._is_decided() else "scored"

    @property
    def leader(self) -> str:
        return seat_after(self._first_leader, self.number - 1, self._SEATS)

    @property
    def dealer(self) -> str:
        return seat_after(self.leader, -1, self._SEATS)

    def next_deal(self) -> None:
        if self.phase == "over":
            raise InvalidDealError("the match is over")
        if self.phase != "scored":
            raise InvalidDealError(f"the last {self._DEAL_WORD} is not finished")
        self._deal_cards(shuffler(self._seed, self.number))

    def can_undo(self, seat: str) -> bool:
        return self._last_choice(seat) is not None

    def undo(self, seat: str) -> None:
        """Takes back the last card or call of `seat`, and all that came after it."""
        if (place := self._last_choice(seat)) is None:
            raise InvalidDealError("there is nothing to take back")
        record, (number, kept) = self.to_dict(), place
        del record["history"][number + 1 :]
        entry = record["history"][number]
        for choices in (entry.get("calls", []), entry["played"]):
            del choices[kept:]
            kept -= len(choices)
        vars(self).update(vars(self.from_dict(record | {"taken_back": self.taken_back + 1})))

    def _last_choice(self, seat: str) -> tuple[int, int] | None:
        """The index of its deal, and the number of choices before it in that deal."""
        seat = parse_seat(seat, self._SEATS)
        for number in reversed(range(self.number)):
            if own := [index for index, each in enumerate(self._choosers(number)) if each == seat]:
                return number, own[-1]
        return None

    def to_dict(self) -> dict[str, Any]:
        """For JSON. It holds the hidden cards and the seed."""
        unsaid = {**self._OPTIONAL_SETTINGS, "taken_back": 0}.items()
        facts = self._settings() | {"taken_back": self.taken_back}
        saved = {name: value for name, value in facts.items() if (name, value) not in unsaid}
        return {"format": self._FORMAT, "version": 1, **saved, "history": self._history()}

    def _settings(self) -> dict[str, Any]:
        at_start = {"leader": self._first_leader, "seed": self._seed}
        return {
            name: at_start[name] if name in at_start else getattr(self, name)
            for name in (*self._SETTINGS, *self._OPTIONAL_SETTINGS)
        }

    @classmethod
    def from_dict(cls, record: object) -> Self:
        """Replays a saved match under the rules."""
        kind = cls._FORMAT
        if isinstance(record, Mapping) and (found := value_of(record, "format")) != kind:
            raise InvalidDealError(f"this is no {kind}: its format is {quoted(found)}")
        has_target = "target" in cls._OPTIONAL_SETTINGS and value_of(record, "target") is not None
        needed = [name for name in cls._SETTINGS if name != "length" or not has_target]
        settings = (*cls._SETTINGS, *cls._OPTIONAL_SETTINGS)
        # A file that `saves` wrote also has the levels of the computer seats, and followed hints.
        record = stored(
            record,
            f"the {kind}",
            ("format", "version", "history", *needed),
            (*settings, "taken_back", "levels", "hints"),
        )
        if not isinstance(record["history"], list) or not record["history"]:
            raise InvalidDealError(f'the "history" of the {kind} must be a list of deals')
        match = cls(**{name: record[name] for name in settings if name in record})
        match.taken_back = whole_number("taken_back", record.get("taken_back", 0), 0, MAX_UNDOS)
        for number, entry in enumerate(record["history"], start=1):
            try:
                if number > 1:
                    match.next_deal()
                match._restore(entry)
            except ValueError as error:
                raise InvalidDealError(f"deal {number}: {error}") from error
        return match

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_dict, (self.to_dict(),)

    @abstractmethod
    def _is_decided(self) -> bool:
        """Whether the deal that has just ended was the last."""

    @abstractmethod
    def _deal_cards(self, chance: random.Random) -> None: ...

    @abstractmethod
    def _choosers(self, index: int) -> list[str]:
        """The seat behind each call and card of a deal, in order."""

    @abstractmethod
    def _history(self) -> list[dict[str, Any]]:
        """An entry for each deal."""

    @abstractmethod
    def _restore(self, entry: object) -> None:
        """Replaces the current deal by an entry of `_history`."""
