"""From typed lines to the JSON objects of deals.

Whatever a line holds is used, refused, or kept among the "claims", which the deal then checks.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from damcore_support.catalogue import _

from ..._errors import InvalidDealError
from ..._pack import SEATS
from ...words import SUIT_NAMES
from ..notation import (
    MAX_TEXT,
    is_card,
    parse_card,
    parse_cards,
    parse_seat,
    single_cards,
    split_cards,
)
from ..spellings import CLEAR_SUITS, SEAT_WORDS
from .headings import Fact, any_word, is_heading, read_heading
from .results import split_notes, split_result

TRICKS = 8  # and so many cards are a hand

_BIDDING_KEYS = ("method", "offered", "passes", "first_speaker")
# These need no suit: they are the two highest trumps.
_TRUMP_NAMES = ("JAS", "NEL")
_COMMENT = re.compile(r"(?:#|//|```).*")
_TITLE = re.compile(r"(?:deal|spel) ?\d+\b[:.]?", re.IGNORECASE)
# A bare 7 or 8 may be the rank of the first card.
_NUMBER = re.compile(
    r"(?:slag|trick) ?(\d)\b[:.)]?|(\d)(?:e|st|nd|rd|th)? (?:slag|trick)\b:?|(\d) ?[:.)]|"
    r"([1-6])[\s;,]|([78])(?:;|,(?! ))",
    re.IGNORECASE,
)
_SEAT_LABEL = re.compile(rf"\b(?:({'|'.join(SEAT_WORDS)})\b:?|([NESWOZ]):)", re.IGNORECASE)


@dataclass
class _Typed:
    line: int
    facts: dict[str, Any] = field(default_factory=dict)
    passed: list[str] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)
    # The seat that the text names for a card, by its place in the deal.
    seats: dict[int, str] = field(default_factory=dict)
    claims: list[dict[str, Any]] = field(default_factory=list)
    tricks: int = 0
    error: tuple[int, ValueError] | None = None

    @property
    def all_passed(self) -> bool:
        return self.facts.get("passes") == len(SEATS) or len(self.passed) >= len(SEATS)

    @property
    def trump(self) -> str | None:
        return self.facts.get("trump", None if self.all_passed else self.facts.get("offered"))

    def state(self, facts: list[Fact]) -> None:
        for key, value in facts:
            if key == "passed":
                self.passed.append(value)
            elif (first := self.facts.setdefault(key, value)) != value:
                problem = _("the {key} is given twice: {first} and {second}")
                raise InvalidDealError(problem.format(key=key, first=first, second=value))

    def claim(self, line: int, facts: list[Fact]) -> None:
        place = {"line": line, "trick": self.tricks}
        self.claims += [{"kind": kind, "value": value, **place} for kind, value in facts]

    def result(self) -> tuple[int, object]:
        bidding = self._bidding()
        more = {"bidding": bidding, "seats": self.seats, "claims": self.claims}
        record = self.facts | {"played": self.cards} | {k: v for k, v in more.items() if v}
        return self.error or (self.line, record)

    def _bidding(self) -> dict[str, Any]:
        """Takes it out of the facts."""
        all_passed = self.all_passed
        bidding = {key: self.facts.pop(key) for key in _BIDDING_KEYS if key in self.facts}
        # After four passes "verplicht" says only that somebody had to play.
        if self.facts.pop("forced", False) and not all_passed:
            if bidding or self.passed:
                problem = _("nobody can pass unless a suit is offered or bidding is free")
                self.error = self.error or (self.line, InvalidDealError(problem))
            return {"method": "forced"}
        if self.passed:
            bidding["passed"] = self.passed
        if bidding and not bidding.keys() & {"method", "offered"}:
            self.claim(self.line, [("turned", True)])
        if bidding and bidding.setdefault("method", "turned") == "turned" and not all_passed:
            suit = bidding.setdefault("offered", self.facts.get("trump"))
            self.facts.setdefault("trump", suit)
        return bidding


def typed_deals(text: str) -> Iterator[tuple[int, object]]:
    """Each deal with its first line, or its first error with the line of that."""
    deal: _Typed | None = None
    for number, raw in enumerate(text.split("\n"), start=1):
        line = " ".join(_COMMENT.sub("", raw).replace("\ufeff", "").split()).lstrip("-*•|> ")
        if not line.strip("-=_~"):
            continue
        title, is_too_long = _TITLE.match(line), len(line) > MAX_TEXT
        line = line[title.end() if title else 0 : MAX_TEXT].strip()
        kind = _kind_of(deal, line)
        is_next = title or kind == "heading" or (kind == "trick" and deal and deal.tricks >= TRICKS)
        if deal and deal.tricks and is_next:
            yield deal.result()
            deal = None
        deal = deal or _Typed(number)
        try:
            if is_too_long:
                raise InvalidDealError(_("a line has at most {most} characters", most=MAX_TEXT))
            _read_line(deal, kind, line, number)
        except ValueError as error:
            deal.error = deal.error or (number, error)
    if deal:
        yield deal.result()


def _kind_of(deal: _Typed | None, line: str) -> str:
    """One of "result", "heading", "trick" and "remark"."""
    if not (rest := split_result(line)[0]):
        return "result"
    bare = _SEAT_LABEL.sub(
        " ", split_notes(rest[number.end() if (number := _NUMBER.match(rest)) else 0 :])[0]
    )
    texts = _cards_in(bare, "H")
    cards = sum(map(is_card, texts))
    if cards < len(SEATS) - 1 and is_heading(rest):
        try:
            read_heading(rest)
        except ValueError:
            # Among the tricks it is a remark, and after them too unless it names a suit.
            tricks = deal.tricks if deal else 0
            if tricks and (tricks < TRICKS or not re.search(any_word(CLEAR_SUITS), rest.upper())):
                return "remark"
        return "heading"
    is_sentence = cards < len(SEATS) - 1 and len(texts) - cards > cards
    return "remark" if is_sentence or not texts else "trick"


def _read_line(deal: _Typed, kind: str, line: str, number: int) -> None:
    rest, result = (line, []) if kind == "remark" else split_result(line)
    if kind == "remark":
        deal.claim(number, [("remark", line)])
    elif kind == "heading":
        deal.state(read_heading(rest))
    elif kind == "trick" and not deal.tricks and (hand := _hand_in(rest)):
        deal.claim(number, [("hand", hand)])
    elif kind == "trick":
        deal.claim(number, _read_tricks(deal, rest))
    deal.claim(number, result)


def _hand_in(line: str) -> dict[str, list[str]] | None:
    """A seat and its eight cards, as they may stand above the tricks."""
    if label := _SEAT_LABEL.match(line):
        cards = split_cards(line[label.end() :])
        if len(cards) == TRICKS and all(map(is_card, cards)):
            return {parse_seat(label[1] or label[2]): parse_cards(cards)}
    return None


def _read_tricks(deal: _Typed, line: str) -> list[Fact]:
    """Returns what the line says beside the cards."""
    deal.tricks += 1
    if numbered := _NUMBER.match(line):
        if (given := int("".join(numbered.groups("")))) != deal.tricks:
            problem = _("this is trick {trick} of the deal, but it is numbered {given}")
            raise InvalidDealError(problem.format(trick=deal.tricks, given=given))
        line = line[numbered.end() :]
    line, notes = split_notes(line)
    for aside in re.findall(r"\([^()]*\)", line):
        if (texts := single_cards(_SEAT_LABEL.sub(" ", aside))) and not all(map(is_card, texts)):
            line = line.replace(aside, " ")
            notes.append(("remark", aside))
    labels = list(_SEAT_LABEL.finditer(line))
    seats = [parse_seat(label[1] or label[2]) for label in labels]
    if len(labels) in (1, 2, 5) and not single_cards(line[labels[-1].end() :]):
        notes.append(("seat", seats.pop()))
    line, trump = _SEAT_LABEL.sub(" ", line).strip(), deal.trump
    cards = _cards_in(line, trump)
    if line.startswith(f"{deal.tricks} ") and len(rest := _cards_in(line[2:], trump)) == len(SEATS):
        cards = rest if all(map(is_card, rest)) else cards
    for card in cards:
        parse_card(card)
    if not cards or len(cards) % len(SEATS):
        problem = _("trick {trick} has {count} cards, not four")
        raise InvalidDealError(problem.format(trick=deal.tricks, count=len(cards)))
    if len(seats) not in (0, 1, len(cards)):
        raise InvalidDealError(_("name the seat of every card, or only the one that leads"))
    deal.seats.update(enumerate(seats, start=len(deal.cards)))
    deal.cards += cards
    deal.tricks = len(deal.cards) // len(SEATS)
    return notes


def _cards_in(line: str, trump: str | None) -> list[str]:
    # A comma ends a card, or "nel, harten aas" would start with "nel harten".
    cards = [card for part in re.split("[,;]", line) for card in single_cards(part)]
    if any(card.upper() in _TRUMP_NAMES for card in cards):
        suit = SUIT_NAMES[trump] if trump else ""
        return [suit + card if card.upper() in _TRUMP_NAMES else card for card in cards]
    if all(map(is_card, cards)):
        return cards
    by_suit = split_cards(line)
    return by_suit if all(map(is_card, by_suit)) else cards
