"""Compare chances that were given with what happened, by tenths."""

import math
from collections import defaultdict


def print_tenths(title, games):
    """`games` has a list of (chance, happened) for each game. Returns the largest gap, in points.

    The turns of one game share its luck, so standard errors are taken over games.
    """
    tenths = defaultdict(lambda: defaultdict(list))
    for number, game in enumerate(games):
        for chance, happened in game:
            tenths[min(int(10 * chance), 9)][number].append((chance, happened))
    print(f"{title}\n  tenth   turns   given  happened    gap")
    gaps = []
    for tenth, by_game in sorted(tenths.items()):
        turns = [turn for game in by_game.values() for turn in game]
        given, happened = (sum(column) / len(turns) for column in zip(*turns, strict=True))
        gap = given - happened
        squares = sum(sum(c - h - gap for c, h in game) ** 2 for game in by_game.values())
        error = math.sqrt(squares) / len(turns)
        gaps.append(100 * abs(gap))
        print(
            f"  {10 * tenth:2}-{10 * tenth + 10:<3} {len(turns):6} {given:7.1%} {happened:9.1%}"
            f" {100 * gap:+6.1f} ± {100 * error:.1f}"
        )
    return max(gaps)
