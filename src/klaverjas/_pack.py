"""The pack and the seats. A card is text such as "JH"; a set of cards is an integer with bit
8 * suit + rank for each."""

from collections.abc import Iterable, Sequence

RANKS = tuple("789TJQKA")
SUITS = tuple("CDHS")
SEATS = tuple("NESW")
SIDES = ("NS", "EW")
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
NUMBER = {card: number for number, card in enumerate(PACK)}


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
