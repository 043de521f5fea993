"""The worlds behind a klaverjas view, and what each card or call is worth in them."""

import random
import sys
from array import array
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from damcore_support.checks import seed_number, whole_number

from ... import _core
from ..._pack import SEATS, SUITS, cards_of, set_of
from ..._play.tricks import require_kind
from ..._thinking.determinize import Finding, Scale, survey, survey_cards
from ...limits import Budget
from ..rules.bidding import PASS, BiddingView, bidding_for_core
from ..rules.deal import Deal, View, side_of
from ..rules.signals import signalling_sides
from ..rules.standing import for_core, seen_from

SHIPPED = Path(__file__).parents[2] / "data" / "policy.bin"
HEADER = b"klaverjas policy, version 4, %d x %d little-endian int16\n" % _core.POLICY_SHAPE


def read_policy(path: Path = SHIPPED) -> _core.Policy:
    """The weights of the playout policy."""
    content = path.read_bytes()
    if not content.startswith(HEADER):
        raise ValueError(f"{path} does not start with {HEADER.decode().strip()!r}")
    weights = array("h", content.removeprefix(HEADER))
    if sys.byteorder == "big":
        weights.byteswap()
    return _core.Policy(weights.tobytes())


POLICY = read_policy()
POINTS = Scale("points", surprise=200, negligible=0.05, bounds=(4, 12, 30))
# The chance to win the match. In the last deal of an even one, 1% is worth about four points.
MATCH = Scale("match", surprise=0.5, negligible=0.0001, bounds=(0.01, 0.03, 0.07))
# With so few cards a world costs little, as does one for a call, where the spread is large too.
_FEW_CARDS, _LARGE_ROUND = 4, 2048
_FORCED_ROUND = 256
# With so many cards, solving a trick less saves 40% of the time and hardly moves the estimates.
_FAR_FROM_THE_END = 7
MAX_SAMPLED = 100_000
# What the core measures of each option, after its value.
SCORED, NAT, TAKES_TRICK, ROEM_WON, ROEM_LOST, MAKES_PIT, WINS_MATCH = range(1, 8)
# In points: the opponents' roem in this trick, and all that the side takes in the later ones.
ROEM_GIVEN, TAKEN_LATER = 8, 9
# Defenders put the makers down less often than their worlds promise, so their odds of nat are
# multiplied by this. Fitted to 3,000 deals as in bench/klaverjas_calibration.py --samples 128.
DEFENDERS_FACTOR = 0.87


@dataclass(frozen=True)
class Method:
    """How worlds are drawn and judged. They are solved once `exact_tricks` tricks are left,
    or one fewer in the first tricks.

    A player's values have bonuses. Those `for_coach` are the very figures that it shows.
    """

    policy: _core.Policy | None = POLICY
    weighted: bool = True
    exact_tricks: int = 5
    for_coach: bool = False


FULL = Method()
COACH = Method(for_coach=True)
FLAT = Method(policy=None, weighted=False, exact_tricks=0)


@dataclass(frozen=True)
class Estimate:
    """`expected` is the score difference for the advised side, and `error` its standard error.

    For a card, `nat_chance` is the chance that the makers, whoever they are, go nat. For a call
    it is the chance that the advised side does. `win_chance` is that side's chance to win the
    match, if the view has a standing; a tie counts half.
    """

    expected: float
    error: float
    nat_chance: float
    _finding: Finding = field(repr=False, compare=False)
    win_chance: float | None = None

    def to_dict(self) -> dict[str, float]:
        return {
            "expected": round(self.expected, 2),
            "error": round(self.error, 2),
            "nat_chance": round(self.nat_chance, 4),
            **({} if self.win_chance is None else {"win_chance": round(self.win_chance, 4)}),
        }


def card_worlds(view: View, method: Method) -> _core.CardWorlds:
    return _core.CardWorlds(
        view._referee,
        SEATS.index(view.seat),
        view._held,
        method.policy,
        method.weighted,
        max(method.exact_tricks - (len(view.hand) >= _FAR_FROM_THE_END), 0),
        for_core(view.standing),
        method.for_coach,
    )


def call_worlds(view: BiddingView, method: Method) -> _core.TrumpWorlds:
    """The options are the legal calls, in their order."""
    return _core.TrumpWorlds(
        set_of(view.hand),
        [-1 if call == PASS else SUITS.index(call) for call in view.legal_calls()],
        SEATS.index(view.leader),
        bidding_for_core(view._so_far(), view.leader, view.seat),
        view.rules == "amsterdam",
        view.honour_fours,
        signalling_sides(view.signals),
        for_core(view.standing),
        method.policy,
        method.for_coach,
    )


def scale_of(view: View | BiddingView, method: Method = COACH) -> Scale:
    scale = MATCH if view.standing and method.for_coach else POINTS
    if isinstance(view, View) and len(view.legal_cards()) == 1:
        return replace(scale, round_size=_FORCED_ROUND)
    if isinstance(view, BiddingView) or len(view.hand) <= _FEW_CARDS:
        return replace(scale, round_size=_LARGE_ROUND)
    return scale


def estimate_cards(
    view: View, budget: Budget, method: Method = FULL, asked: str | None = None
) -> tuple[dict[str, Estimate], int]:
    """Each legal card, best first, and the number of worlds."""
    view._require_turn()
    misleading = filter(view._false_signal, view.legal_cards()) if method.for_coach else ()
    cards, samples = survey_cards(
        view, card_worlds(view, method), budget, scale_of(view, method), asked, misleading
    )
    if method.weighted and view.declarer not in side_of(view.seat):
        cards = {card: _for_defenders(found) for card, found in cards.items()}
    return _estimates(cards, view), samples


def _for_defenders(found: Finding) -> Finding:
    facts = list(found.facts)
    nat, made = DEFENDERS_FACTOR * facts[NAT], 1 - facts[NAT]
    facts[NAT] = nat / (nat + made)
    return replace(found, facts=facts)


def estimate_calls(
    view: BiddingView, budget: Budget, method: Method = FULL, asked: str | None = None
) -> tuple[dict[str, Estimate], int]:
    view._require_turn()
    calls = view.legal_calls()
    worlds = call_worlds(view, method)
    options, scale = range(len(calls)), scale_of(view, method)
    findings, samples = survey(
        worlds, budget, scale, options, calls.index(asked) if asked else None
    )
    return _estimates({calls[found.option]: found for found in findings}, view), samples


def _estimates(findings: dict[str, Finding], view: View | BiddingView) -> dict[str, Estimate]:
    """The best is given by its mean, and the others by how far they are behind it."""
    top = next(iter(findings.values())).facts
    # Sampled deals prove nothing, until the last trick leaves nobody a choice.
    doubt = 0.001 * (len(view.hand) > 1)
    best_chance = min(max(top[WINS_MATCH], doubt), 1 - doubt)

    def estimate(found: Finding) -> Estimate:
        error, nat = found.errors[SCORED], found.facts[NAT]
        if not view.standing:
            return Estimate(top[SCORED] - found.behind, error, nat, found)
        chance = max(best_chance - found.behind, doubt)
        expected = top[SCORED] - found.second_behind
        return Estimate(expected, error, nat, replace(found, behind=best_chance - chance), chance)

    return {choice: estimate(found) for choice, found in findings.items()}


def sample_deals(
    view: View, n: int, *, seed: int | None = None, weighted: bool = True
) -> list[tuple[Deal, float]]:
    """`n` deals that fit all that `view` has seen, each with its weight. The weights sum to 1.

    The deals are drawn uniformly. A weight tells how well a deal explains the calls, the cards and
    the signals so far; without `weighted` they are all equal.
    """
    require_kind(view, View)
    n = whole_number("n", n, 1, MAX_SAMPLED)
    chance = random.Random(None if seed is None else seed_number(seed))
    worlds = card_worlds(view, replace(FULL, weighted=weighted))
    drawn = [worlds.sample(chance.getrandbits(64))[:2] for _ in range(n)]
    total = sum(weight for _, weight in drawn)
    # A deal has the standing of N-S, and seeing it from a seat twice gives that back.
    public: dict[str, Any] = view._public() | {"standing": seen_from(view.seat, view.standing)}

    def deal(held: list[int]) -> Deal:
        hands = zip(SEATS, held, strict=True)
        return Deal(
            {seat: cards_of(h | view._cards_played_by(seat)) for seat, h in hands}, **public
        )

    return [(deal(held), weight / total) for held, weight in drawn]
