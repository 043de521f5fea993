"""Each game as one frozen definition. Nothing else knows a variant by its name.

A new game is a definition here, its rules in `_movegen.pyx`, and a network in `data/`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from damcore_support.catalogue import _, listed
from damcore_support.checks import quoted

from ._rules.draw_limits import Count, Reason, RuleSet
from ._rules.geometry import Geometry
from .pieces import BLACK, WHITE, Color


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
    pdn_game_type: int | None  # None if only a Variant tag can name it
    flying_kings: bool  # a king moves and captures over any distance
    men_capture_backwards: bool
    must_capture_most: bool
    orthogonal_captures: bool = False  # along rows and columns too
    # "Most" is by worth, a king being just under two men; at equal worth a king must capture.
    captures_by_worth: bool = False
    limited_king_runs: bool = False  # one king makes three quiet moves at most, beside a man
    halt_behind_king: bool = False  # a capture that ends with a king stops just behind it
    first_king_wins: bool = False
    no_moves_wins: bool = False  # so losing pieces is good
    has_tables: bool = False  # `damcore tables build` can make endgame tables for it
    has_book: bool = False

    _other_names: tuple[str, ...] = field(repr=False)  # as GUIs and files call it
    _rule_sets: Mapping[str, RuleSet] = field(repr=False)  # by the name of the draw rules
    _in_protocols: bool = field(repr=False)  # what a Hub engine plays unless told otherwise
    _king_worth: float = field(repr=False)  # in men, where the coach counts material
    # The fewest pieces of each bucket of its network but the first: without kings, then with.
    _bucket_starts: tuple[tuple[int, ...], tuple[int, ...]] = field(repr=False)
    _network: str = field(repr=False)  # the game whose shipped network it plays with

    @property
    def draw_rules(self) -> tuple[str, ...]:
        """The names that `Board` takes as its `draw_rules`."""
        return tuple(self._rule_sets)

    @property
    def can_be_drawn(self) -> bool:
        """Every draw needs kings that move."""
        return not self.first_king_wins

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
            self.orthogonal_captures,
            self.captures_by_worth,
            self.limited_king_runs,
            self.halt_behind_king,
            self.first_king_wins,
            self.no_moves_wins,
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
    title=_("international draughts"),
    size=10,
    start_fen="W:W31-50:B1-20",
    first_to_move=WHITE,
    results=Results("2-0", "1-1", "0-2"),
    hub_name="normal",
    pdn_game_type=20,
    flying_kings=True,
    men_capture_backwards=True,
    must_capture_most=True,
    has_tables=True,
    has_book=True,
    _other_names=("normal", "standard"),
    _rule_sets={
        "club": RuleSet(_TWENTY_FIVE, {1: _SIXTEEN, 2: _SIXTEEN, 3: _SIXTEEN}, one_king_each=True),
        "fmjd": _FMJD,
        "lidraughts": _FMJD._replace(lone_king_restarts=True),
    },
    _in_protocols=True,
    _king_worth=3.5,
    _bucket_starts=((11, 17, 23, 31), (7, 11)),
    _network="international",
)

AMERICAN = Variant(
    name="american",
    title=_("American checkers"),
    size=8,
    start_fen="B:W21-32:B1-12",
    first_to_move=BLACK,
    results=Results("0-1", "1/2-1/2", "1-0"),  # Black is named first
    hub_name="american",  # Hub has no word for it
    pdn_game_type=21,
    flying_kings=False,
    men_capture_backwards=False,
    must_capture_most=False,
    has_tables=True,
    has_book=True,
    _other_names=("english", "checkers"),
    _rule_sets=dict.fromkeys(
        INTERNATIONAL.draw_rules, RuleSet(Count(80, Reason.FORTY_MOVES), {}, one_king_each=False)
    ),
    _in_protocols=False,
    _king_worth=1.5,
    _bucket_starts=((8, 11, 14, 18), (7, 11)),
    _network="american",
)

# The other games of the 10x10 board are dammen, but for what is listed.
_LIKE_DAMMEN = replace(INTERNATIONAL, has_tables=False, has_book=False, _in_protocols=False)
_ONLY_REPETITION = dict.fromkeys(INTERNATIONAL.draw_rules, RuleSet(None, {}, one_king_each=False))
_FRISIAN_DRAWS = RuleSet(
    None,
    {1: Count(4, Reason.TWO_MOVES), 2: Count(14, Reason.SEVEN_MOVES)},
    one_king_each=False,
    lone_king_needs_no_men=True,
)

FRISIAN = replace(
    _LIKE_DAMMEN,
    name="frisian",
    title=_("Frisian draughts"),
    results=Results("1-0", "1/2-1/2", "0-1"),
    hub_name="frisian",
    pdn_game_type=40,
    orthogonal_captures=True,
    captures_by_worth=True,
    limited_king_runs=True,
    _other_names=("fries",),
    _rule_sets={
        "club": _FRISIAN_DRAWS,
        "fmjd": _FRISIAN_DRAWS,
        "lidraughts": _FRISIAN_DRAWS._replace(lone_king_restarts=True, repetition=False),
    },
    _king_worth=3.0,
    _network="frisian",
)

FRYSK = replace(
    FRISIAN,
    name="frysk",
    title=_("Frysk!"),
    start_fen="W:W46-50:B1-5",
    pdn_game_type=97,
    _other_names=("frysk!",),
)

KILLER = replace(
    _LIKE_DAMMEN,
    name="killer",
    title=_("killer draughts"),
    hub_name="killer",
    pdn_game_type=None,
    halt_behind_king=True,
    _other_names=(),
    _network="killer",
)

BREAKTHROUGH = replace(
    _LIKE_DAMMEN,
    name="breakthrough",
    title=_("breakthrough draughts"),
    hub_name="bt",
    pdn_game_type=96,
    first_king_wins=True,
    _other_names=("bt",),
    _rule_sets=_ONLY_REPETITION,  # which cannot occur without kings
    _network="breakthrough",
)

ANTIDRAUGHTS = replace(
    _LIKE_DAMMEN,
    name="antidraughts",
    title=_("antidraughts"),
    hub_name="losing",
    pdn_game_type=98,
    no_moves_wins=True,
    _other_names=("losing", "giveaway"),
    _rule_sets=_ONLY_REPETITION,
    _network="antidraughts",
)

VARIANTS: Mapping[str, Variant] = MappingProxyType(
    {
        variant.name: variant
        for variant in (INTERNATIONAL, AMERICAN, FRISIAN, FRYSK, KILLER, BREAKTHROUGH, ANTIDRAUGHTS)
    }
)

# What GUIs, sites and files call a game, to its name here.
SYNONYMS: Mapping[str, str] = MappingProxyType(
    {other: variant.name for variant in VARIANTS.values() for other in variant._other_names}
)


def variant_named(name: str) -> Variant:
    if not isinstance(name, str) or name not in VARIANTS:
        message = _("unknown variant {name}: choose {known}")
        raise ValueError(message.format(name=quoted(name), known=listed(VARIANTS, either=True)))
    return VARIANTS[name]
