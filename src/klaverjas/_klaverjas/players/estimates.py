"""Runs the determinization loop on a klaverjas view."""

import sys
from array import array
from dataclasses import dataclass, field, replace
from pathlib import Path

from ... import _core
from ..._pack import SEATS, SUITS, set_of
from ..._thinking.determinize import Finding, Scale, survey, survey_cards
from ...limits import Budget
from ..rules.bidding import PASS, BiddingView, bidding_for_core
from ..rules.deal import View, side_of
from ..rules.signals import signalling_sides
from ..rules.standing import for_core

SHIPPED = Path(__file__).parents[2] / "data" / "policy.bin"
HEADER = b"klaverjas policy, version 2, %d x %d little-endian int16\n" % _core.POLICY_SHAPE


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
SCALE = Scale(surprise=200, negligible=0.05)
# What the core measures of each option, after its value.
NAT, TAKES_TRICK, ROEM_WON, ROEM_LOST, MAKES_PIT, SCORED, WINS_MATCH = range(1, 8)
# Defenders put the makers down less often than their worlds promise, so their odds of nat are
# multiplied by this. Fitted to 9,000 deals as in bench/klaverjas_calibration.py --samples 128.
DEFENDERS_FACTOR = 0.8


@dataclass(frozen=True)
class Method:
    """How worlds are drawn and judged. They are solved once `exact_tricks` tricks are left."""

    policy: _core.Policy | None = POLICY
    weighted: bool = True
    exact_tricks: int = 5


FULL = Method()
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
        method.exact_tricks,
        for_core(view.standing),
    )


def estimate_cards(
    view: View, budget: Budget, method: Method = FULL, keep: str | None = None
) -> tuple[dict[str, Estimate], int]:
    """Each legal card, best first, and the number of worlds."""
    view._require_turn()
    cards, samples = survey_cards(view, card_worlds(view, method), budget, SCALE, keep)
    if method.weighted and view.declarer not in side_of(view.seat):
        cards = {card: _for_defenders(found) for card, found in cards.items()}
    return _estimates(cards, view), samples


def _for_defenders(found: Finding) -> Finding:
    facts = list(found.facts)
    nat, made = DEFENDERS_FACTOR * facts[NAT], 1 - facts[NAT]
    facts[NAT] = nat / (nat + made)
    return replace(found, facts=facts)


def estimate_calls(
    view: BiddingView, budget: Budget, method: Method = FULL
) -> tuple[dict[str, Estimate], int]:
    view._require_turn()
    calls = view.legal_calls()
    worlds = _core.TrumpWorlds(
        set_of(view.hand),
        [-1 if call == PASS else SUITS.index(call) for call in calls],
        SEATS.index(view.leader),
        bidding_for_core(view._so_far(), view.leader, view.seat),
        view.rules == "amsterdam",
        view.honour_fours,
        signalling_sides(view.signals),
        for_core(view.standing),
        method.policy,
    )
    findings, samples = survey(worlds, budget, SCALE)
    return _estimates({calls[found.option]: found for found in findings}, view), samples


def _estimates(findings: dict[str, Finding], view: View | BiddingView) -> dict[str, Estimate]:
    """The others are given by how far they are behind the first, which is measured best."""
    top = next(iter(findings.values())).facts[SCORED]
    # Sampled deals prove nothing, until the last trick leaves nobody a choice.
    doubt = 0.001 * (len(view.hand) > 1)
    return {
        choice: Estimate(
            found.facts[SCORED] if view.standing else top - found.behind,
            found.errors[SCORED],
            found.facts[NAT],
            found,
            min(max(found.facts[WINS_MATCH], doubt), 1 - doubt) if view.standing else None,
        )
        for choice, found in findings.items()
    }
