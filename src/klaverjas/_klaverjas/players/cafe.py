"""The café player: the maxims of a regular, who counts the cards and knows the signals."""

from ... import _core
from ..._pack import SUITS, cards_of, seat_after, set_of, whole_suit
from ..rules.bidding import PASS, BiddingView
from ..rules.deal import View, side_of

# In points: enough to show an ace with a small card rather than add a king, but not a ten.
SIGNAL_WORTH = 5


def cafe_call(view: BiddingView) -> str:
    hand = set_of(view.hand)

    def worth(call: str) -> float:
        return 0 if call == PASS else _core.trump_worth(hand, SUITS.index(call))

    return max(view.legal_calls(), key=worth)


def cafe_card(view: View) -> str:
    legal = truthful_cards(view)
    if view.current_trick is None:
        return _lead(view, legal)
    return max(legal, key=lambda card: _gain(view, card) + signal_bonus(view, card))


def truthful_cards(view: View) -> list[str]:
    """The legal cards that give no false signal, unless that takes a card that cannot be spared.

    A false "I hold it" misleads more than a false "I do not".
    """
    legal = view.legal_cards()
    false = {card: signal.kind for card in legal if (signal := view._false_signal(card))}
    for allowed in ((None,), (None, "discourages")):
        cards = [card for card in legal if false.get(card) in allowed]
        if any(_can_spare(view, card) for card in cards):
            return cards
    return legal


def signal_bonus(view: View, card: str) -> int:
    """For asking for a suit, and for leading the one that partner asked for."""
    signal = view._signal_of(card)
    asks = signal and signal.kind == "encourages" and not view._false_signal(card)
    return SIGNAL_WORTH * bool(asks or view._answers_signal(card))


def _can_spare(view: View, card: str) -> bool:
    is_cheap = view.current_trick is not None or view._points(card) < 10
    return card[1] != view.trump and not view._is_master(card) and is_cheap


def _lead(view: View, legal: list[str]) -> str:
    """Makers draw trumps; then cash a sure winner, lead partner's suit, or give the least away."""
    trumps = [card for card in legal if card[1] == view.trump]
    opponents = [seat_after(view.seat, 1), seat_after(view.seat, 3)]
    trumps_are_out = any(view._may_hold(seat) & whole_suit(view.trump) for seat in opponents)
    if trumps and trumps_are_out and view.declarer in side_of(view.seat):
        if masters := [card for card in trumps if view._is_master(card)]:
            return max(masters, key=view._points)
        if len(trumps) > 2 or view.declarer != view.seat:
            return min(trumps, key=view._points)
    plain = [card for card in legal if card not in trumps] or legal
    winners = [
        card
        for card in plain
        if not any(_may_beat(view, seat, card, card[1]) for seat in opponents)
    ]
    if winners:
        return max(winners, key=view._points)
    asked = [card for card in plain if view._answers_signal(card)]
    return min(asked or plain, key=lambda card: view._points(card) + _guards_ten(view, card))


def _may_beat(view: View, seat: str, card: str, led: str) -> bool:
    """Takes it that a seat can follow suit until it has shown otherwise."""
    possible = view._may_hold(seat)
    return bool((possible & whole_suit(led) or possible) & view._beating(card))


def _gain(view: View, card: str) -> float:
    """What the trick brings with this card in it, less what the card is worth later."""
    trick = view._trick_with(card)
    to_come = [seat_after(view.seat, steps) for steps in range(1, 5 - len(trick.cards))]
    ours = side_of(view.seat)
    is_safe = trick.winner in ours and not any(
        _may_beat(view, seat, trick.winning_card, trick.cards[0][1])
        for seat in to_come
        if seat not in ours
    )
    worth_later = 1.5 * view._points(card) * view._is_master(card) + _guards_ten(view, card)
    if card[1] == view.trump:
        worth_later += 8 - view._beating(card).bit_count()
    return (trick.points + trick.roem) * (1 if is_safe else -1) - worth_later


def _guards_ten(view: View, card: str) -> int:
    suit = cards_of(view._held & whole_suit(card[1]))
    ten = "T" + card[1]
    return 5 * (len(suit) == 2 and ten in suit and card != ten and not view._is_master(ten))
