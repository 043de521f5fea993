"""A statement of an explanation, and the kind of error for which it is a reason."""

from dataclasses import dataclass

from damcore_support.catalogue import _

from ...board import Move
from ...pieces import Color

# By topic: its name, and the kinds of its facts.
TOPICS = {
    "allowed_shot": (_("Allowed a shot"), "allows_shot"),
    "lost_material": (_("Lost material"), "allows allows_slowly allows_midway long_run"),
    "allowed_breakthrough": (
        _("Allowed a breakthrough"),
        "allows_breakthrough allows_runaway allows_runaway_shot",
    ),
    "missed_shot": (_("Missed a shot"), "misses_shot"),
    "missed_material": (
        _("Missed a win of material"),
        "misses misses_slowly misses_midway misses_long_run",
    ),
    "missed_breakthrough": (
        _("Missed a breakthrough"),
        "misses_breakthrough misses_runaway misses_runaway_shot",
    ),
    "prevented": (_("A move that a shot prevents"), "prevented unprevented"),
    "capture_run": (_("A run of forced captures"), "forced_run missed_run"),
    "endgame_theory": (_("Endgame theory"), "draw_to_loss win_to_draw win_to_loss"),
    "forced_loss": (_("Lost by force"), "forced_loss forced_loss_line"),
    "missed_win": (_("Missed a forced win"), "missed_win win_thrown_away"),
    "allowed_draw": (_("Allowed a draw"), "draw_in_line drawn_ending game_over"),
    "missed_draw": (_("Missed a draw"), "misses_drawn_ending"),
    "development": (_("Tempi and development"), "development tempi"),
    "out_of_moves": (_("Running out of moves"), "out_of_moves"),
    "opposition": (_("The opposition"), "opposition"),
    "outpost": (_("A weak outpost"), "outpost"),
    "lock": (_("Locked men"), "fork_lock chain_lock short_wing_lock long_wing_lock"),
    "edge": (_("Men on the edge"), "edge"),
    "left_behind": (_("Men left behind"), "left_behind"),
    "wings": (_("The balance of the wings"), "wings"),
    "centre": (_("The centre"), "centre"),
    "back_row": (_("The back row"), "back_row crown_man"),
    "long_diagonal": (_("The long diagonal"), "long_diagonal"),
    "misplaced": (_("A misplaced man"), "misplaced"),
    "exchange": (_("When to exchange"), "bad_exchange missed_exchange"),
}
TOPIC_OF_KIND = {kind: topic for topic, (_name, kinds) in TOPICS.items() for kind in kinds.split()}


@dataclass(frozen=True)
class Fact:
    """One statement of an explanation. `line` shows it, played from `fen`, to the good of `side`.

    For a threat, `fen` has the same side move again. `squares` are those that the statement is
    about, at the end of `line`. A positional reason is a comparison: `better_line` is played from
    `fen` too, and has `better_squares` at its end. docs/reasons.md lists the kinds.
    """

    kind: str
    text: str
    side: Color
    fen: str
    line: tuple[Move, ...] = ()
    squares: tuple[int, ...] = ()
    better_line: tuple[Move, ...] = ()
    better_squares: tuple[int, ...] = ()

    @property
    def topic(self) -> str | None:
        """The kind of error for which this is a reason, such as "allowed_shot" or "centre"."""
        return TOPIC_OF_KIND.get(self.kind)
