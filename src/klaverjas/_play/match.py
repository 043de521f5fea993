"""What the matches of both games share: their course, their shuffles and their saved form."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from .._errors import InvalidDealError
from .._input.keys import stored, value_of
from .._input.values import quoted, seed_number
from .._pack import seat_after
from .tricks import OpenDeal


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

    def __init__(self, first_leader: str, seed: int | None) -> None:
        self._first_leader, self._seed = first_leader, match_seed(seed)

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

    def to_dict(self) -> dict[str, Any]:
        """For JSON. It holds the hidden cards and the seed."""
        at_start = {"leader": self._first_leader, "seed": self._seed}
        settings = {
            name: at_start[name] if name in at_start else getattr(self, name)
            for name in self._SETTINGS
        }
        return {"format": self._FORMAT, "version": 1, **settings, "history": self._history()}

    @classmethod
    def from_dict(cls, record: object) -> Self:
        """Replays a saved match under the rules."""
        kind = cls._FORMAT
        if isinstance(record, Mapping) and (found := value_of(record, "format")) != kind:
            raise InvalidDealError(f"this is no {kind}: its format is {quoted(found)}")
        required = ("format", "version", "history", *cls._SETTINGS)
        # A file that `saves` wrote also says how well each computer seat plays.
        record = stored(record, f"the {kind}", required, ("levels",))
        if not isinstance(record["history"], list) or not record["history"]:
            raise InvalidDealError(f'the "history" of the {kind} must be a list of deals')
        match = cls(**{name: record[name] for name in cls._SETTINGS})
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
    def _history(self) -> list[dict[str, Any]]:
        """An entry for each deal."""

    @abstractmethod
    def _restore(self, entry: object) -> None:
        """Replaces the current deal by an entry of `_history`."""
