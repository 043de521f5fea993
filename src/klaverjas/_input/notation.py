"""Cards, suits and seats as people write them. A card is text such as "JH"; a set of cards is
an integer with bit 8 * suit + rank for each."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from . import _core
from ._errors import InvalidCardError, InvalidDealError
from ._inputs import quoted
from ._words import SEAT_BY_NAME, SUIT_BY_NAME, card_name

RANKS = tuple("789TJQKA")
SUITS = tuple("CDHS")
SEATS = tuple("NESW")
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
NUMBER = {card: number for number, card in enumerate(PACK)}
MAX_TEXT = 1000

Cards = str | Iterable[str]

# Emoji keyboards add a variation selector to a suit symbol.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f\u200b\ufeff")
_SEPARATORS = re.compile(r"""[\s,;|/.\-–\[\]()'"]+""")
_SPELLED = r"(?:10|[789TJQKA]) ?[CDHS]"
_CARD_BY_NAME = {
    card_name(card, lang).removeprefix("the ").replace(" ", "").upper(): card
    for card in PACK
    for lang in ("en", "nl")
}


def _plain(text: object) -> str:
    if not isinstance(text, str):
        return ""
    return unicodedata.normalize("NFKC", text).translate(_SYMBOLS).strip().upper()


def parse_card(text: object) -> str:
    """Reads "JH", "jh", "10♠", "♠10", "jack of hearts" or "hartenboer"."""
    if isinstance(text, str) and text in NUMBER:
        return PACK[NUMBER[text]]
    plain = _plain(text).replace("10", "T").replace(" ", "")
    for card in (plain, plain[::-1], _CARD_BY_NAME.get(plain, "")):
        if card in NUMBER:
            return card
    raise InvalidCardError(
        f"{quoted(text)} is not a card: write a rank (7 8 9 T J Q K A) and a suit (C D H S), as JH"
    )


def _words_of(text: str) -> list[str]:
    words = [word for word in _SEPARATORS.split(text) if _plain(word)]
    plain = " ".join(map(_plain, words))
    # "J♥9♥" and "J ♥ 9 ♥" have their spaces elsewhere, but can be read in one way only.
    return re.findall(_SPELLED, plain) if re.fullmatch(f"(?:{_SPELLED} ?)*", plain) else words


def parse_cards(cards: object) -> list[str]:
    """Reads a list of cards, or one text with spaces or commas between them."""
    if isinstance(cards, str):
        if len(cards) > MAX_TEXT:
            raise InvalidDealError(f"a list of cards has at most {MAX_TEXT} characters")
        cards = _words_of(cards)
    if not isinstance(cards, Iterable) or isinstance(cards, Mapping | bytes):
        raise InvalidDealError(f"{quoted(cards)} is not a list of cards")
    parsed: list[str] = []
    for card in cards:
        if len(parsed) == MAX_TEXT:
            raise InvalidDealError(f"a list of cards has at most {MAX_TEXT} entries")
        parsed.append(parse_card(card))
    return parsed


def parse_suit(text: object) -> str:
    plain = _plain(text)
    suit = SUIT_BY_NAME.get(plain) or SUIT_BY_NAME.get(plain + "S", plain)
    if suit not in SUITS:
        raise InvalidCardError(f"{quoted(text)} is not a suit: write C, D, H or S")
    return suit


def parse_seat(text: object, seats: Sequence[str] = SEATS) -> str:
    plain = _plain(text)
    seat = (SEAT_BY_NAME | {"O": "E", "Z": "S"}).get(plain, plain)
    if seat not in seats:
        raise InvalidDealError(f"{quoted(text)} is not a seat: write one of {', '.join(seats)}")
    return seat


def parse_seats(text: str) -> str:
    """Reads "NS", "n, s" or "North South"."""
    words = [word for word in _SEPARATORS.split(text) if word] or [text]
    if len(words) == 1 and 0 < len(words[0]) <= len(SEATS) and _plain(words[0]) not in SEAT_BY_NAME:
        words = list(words[0])
    return "".join(map(parse_seat, words))


def parse_hand(cards: object, size: int, owner: str) -> int:
    hand = 0
    for card in parse_cards(cards):
        if hand & bit(card):
            raise InvalidDealError(f"{card} is given twice in the hand of {owner}")
        hand |= bit(card)
    if hand.bit_count() != size:
        raise InvalidDealError(
            f"the hand of {owner} has {hand.bit_count()} cards, but a hand as dealt has {size}"
        )
    return hand


def parse_hands(hands: object, seats: Sequence[str], size: int) -> dict[str, int]:
    if not isinstance(hands, Mapping):
        raise InvalidDealError(f"the hands must be given by seat: {', '.join(seats)}")
    parsed: dict[str, int] = {}
    for name, cards in hands.items():
        seat = parse_seat(name, seats)
        if seat in parsed:
            raise InvalidDealError(f"the hand of {seat} is given twice")
        hand = parse_hand(cards, size, seat)
        for other, held in parsed.items():
            if hand & held:
                card = cards_of(hand & held)[0]
                raise InvalidDealError(f"{card} is given twice: to {other} and to {seat}")
        parsed[seat] = hand
    for seat in seats:
        if seat not in parsed:
            raise InvalidDealError(f"the hand of {seat} is missing")
    return {seat: parsed[seat] for seat in seats}


def bit(card: str) -> int:
    return 1 << NUMBER[card]


def set_of(cards: Iterable[str]) -> int:
    return sum({bit(card) for card in cards})


def cards_of(cards: int) -> list[str]:
    return [card for number, card in enumerate(PACK) if cards >> number & 1]


def whole_suit(suit: str) -> int:
    return 255 << 8 * SUITS.index(suit)


def seat_after(seat: str, steps: int = 1, seats: Sequence[str] = SEATS) -> str:
    return seats[(seats.index(seat) + steps) % len(seats)]


def sorted_cards(cards: Cards, trump: str | None = None, *, ten_low: bool = False) -> list[str]:
    """As a player holds them: trumps first, colours alternating, each suit from high to low."""
    order = "SHCD"
    first = order.index(parse_suit(trump)) if trump else 0

    def place(card: str) -> tuple[int, int]:
        trumps = SUITS.index(order[first]) if trump else SUITS.index(card[1]) ^ 1
        stronger = _core.cards_beating(NUMBER[card], trumps, ten_low).bit_count()
        return (order.index(card[1]) - first) % 4, stronger

    return sorted(parse_cards(cards), key=place)
