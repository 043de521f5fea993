"""Each game as one frozen definition. Nothing else knows a variant by its name.

A new game is a definition here, its rules in `_movegen.pyx`, and a network in `data/`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from ._rules.draw_limits import Count, Reason, RuleSet
from ._rules.geometry import Geometry
from ._system.checks import quoted
from .pieces import BLACK, WHITE, Color

__all__ = ["AMERICAN", "INTERNATIONAL", "VARIANTS", "Results", "Variant"]


class Results(NamedTuple):
    """How the players of a game write its result."""

    white_wins: str
    draw: str
    black_wins: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Variant:
    """One game of draughts. Boards and commands take its `name`."""

    name: str
    title: str
    size: int  # squares along a side
    start_fen: str
    first_to_move: Color
    results: Results
    hub_name: str
    pdn_game_type: int
    flying_kings: bool  # a king moves and captures over any distance
    men_capture_backwards: bool
    must_capture_most: bool

    _other_names: tuple[str, ...] = field(repr=False)  # as GUIs and files call it
    _rule_sets: Mapping[str, RuleSet] = field(repr=False)  # by the name of the draw rules
    _in_protocols: bool = field(repr=False)  # what Hub and DXP play unless told otherwise
    _king_worth: float = field(repr=False)  # in men, where the coach counts material
    # The fewest pieces of each bucket of its network but the first: without kings, then with.
    _bucket_starts: tuple[tuple[int, ...], tuple[int, ...]] = field(repr=False)

    @property
    def draw_rules(self) -> tuple[str, ...]:
        """The names that `Board` takes as its `draw_rules`."""
        return tuple(self._rule_sets)

    def written_result(self, result: str) -> str:
        """An `Outcome.result` as this game's players write it. Any other text stays as it is."""
        return dict(zip(("2-0", "1-1", "0-2"), self.results, strict=True)).get(result, result)

    @cached_property
    def _geometry(self) -> Geometry:
        return Geometry(self.size)

    @cached_property
    def _switches(self) -> int:
        """For the compiled core: a bit for each difference from dammen (_core/position.pxd)."""
        differences = (
            self.size == 8,
            not self.flying_kings,
            not self.men_capture_backwards,
            not self.must_capture_most,
        )
        return sum(differs << place for place, differs in enumerate(differences))

    def __reduce__(self) -> tuple[Callable[[str], "Variant"], tuple[str]]:
        return variant_named, (self.name,)


_TWENTY_FIVE = Count(50, Reason.TWENTY_FIVE_MOVES)
_SIXTEEN = Count(32, Reason.SIXTEEN_MOVES)
_FIVE = Count(10, Reason.FIVE_MOVES)
_FMJD = RuleSet(_TWENTY_FIVE, {1: _FIVE, 2: _FIVE, 3: _SIXTEEN}, one_king_each=False)

INTERNATIONAL = Variant(
    name="international",
    title="international draughts",
    size=10,
    start_fen="W:W31-50:B1-20",
    first_to_move=WHITE,
    results=Results("2-0", "1-1", "0-2"),
    hub_name="normal",
    pdn_game_type=20,
    flying_kings=True,
    men_capture_backwards=True,
    must_capture_most=True,
    _other_names=("normal", "standard"),
    _rule_sets={
        "club": RuleSet(_TWENTY_FIVE, {1: _SIXTEEN, 2: _SIXTEEN, 3: _SIXTEEN}, one_king_each=True),
        "fmjd": _FMJD,
        "lidraughts": _FMJD._replace(lone_king_restarts=True),
    },
    _in_protocols=True,
    _king_worth=3.5,
    _bucket_starts=((11, 17, 23, 31), (7, 11)),
)

AMERICAN = Variant(
    name="american",
    title="American checkers",
    size=8,
    start_fen="B:W21-32:B1-12",
    first_to_move=BLACK,
    results=Results("0-1", "1/2-1/2", "1-0"),  # Black is named first
    hub_name="american",  # Hub has no word for it
    pdn_game_type=21,
    flying_kings=False,
    men_capture_backwards=False,
    must_capture_most=False,
    _other_names=("english", "checkers"),
    _rule_sets=dict.fromkeys(
        INTERNATIONAL.draw_rules, RuleSet(Count(80, Reason.FORTY_MOVES), {}, one_king_each=False)
    ),
    _in_protocols=False,
    _king_worth=1.5,
    _bucket_starts=((8, 11, 14, 18), (7, 11)),
)

# Add new ones at the end: a pickled Move names its variant by its place here.
VARIANTS: Mapping[str, Variant] = MappingProxyType(
    {variant.name: variant for variant in (INTERNATIONAL, AMERICAN)}
)


def variant_named(name: str) -> Variant:
    if not isinstance(name, str) or name not in VARIANTS:
        raise ValueError(f"unknown variant {quoted(name)}: choose {' or '.join(VARIANTS)}")
    return VARIANTS[name]
