"""Fixed deals on which to time the solver and the player."""

from ._bidding import BiddingView
from ._cafe import cafe_call
from ._deal import Deal
from ._match import Match


def bench_deal(number: int) -> Deal:
    """The same on every machine. The leader names trumps as the café player would."""
    match = Match(length=1, seed=number)
    match.play(cafe_call(BiddingView(match.leader, match.view(match.leader).hand)))
    return match.deals[0]
