"""What the matches of both games share: their course, their shuffles and their saved form."""

import copy
import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

import msgspec

from damcore_support.catalogue import _
from damcore_support.checks import quoted, seed_number

from .._errors import InvalidDealError
from .._input.keys import parsed, value_of
from .._input.notation import parse_seat
from .._pack import seat_after
from .tricks import OpenDeal

MAX_REDOS = 200


class SavedMatch(msgspec.Struct, kw_only=True):
    """The saved form. Each game adds its settings, which are the arguments of its `Match`."""

    format: str
    version: int
    leader: str
    seed: int
    history: Annotated[list[Any], msgspec.Meta(min_length=1)]
    taken_back: Annotated[int, msgspec.Meta(ge=0, le=10**8)] = 0
    # For each `undo` that can be redone: the history as it was, from the deal that it went back to.
    undone: list[list[Any]] = []
    # What `saves` keeps beside the match.
    levels: Any = None
    hints: Any = None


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
    _SAVED: ClassVar[type[SavedMatch]]

    def __init__(self, first_leader: str, seed: int | None) -> None:
        self._first_leader, self._seed = first_leader, match_seed(seed)
        # How often `undo` was used.
        self.taken_back = 0
        # As in the saved form. They hold only as long as the match is at `_undone_at`.
        self._undone: list[list[Any]] = []
        self._undone_at = 0, 0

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
            raise InvalidDealError(_("the match is over"))
        if self.phase != "scored":
            raise InvalidDealError(_("the last deal is not finished"))
        self._deal_cards(shuffler(self._seed, self.number))

    def can_undo(self, seat: str) -> bool:
        return self._last_choice(seat) is not None

    def undo(self, seat: str) -> None:
        """Takes back the last card or call of `seat`, and all that came after it."""
        if (place := self._last_choice(seat)) is None:
            raise InvalidDealError(_("there is nothing to take back"))
        record, (number, kept) = self.to_dict(), place
        undone = [*record.get("undone", []), self._history()[number:]][-MAX_REDOS:]
        del record["history"][number + 1 :]
        entry = record["history"][number]
        for choices in (entry.get("calls", []), entry["played"]):
            del choices[kept:]
            kept -= len(choices)
        self._become(record | {"taken_back": self.taken_back + 1, "undone": undone})

    @property
    def redos(self) -> int:
        """How often `redo` can be used. A new call, card or deal makes it 0."""
        return len(self._undone) if self._undone_at == self._position() else 0

    def redo(self) -> None:
        """Puts back what the last `undo` took."""
        if not self.redos:
            raise InvalidDealError(_("there is nothing to put back"))
        history = self._history()[:-1] + self._undone[-1]
        self._become(self.to_dict() | {"history": history, "undone": self._undone[:-1]})

    def _become(self, record: dict[str, Any]) -> None:
        vars(self).update(vars(self.from_dict(record)))

    def _position(self) -> tuple[int, int]:
        return self.number, len(self._choosers(self.number - 1))

    def _last_choice(self, seat: str) -> tuple[int, int] | None:
        """The index of its deal, and the number of choices before it in that deal."""
        seat = parse_seat(seat, self._SEATS)
        for number in reversed(range(self.number)):
            if own := [index for index, each in enumerate(self._choosers(number)) if each == seat]:
                return number, own[-1]
        return None

    def to_dict(self) -> dict[str, Any]:
        """For JSON. It holds the hidden cards and the seed."""
        defaults = {field.name: field.default for field in msgspec.structs.fields(self._SAVED)}
        facts = self._settings() | {"taken_back": self.taken_back}
        used = {name: value for name, value in facts.items() if value != defaults[name]}
        if self.redos:
            used["undone"] = copy.deepcopy(self._undone)
        return {"format": self._FORMAT, "version": 1, **used, "history": self._history()}

    @classmethod
    def _setting_names(cls) -> list[str]:
        own = set(cls._SAVED.__struct_fields__) - set(SavedMatch.__struct_fields__)
        return ["leader", "seed", *sorted(own)]

    def _settings(self) -> dict[str, Any]:
        """The arguments with which the match began."""
        at_start = {"leader": self._first_leader, "seed": self._seed}
        return at_start | {n: getattr(self, n) for n in self._setting_names() if n not in at_start}

    @classmethod
    def from_dict(cls, record: object) -> Self:
        """Replays a saved match under the rules."""
        if isinstance(record, Mapping) and (found := value_of(record, "format")) != cls._FORMAT:
            raise InvalidDealError(
                _("this is no {kind}: its format is {found}", kind=cls._FORMAT, found=quoted(found))
            )
        saved = parsed(record, cls._SAVED, _("the match"))
        match = cls(**{name: getattr(saved, name) for name in cls._setting_names()})
        match.taken_back = saved.taken_back
        for number, entry in enumerate(saved.history, start=1):
            try:
                if number > 1:
                    match.next_deal()
                match._restore(entry)
            except ValueError as error:
                raise InvalidDealError(
                    _("deal {number}: {error}", number=number, error=error)
                ) from error
        match._undone, match._undone_at = saved.undone, match._position()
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
