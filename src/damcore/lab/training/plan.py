"""The schedule of a training run. Other efforts scale the games of this one."""

from dataclasses import dataclass, replace

from .shards import Style

GAMES_PER_SHARD = 1000
GATE_NODES = 2000
# The games, and their style, on which the chances of a score are fitted.
CALIBRATION = 1000, Style(depth=8, endgame_depth=8, random_share=0, finished_share=1)


@dataclass(frozen=True)
class Generation:
    games: int
    style: Style
    width: int  # a change of width starts a fresh network
    window: int  # learns from the games of so many generations, this one included
    epochs: float
    rate: float
    gate_games: int = 100


_QUICK = Style(depth=2, endgame_depth=4)
# Quick games are lost in endings that better play holds, so they overrate a lead with few pieces.
_CAREFUL = Style(depth=4, endgame_depth=6, random_share=0.005, decay=0.95)
# Even these overrate endings with kings, unless the side that is behind looks further ahead.
_DEFENDED = replace(_CAREFUL, finished_share=0.1, defence_depth=6)

PLAN = (
    Generation(5_000, _QUICK, 256, window=1, epochs=3, rate=0.015),
    Generation(10_000, _QUICK, 256, window=1, epochs=2, rate=0.008),
    Generation(15_000, _QUICK, 256, window=2, epochs=2, rate=0.008),
    Generation(25_000, _QUICK, 256, window=2, epochs=2, rate=0.008),
    Generation(40_000, _QUICK, 256, window=2, epochs=2, rate=0.006),
    Generation(60_000, _QUICK, 256, window=3, epochs=2, rate=0.006),
    Generation(90_000, _QUICK, 256, window=3, epochs=2, rate=0.005),
    Generation(120_000, _QUICK, 256, window=3, epochs=2, rate=0.005),
    Generation(150_000, _QUICK, 256, window=4, epochs=2, rate=0.005),
    Generation(200_000, _QUICK, 256, window=3, epochs=2, rate=0.004),
    Generation(250_000, _QUICK, 256, window=3, epochs=3, rate=0.003),
    Generation(30_000, _CAREFUL, 256, window=1, epochs=1, rate=0.001),
    Generation(55_000, _CAREFUL, 256, window=2, epochs=1, rate=0.001),
    Generation(65_000, _CAREFUL, 256, window=3, epochs=1.5, rate=0.001),
    Generation(30_000, _DEFENDED, 256, window=1, epochs=1, rate=0.001),
    Generation(50_000, _DEFENDED, 256, window=2, epochs=1, rate=0.001),
    Generation(70_000, _DEFENDED, 256, window=3, epochs=1.5, rate=0.001),
    Generation(60_000, _DEFENDED, 256, window=4, epochs=3, rate=0.002),
)


def scaled_plan(effort: float) -> list[Generation]:
    def scaled(games: int) -> int:
        return max(10, round(games * effort))

    return [
        replace(step, games=scaled(step.games), gate_games=min(step.gate_games, scaled(step.games)))
        for step in PLAN
    ]
