"""The levels of the computer players, the same in both games."""

from damcore_support.checks import one_of

from ..limits import Limits
from .determinize import Budget

LEVELS = ("random", "rules", "flat", "full")
FLAT_WORLDS = 1000


def parse_level(level: object) -> str:
    """One of `LEVELS`, in any letter case; "café" is the level "rules"."""
    is_cafe = isinstance(level, str) and level.strip().lower() in ("cafe", "café")
    return "rules" if is_cafe else one_of("the level", level, LEVELS)


def budget_for(level: object, limits: Limits) -> tuple[str, Budget]:
    name, budget = parse_level(level), Budget(**limits)
    budget.even_share = 0  # A player reports nothing: only the choice matters.
    if name == "flat":
        budget.samples = FLAT_WORLDS
    return name, budget
