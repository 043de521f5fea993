"""The value of a klaverjas deal when everyone sees all the cards."""

from damcore_support.catalogue import _
from damcore_support.checks import one_of

from ..._play.tricks import Solution, ranked, require_kind
from ..rules.deal import Deal, side_of

OBJECTIVES = ("points", "difference", "score")


def solve(deal: Deal, objective: str = "score") -> Solution:
    """Exact values for the makers, over the whole deal, under best play with open cards.

    `points` is their card points with the last trick; `difference` is their points, roem and pit
    minus the defenders'; `score` is the difference on the score sheet, after nat.
    """
    objective = one_of(_("the objective"), objective, OBJECTIVES)
    require_kind(deal, Deal)
    if deal.turn is None:
        return Solution(_final_value(deal, objective), {})
    values = search(deal, objective)[0]
    return ranked(values, highest_first=deal.declarer in side_of(deal.turn))


def search(deal: Deal, objective: str) -> tuple[dict[int, int], int]:
    """The value of each legal card by its number, and how many tricks were searched."""
    hands = [hand & ~deal._gone for hand in deal._dealt.values()]
    return deal._referee.solve(hands, OBJECTIVES.index(objective))


def _final_value(deal: Deal, objective: str) -> int:
    makers = int(side_of(deal.declarer) == "EW")
    ours, theirs = deal._referee.totals(makers), deal._referee.totals(1 - makers)
    if objective == "score":
        return deal._referee.makers_score()
    return ours[0] if objective == "points" else sum(ours) - sum(theirs)
