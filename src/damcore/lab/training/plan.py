"""The schedules of training: from the rules alone, on from a network, and to refine one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from ...tables import MAX_PIECES
from .shards import Style

GAMES_PER_SHARD = 1000
# So few games do not repay the minute that the tables of five pieces take to build.
SMALL_EFFORT, SMALL_TABLES = 0.1, 3
# The games, and their style, on which the chances of a score are fitted.
CALIBRATION = 2000, Style(depth=8, endgame_depth=8, random_share=0, finished_share=1)


@dataclass(frozen=True)
class Generation:
    games: int
    style: Style
    window: int  # learns from the games of so many generations, this one included
    epochs: float
    rate: float
    pattern_rate: float = 0
    gate_games: int = 400
    gate_nodes: int = 2000
    score_share: float = 0  # of a label; the rest is TD(lambda), which is truer but noisier


_QUICK = Style(depth=2, endgame_depth=4)
# Quick games are lost in endings that better play holds, so they overrate a lead with few pieces.
_CAREFUL = Style(depth=4, endgame_depth=6, random_share=0.005, decay=0.95)
# Even these overrate endings with kings, unless the side that is behind looks further ahead.
_DEFENDED = replace(_CAREFUL, finished_share=0.1, defence_depth=6)

FIRST_WIDTH = 256
FROM_THE_RULES = (
    Generation(5_000, _QUICK, window=1, epochs=3, rate=0.015),
    Generation(10_000, _QUICK, window=1, epochs=2, rate=0.008),
    Generation(15_000, _QUICK, window=2, epochs=2, rate=0.008),
    Generation(25_000, _QUICK, window=2, epochs=2, rate=0.008),
    Generation(40_000, _QUICK, window=2, epochs=2, rate=0.006),
    Generation(60_000, _QUICK, window=3, epochs=2, rate=0.006),
    Generation(90_000, _QUICK, window=3, epochs=2, rate=0.005),
    Generation(120_000, _QUICK, window=3, epochs=2, rate=0.005),
    Generation(150_000, _QUICK, window=4, epochs=2, rate=0.005),
    Generation(200_000, _QUICK, window=3, epochs=2, rate=0.004),
    Generation(250_000, _QUICK, window=3, epochs=3, rate=0.003),
    Generation(30_000, _CAREFUL, window=1, epochs=1, rate=0.001),
    Generation(55_000, _CAREFUL, window=2, epochs=1, rate=0.001),
    Generation(65_000, _CAREFUL, window=3, epochs=1.5, rate=0.001),
    Generation(30_000, _DEFENDED, window=1, epochs=1, rate=0.001),
    Generation(50_000, _DEFENDED, window=2, epochs=1, rate=0.001),
    Generation(70_000, _DEFENDED, window=3, epochs=1.5, rate=0.001),
    Generation(60_000, _DEFENDED, window=4, epochs=3, rate=0.002),
)

_VARIED = Style(
    depth=3,
    endgame_depth=5,
    random_share=0.01,
    finished_share=0.1,
    decay=0.85,
    defence_depth=5,
    sharp_share=0.4,
    natural_share=0.3,
    table_pieces=5,
)
_DEEPER = replace(_VARIED, depth=4, endgame_depth=6, defence_depth=6, decay=0.9)

_ONWARD = partial(Generation, window=1, gate_games=800)

ONWARD = (
    _ONWARD(370_000, _VARIED, epochs=1, rate=0.002, pattern_rate=0.1),
    _ONWARD(95_000, _DEEPER, epochs=1, rate=0.0007, pattern_rate=0.05),
    _ONWARD(330_000, _VARIED, epochs=1, rate=0.001, pattern_rate=0.06),
    _ONWARD(330_000, _VARIED, window=2, epochs=2.5, rate=0.003, pattern_rate=0.05, score_share=0.3),
    _ONWARD(700_000, _VARIED, epochs=2.5, rate=0.002, pattern_rate=0.05, score_share=0.3),
)

# Shallow games overrate a small lead, which good defence holds, and underrate a large one.
_DEEP = replace(
    _VARIED, depth=8, endgame_depth=10, defence_depth=10, random_share=0.005, decay=0.95
)

REFINING = (
    _ONWARD(
        400_000,
        replace(_DEEPER, decay=0.85),
        epochs=1,
        rate=0.001,
        pattern_rate=0.05,
        score_share=0.3,
    ),
    # What these games teach helps a long search and harms a very short one, so the gate is longer.
    _ONWARD(
        41_000,
        _DEEP,
        epochs=1,
        rate=0.0004,
        pattern_rate=0.005,
        score_share=0.2,
        gate_games=100,
        gate_nodes=40_000,
    ),
)


def scaled_plan(plan: Sequence[Generation], effort: float, has_tables: bool) -> list[Generation]:
    table_pieces = 0 if not has_tables else SMALL_TABLES if effort < SMALL_EFFORT else MAX_PIECES

    def scaled(step: Generation) -> Generation:
        games = max(10, round(step.games * effort))
        # A gate game costs as much as ten of self-play.
        gate_games = min(step.gate_games, max(10, games // 40))
        style = replace(step.style, table_pieces=min(step.style.table_pieces, table_pieces))
        return replace(step, games=games, gate_games=gate_games, style=style)

    return list(map(scaled, plan))
