"""Cards, suits and seats as people write them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice

from damcore_support.catalogue import _, joined, ngettext
from damcore_support.checks import quoted

from .. import _core
from .._errors import AmbiguousCardError, InvalidCardError, InvalidDealError
from .._pack import NUMBER, PACK, SEATS, SUITS, bit, cards_of
from . import spellings
from .by_suit import listed_by_suit
from .spellings import CLEAR_CARDS, LETTER_CARDS, TWO_READINGS

MAX_TEXT = 1000

Cards = str | Iterable[str]
# The same, as JSON.
CardList = str | list[str]

# Emoji keyboards add a variation selector to a suit symbol.
_ONE_SYMBOL = str.maketrans("♧♢♡♤❤", "♣♦♥♠♥", "\ufe0e\ufe0f\u200b\ufeff")
_SEPARATORS = re.compile(r"""[\s,;|/.\-–\[\]{}()'"]+""")
_FILLERS = ("THE", "OF", "AND", "DE", "VAN", "EN")
_RANK, _SYMBOL = "(?:10|[789TJQKAHVB])", "[♣♦♥♠]"
# "JH9H", "B ♥ 9 ♥" and "♥B♥9" have their spaces elsewhere, but can be read in one way only.
_RUN_TOGETHER = ("(?:10|[789TJQKA]) ?[CDHS♣♦♥♠]", f"{_RANK} ?{_SYMBOL}", f"{_SYMBOL} ?{_RANK}")


def _plain(text: object) -> str:
    if not isinstance(text, str):
        return ""
    return unicodedata.normalize("NFKC", text).translate(_ONE_SYMBOL).strip().upper()


def _spelling(text: object) -> str:
    """One card's text as the tables have it."""
    words = _plain(text).replace("-", " ").split()
    return "".join(word for word in words if word not in _FILLERS).replace("OF", "")


def parse_card(text: object) -> str:
    """Reads "JH", "jh", "10♠", "♥B", "RV", "jack of hearts" or "hartenboer"."""
    if isinstance(text, str) and text in NUMBER:
        return PACK[NUMBER[text]]
    spelling = _spelling(text)
    if card := LETTER_CARDS.get(spelling) or CLEAR_CARDS.get(spelling):
        return card
    if spelling == "H":
        raise AmbiguousCardError(spelling)
    problem = _(
        "{text} is not a card: write a rank (7 8 9 T J Q K A) and a suit (C D H S), "
        "as JH, or in Dutch, as ♥B or hartenboer"
    )
    raise InvalidCardError(problem.format(text=quoted(text)))


def is_card(text: str) -> bool:
    return (spelling := _spelling(text)) in LETTER_CARDS or spelling in CLEAR_CARDS


def split_cards(text: str) -> list[str]:
    """The text of each card, whether they are written one by one or by suit."""
    cards = single_cards(text)
    return cards if all(map(is_card, cards)) else listed_by_suit(_plain(text)) or cards


def single_cards(text: str) -> list[str]:
    words = [word for word in _SEPARATORS.split(text) if _plain(word) not in ("", *_FILLERS)]
    plain = " ".join(map(_plain, words))
    for card in _RUN_TOGETHER:
        if re.fullmatch(f"(?:{card} ?)*", plain):
            return re.findall(card, plain)
    cards: list[str] = []
    for word in words:
        if cards and _spelling(cards[-1] + word) in CLEAR_CARDS:  # "harten boer"
            cards[-1] += f" {word}"
        else:
            cards.append(word)
    return cards


def parse_cards(cards: object) -> list[str]:
    """Reads a list of cards, or one text that has them one by one or by suit.

    KH is the king of hearts, but among Dutch letters it raises `AmbiguousCardError`.
    """
    written = _listed(cards)
    require_one_reading(written)
    return [parse_card(card) for card in written]


def parse_pack(cards: object) -> list[str]:
    """Reads all 32 cards. Where KH could be either of two cards, it is the one that is left."""
    written = _listed(cards)
    doubtful = [index for index, card in enumerate(written) if _spelling(card) in TWO_READINGS]
    if len(doubtful) == 1:
        others = [parse_card(card) for index, card in enumerate(written) if index != doubtful[0]]
        written[doubtful[0]] = "♣K" if "KH" in others and "KC" not in others else "♥K"
    pack = parse_cards(written)
    absent = " ".join(card for card in PACK if card not in pack)
    missing = [_("not given: {cards}", cards=absent)] if absent else []
    for number, card in enumerate(pack):
        if (first := pack.index(card)) < number:
            text = _("{card} is given twice, in tricks {first} and {second}")
            twice = text.format(card=card, first=first // 4 + 1, second=number // 4 + 1)
            raise InvalidDealError(joined("; ", [twice, *missing]))
    if absent:
        short = _('a deal that has no "hands" needs all 32 cards, not {count}', count=len(pack))
        raise InvalidDealError(joined("; ", [short, *missing]))
    return pack


def _listed(cards: object) -> list[object]:
    if isinstance(cards, str) and len(cards) > MAX_TEXT:
        raise InvalidDealError(_("a list of cards has at most {most} characters", most=MAX_TEXT))
    cards = split_cards(cards) if isinstance(cards, str) else cards
    if not isinstance(cards, Iterable) or isinstance(cards, Mapping | bytes):
        raise InvalidDealError(_("{text} is not a list of cards", text=quoted(cards)))
    written = list(islice(cards, MAX_TEXT + 1))
    if len(written) > MAX_TEXT:
        raise InvalidDealError(_("a list of cards has at most {most} entries", most=MAX_TEXT))
    return written


def require_one_reading(*parts: object) -> None:
    """Refuses KH and HK if the letters of a deal's other cards may be Dutch ones.

    Each part is text, a list of cards, or hands by seat. What is no card is left to its parser.
    """
    written = [card for part in parts for card in _written(part)]
    if all(card in NUMBER for card in written):
        return
    used = set(map(_spelling, written))
    for card in TWO_READINGS:
        if card in used and _may_be_klaverheer(card, used.difference(TWO_READINGS)):
            raise AmbiguousCardError(card)


def _may_be_klaverheer(card: str, others: set[str]) -> bool:
    for telling, is_dutch in spellings.TELLING_SPELLINGS:
        if others & telling:
            return is_dutch
    # Only the order is left: beside "SA H9", the K of KH stands where the suits do.
    suit_comes_first = {other[0] in SUITS for other in others & LETTER_CARDS.keys()}
    return suit_comes_first == {card == "KH"}


def _written(part: object) -> list[str]:
    cards: list[object] = []
    for each in part.values() if isinstance(part, Mapping) else [part]:
        if isinstance(each, str):
            cards += split_cards(each[:MAX_TEXT])
        elif isinstance(each, Collection):
            cards += islice(each, MAX_TEXT)
    return [card for card in cards if isinstance(card, str)]


def parse_rank(text: object) -> str:
    if rank := spellings.RANK_SPELLINGS.get(_plain(text)):
        return rank
    raise InvalidCardError(
        _("{text} is not a rank: write 7, 8, 9, T, J, Q, K or A", text=quoted(text))
    )


def parse_suit(text: object) -> str:
    if suit := spellings.SUIT_SPELLINGS.get(_plain(text)):
        return suit
    raise InvalidCardError(_("{text} is not a suit: write C, D, H or S", text=quoted(text)))


def parse_seat(text: object, seats: Sequence[str] = SEATS) -> str:
    seat = spellings.SEAT_SPELLINGS.get(_plain(text))
    if seat is None or seat not in seats:
        problem = _("{text} is not a seat: write one of {seats}")
        raise InvalidDealError(problem.format(text=quoted(text), seats=", ".join(seats)))
    return seat


def parse_seats(text: str) -> str:
    """Reads "NS", "n, s" or "Noord Zuid", and gives a letter for each seat."""
    words = [word for word in _SEPARATORS.split(text) if word] or [text]
    if (
        len(words) == 1
        and 0 < len(words[0]) <= len(SEATS)
        and _plain(words[0]) not in spellings.SEAT_WORDS
    ):
        words = list(words[0])
    return "".join(map(parse_seat, words))


def parse_held(cards: object, owner: str) -> int:
    hand = 0
    for card in parse_cards(cards):
        if hand & bit(card):
            raise InvalidDealError(
                _("{card} is given twice in the hand of {seat}", card=card, seat=owner)
            )
        hand |= bit(card)
    return hand


def parse_hand(cards: object, size: int, owner: str) -> int:
    hand = parse_held(cards, owner)
    if hand.bit_count() != size:
        raise InvalidDealError(wrong_size(owner, hand.bit_count(), size))
    return hand


def wrong_size(seat: str, count: int, size: int) -> str:
    text = _("the hand of {seat} has {cards}, but a hand as dealt has {size}")
    return text.format(seat=seat, cards=ngettext("{n} card", "{n} cards", count), size=size)


def parse_hands(hands: object, seats: Sequence[str], size: int) -> dict[str, int]:
    if not isinstance(hands, Mapping):
        raise InvalidDealError(
            _("the hands must be given by seat: {seats}", seats=", ".join(seats))
        )
    parsed: dict[str, int] = {}
    for name, cards in hands.items():
        seat = parse_seat(name, seats)
        if seat in parsed:
            raise InvalidDealError(_("the hand of {seat} is given twice", seat=seat))
        hand = parse_hand(cards, size, seat)
        for other, held in parsed.items():
            if hand & held:
                card = cards_of(hand & held)[0]
                problem = _("{card} is given twice: to {one} and to {other}")
                raise InvalidDealError(problem.format(card=card, one=other, other=seat))
        parsed[seat] = hand
    for seat in seats:
        if seat not in parsed:
            raise InvalidDealError(_("the hand of {seat} is missing", seat=seat))
    return {seat: parsed[seat] for seat in seats}


def sorted_cards(cards: Cards, trump: str | None = None, *, ten_low: bool = False) -> list[str]:
    """As a player holds them: trumps first, colours alternating, each suit from high to low."""
    order = "SHCD"
    first = order.index(parse_suit(trump)) if trump else 0

    def place(card: str) -> tuple[int, int]:
        trumps = SUITS.index(order[first]) if trump else SUITS.index(card[1]) ^ 1
        stronger = _core.cards_beating(NUMBER[card], trumps, ten_low).bit_count()
        return (order.index(card[1]) - first) % 4, stronger

    return sorted(parse_cards(cards), key=place)
