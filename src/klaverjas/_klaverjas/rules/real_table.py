"""Checks on a deal of which only the play is given, in words for the person who typed it."""

from collections.abc import Mapping, Sequence

from damcore_support.checks import whole_number

from ..._errors import InvalidDealError
from ..._input.keys import value_of
from ..._input.notation import parse_seat
from ..._pack import SEATS
from ...words import card_name, seat_name

_CONTRACT = {"trump": "wat troef is", "declarer": "wie speelt", "leader": "wie uitkomt"}


def require_contract(record: object) -> None:
    for key, dutch in _CONTRACT.items():
        if value_of(record, key) is None:
            raise InvalidDealError(
                f'the deal has no "{key}": a typed deal starts with a line such as '
                '"South plays hearts, West leads"',
                dutch=f"er staat niet {dutch}: begin met een regel zoals "
                '"Zuid speelt harten, West komt uit"',
            )


def require_seats(seats: object, cards: Sequence[str], hands: Mapping[str, list[str]]) -> None:
    """`seats` tells who is said to have played some of the cards, by their index."""
    if not isinstance(seats, Mapping):
        raise InvalidDealError("the seats must be given by the index of the card")
    for index, name in seats.items():
        card = cards[whole_number("the index of a card", index, 0, len(cards) - 1)]
        seat, trick = parse_seat(name), index // len(SEATS) + 1
        if card not in hands[seat]:
            raise InvalidDealError(
                f"in trick {trick} it is not the turn of {seat_name(seat)} to play {card}: give "
                "the cards in the order played, and check trumps and the leader",
                dutch=f"in slag {trick} is {seat_name(seat, 'nl')} niet aan de beurt voor "
                f"{card_name(card, 'nl')}: geef de kaarten op volgorde, en kijk de troef en de "
                "uitkomst na",
            )
