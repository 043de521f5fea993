from collections.abc import Sequence
from typing import Self, final

POLICY_SHAPE: tuple[int, int]
POLICY_UNIT: int

def card_points(card: int, trump: int, ten_low: bool = False) -> int: ...
def cards_beating(card: int, trump: int, ten_low: bool = False) -> int: ...
def trick_roem(cards: int, trump: int, honour_fours: bool) -> int: ...
def trump_worth(hand: int, trump: int) -> float: ...
def klaberjass_legal(hand: int, led: int) -> int: ...
def klaberjass_solve(
    trump: int, ten_low: bool, own: int, other: int, led: int
) -> dict[int, int]: ...
def add_policy_gradient(
    policy: Policy, seed: int, deals: int, softness: float, blur: int, gradient: bytearray
) -> None: ...
def policy_duel(first: Policy, second: Policy, seed: int, pairs: int) -> int: ...

@final
class Referee:
    def __new__(
        cls,
        trump: int,
        leader: int,
        declarer: int,
        amsterdam: bool,
        honour_fours: bool,
        signalling: int = 0,
        bidding: tuple[int, int, int, int] = ...,
    ) -> Self: ...
    def totals(self, side: int) -> tuple[int, int, int]: ...
    def makers_score(self) -> int: ...
    def lacks(self, seat: int) -> int: ...
    def claims(self, seat: int) -> int: ...
    def signal(self, card: int) -> tuple[int, int]: ...
    def legal(self, hand: int) -> int: ...
    def play(self, card: int) -> None: ...
    def solve(self, hands: Sequence[int], objective: int) -> tuple[dict[int, int], int]: ...

@final
class Policy:
    def __new__(cls, weights: bytes) -> Self: ...

@final
class Tally:
    @property
    def worlds(self) -> int: ...
    def merge(self, other: Tally) -> None: ...
    def measured(self, option: int, surprise: float) -> tuple[list[float], list[float]]: ...
    def lead(
        self, option: int, other: int, surprise: float, second_fact: bool = False
    ) -> tuple[float, float]: ...

class Worlds:
    cards: list[int]
    @property
    def deals(self) -> int: ...
    def run(self, seed: int, count: int, options: int, seconds: float) -> Tally: ...

@final
class CardWorlds(Worlds):
    def __new__(
        cls,
        referee: Referee,
        seat: int,
        hand: int,
        policy: Policy | None = None,
        weighted: bool = False,
        exact_tricks: int = 0,
        standing: tuple[int, int, int, int] = ...,
        for_coach: bool = False,
    ) -> Self: ...
    def sample(self, seed: int) -> tuple[list[int], float, list[bool]]: ...

@final
class TrumpWorlds(Worlds):
    def __new__(
        cls,
        hand: int,
        choices: list[int],
        leader: int,
        bidding: tuple[int, int, int, int],
        amsterdam: bool,
        honour_fours: bool,
        signalling: int,
        standing: tuple[int, int, int, int],
        policy: Policy | None = None,
        for_coach: bool = False,
    ) -> Self: ...

@final
class KlaberjassWorlds(Worlds):
    def __new__(
        cls,
        trump: int,
        ten_low: bool,
        hand: int,
        led: int,
        margin: int,
        holdings: list[list[tuple[int, bool]]],
        size: int,
        exact: bool,
        gain: float = 0,
        spread: float = 1,
        for_coach: bool = False,
    ) -> Self: ...
    def endings(self, option: int) -> tuple[bool, bool, bool]: ...
    def hand_number(self, number: int) -> int: ...
