"""Klaverjas deals as people type them: the contract in words, then one trick to a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from .._errors import InvalidDealError
from .._pack import SEATS, seat_after
from ..words import SUIT_NAMES
from .notation import MAX_TEXT, parse_card, parse_seat, parse_suit, split_cards
from .spellings import SEAT_WORDS

TRICKS = 8

_KEYWORDS = {
    word: key
    for key, words in {
        "trump": "trump trumps troef troefkleur",
        "declarer": "declarer maker makers plays played makes made "
        "speler speelt speelde gaat ging maakt maakte gemaakt",
        "leader": "leader lead leads led uitkomst uitkomer uitkomen uit voorhand start begint",
        "dealer": "dealer deals deler deelt gever geeft",
        "signals": "signals seinen",
    }.items()
    for word in words.split()
}
_FILLERS = {
    *("is", "are", "was", "has", "the", "and", "in", "rules"),
    *("heeft", "de", "en", "op", "komt", "kwam", "regels"),
}
# These need no suit: they are the two highest trumps.
_TRUMP_NAMES = ("JAS", "NEL")
_RULES = re.compile(r"(rotterdam|amsterdam)(?:se?)?")
_SIGNALS = {
    **dict.fromkeys(("standard", "standaard", "yes", "ja"), "standard"),
    **dict.fromkeys(("none", "geen", "no", "nee"), "none"),
}
_COMMENT = re.compile(r"(?:#|//|```).*")
_TITLE = re.compile(r"(?:deal|spel) ?\d+\b[:.]?", re.IGNORECASE)
# A bare 7 or 8 may be the rank of the first card.
_NUMBER = re.compile(
    r"(?:slag|trick) ?(\d)\b[:.)]?|(\d)(?:e|st|nd|rd|th)? (?:slag|trick)\b:?|(\d) ?[:.)]|([1-6])\s",
    re.IGNORECASE,
)
_ROEM = re.compile(r"\(?\+? ?\b(?:\d?[2-9]0|\d[01]0) roem\)?|\(?\broem:? ?\d+\)?", re.IGNORECASE)
_SEAT_LABEL = re.compile(rf"\b(?:({'|'.join(SEAT_WORDS)})\b:?|([NESWOZ]):)", re.IGNORECASE)


@dataclass
class _Typed:
    line: int
    facts: dict[str, Any] = field(default_factory=dict)
    cards: list[str] = field(default_factory=list)
    # The seat that the text names for a card, by its place in the deal.
    seats: dict[int, str] = field(default_factory=dict)
    tricks: int = 0
    error: tuple[int, ValueError] | None = None

    def state(self, key: str, value: str) -> None:
        if self.facts.setdefault(key, value) != value:
            problem = _("the {key} is given twice: {first} and {second}")
            raise InvalidDealError(problem.format(key=key, first=self.facts[key], second=value))

    def result(self) -> tuple[int, object]:
        seats = {"seats": self.seats} if self.seats else {}
        return self.error or (self.line, {**self.facts, "played": self.cards, **seats})


def typed_deals(text: str) -> Iterator[tuple[int, object]]:
    """Each deal with its first line, or its first error with the line of that."""
    deal: _Typed | None = None
    for number, raw in enumerate(text.split("\n"), start=1):
        line = " ".join(_COMMENT.sub("", raw).replace("\ufeff", "").split()).lstrip("-*•| ")
        if not line:
            continue
        title = _TITLE.match(line)
        is_heading = bool(title) or _is_heading(line)
        if deal and deal.tricks and (is_heading or deal.tricks >= TRICKS):
            yield deal.result()
            deal = None
        deal = deal or _Typed(number)
        try:
            if len(line) > MAX_TEXT:
                raise InvalidDealError(_("a line has at most {most} characters", most=MAX_TEXT))
            if is_heading:
                _read_heading(deal, line[title.end() if title else 0 :])
            else:
                _read_tricks(deal, line)
        except ValueError as error:
            deal.error = deal.error or (number, error)
    if deal:
        yield deal.result()


def _words(text: str) -> list[str]:
    words = re.findall(r"\w+|[♣♦♥♠♧♢♡♤❤]", text[:MAX_TEXT].lower())
    return [word for word in words if word not in _FILLERS]


def _is_heading(line: str) -> bool:
    return any(word in _KEYWORDS or _RULES.fullmatch(word) for word in _words(line))


def _read_heading(deal: _Typed, line: str) -> None:
    """Such as "troef: harten", "Zuid speelt harten, West komt uit" or "trump H leader W"."""
    words = _words(line)
    for word in words:
        if rules := _RULES.fullmatch(word):
            deal.state("rules", rules[1])
    keys = [_KEYWORDS[word] for word in words if word in _KEYWORDS]
    values = [word for word in words if word not in _KEYWORDS and not _RULES.fullmatch(word)]
    if "declarer" in keys and "trump" not in keys and len(values) == len(keys) + 1:
        keys.insert(keys.index("declarer") + 1, "trump")
    if len(keys) != len(values):
        problem = _('cannot read {text}: write the contract as in "South plays hearts, West leads"')
        raise InvalidDealError(problem.format(text=quoted(line)))
    for key, value in zip(keys, values, strict=True):
        if key == "trump":
            deal.state(key, parse_suit(value))
        elif key == "signals":
            deal.state(key, _SIGNALS.get(value, value))
        elif key == "dealer":
            deal.state("leader", seat_after(parse_seat(value)))
        else:
            deal.state(key, parse_seat(value))


def _read_tricks(deal: _Typed, line: str) -> None:
    deal.tricks += 1
    if numbered := _NUMBER.match(line):
        if (given := int("".join(numbered.groups("")))) != deal.tricks:
            problem = _("this is trick {trick} of the deal, but it is numbered {given}")
            raise InvalidDealError(problem.format(trick=deal.tricks, given=given))
        line = line[numbered.end() :]
    line = _ROEM.sub("", line)
    seats = [parse_seat(name or letter) for name, letter in _SEAT_LABEL.findall(line)]
    line = _SEAT_LABEL.sub(" ", line).strip()
    cards = _cards_in(deal, line)
    if line.startswith(f"{deal.tricks} ") and len(rest := _cards_in(deal, line[2:])) == len(SEATS):
        cards = rest if _are_cards(rest) else cards
    for card in cards:
        parse_card(card)
    if not cards or len(cards) % len(SEATS):
        raise InvalidDealError(
            _("trick {trick} has {count} cards, not four", trick=deal.tricks, count=len(cards))
        )
    if len(seats) not in (0, 1, len(cards)):
        raise InvalidDealError(_("name the seat of every card, or only the one that leads"))
    deal.seats.update(enumerate(seats, start=len(deal.cards)))
    deal.cards += cards
    deal.tricks = len(deal.cards) // len(SEATS)


def _cards_in(deal: _Typed, line: str) -> list[str]:
    # A comma ends a card, or "nel, harten aas" would start with "nel harten".
    cards = [card for part in re.split("[,;]", line) for card in split_cards(part)]
    if "trump" not in deal.facts:
        return cards
    trump = SUIT_NAMES[deal.facts["trump"]]
    return [trump + card if card.upper() in _TRUMP_NAMES else card for card in cards]


def _are_cards(texts: list[str]) -> bool:
    try:
        return all(map(parse_card, texts))
    except ValueError:
        return False
