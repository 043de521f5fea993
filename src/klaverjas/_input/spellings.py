"""The ways to write a rank, a suit, a card and a seat in English and Dutch, in capitals."""

from collections.abc import Iterable

from .._pack import RANKS, SEATS, SUITS


def _meaning(names: Iterable[str], spellings: str) -> dict[str, str]:
    """`spellings` has those of each name in turn, between commas."""
    groups = zip(names, spellings.upper().split(","), strict=True)
    return {word: name for name, group in groups for word in group.split()}


SYMBOLS = dict(zip("♣♦♥♠", SUITS, strict=True))
# Aas, tien, harten and schoppen have the English letters.
DUTCH_RANK_LETTERS = {"H": "K", "V": "Q", "B": "J"}
DUTCH_SUIT_LETTERS = {"K": "C", "R": "D"}

RANK_LETTERS = {rank: rank for rank in RANKS} | {"10": "T"} | DUTCH_RANK_LETTERS
SUIT_LETTERS = {suit: suit for suit in SUITS} | DUTCH_SUIT_LETTERS

RANK_SPELLINGS = RANK_LETTERS | _meaning(
    RANKS,
    "seven zeven, eight acht, nine negen nel, ten tien, "
    "jack boer jas, queen vrouw dame, king heer koning, ace aas",
)
# These cannot be taken for a rank.
CLEAR_SUITS = SYMBOLS | _meaning(
    SUITS,
    "clubs club klaveren klaver klavers, diamonds diamond ruiten ruit, "
    "hearts heart harten hart, spades spade schoppen schop",
)
SUIT_SPELLINGS = SUIT_LETTERS | CLEAR_SUITS
SEAT_WORDS = _meaning(SEATS, "north noord, east oost, south zuid, west")
SEAT_SPELLINGS = SEAT_WORDS | _meaning(SEATS, "n, e o, s z, w")


def _either_way(ranks: dict[str, str], suits: dict[str, str]) -> dict[str, str]:
    return {
        spelling: ranks[rank] + suits[suit]
        for rank in ranks
        for suit in suits
        for spelling in (rank + suit, suit + rank)
    }


# The king of hearts in English letters, and klaveren heer in Dutch ones.
TWO_READINGS = ("KH", "HK")
CLEAR_CARDS = _either_way(RANK_SPELLINGS, CLEAR_SUITS)
LETTER_CARDS = _either_way(RANK_LETTERS, SUIT_LETTERS) | dict.fromkeys(TWO_READINGS, "KH")


def _evidence(ranks: Iterable[str], suits: Iterable[str]) -> frozenset[str]:
    pairs = (pair for rank in ranks for suit in suits for pair in (rank + suit, suit + rank))
    return frozenset(pairs).difference(TWO_READINGS)


# Spellings that tell whether their writer's K is klaveren (True) or the king; the surest first.
TELLING_SPELLINGS = (
    (_evidence(RANK_LETTERS, DUTCH_SUIT_LETTERS), True),
    (_evidence(RANK_LETTERS, "CD"), False),
    (_evidence(DUTCH_RANK_LETTERS, [*SUITS, *SYMBOLS]), True),
    (_evidence("JQK", [*SUITS, *SYMBOLS]), False),
)
