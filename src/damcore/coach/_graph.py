"""The course of a game as an SVG graph of White's winning chances."""

from collections.abc import Iterator
from html import escape

from damcore import BLACK, WHITE
from damcore.coach import winning_chances

from ._scoresheet import Reviewed, for_white

WIDTH, HEIGHT, MARGIN, AXIS = 900, 220, 12, 24
MOST_TICKS = 15


def graph(reviewed: Reviewed, links: dict[int, str]) -> str:
    """`links` gives the anchor that the dot of a move leads to."""
    moves = reviewed.review.moves
    chances = [for_white(winning_chances(moves[0].best), moves[0].side)]
    chances += (for_white(winning_chances(move.played), move.side) for move in moves)
    step = (WIDTH - 2 * MARGIN) / len(moves)
    middle = HEIGHT / 2
    points = [(MARGIN + i * step, middle - c * (middle - MARGIN)) for i, c in enumerate(chances)]
    curve = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    parts = [
        f'<svg class="graph" viewBox="0 0 {WIDTH} {HEIGHT + AXIS}" role="img" '
        f'aria-label="{reviewed.label("graph")}">',
        f'<rect class="ground" width="{WIDTH}" height="{HEIGHT}" rx="6"/>',
        f'<polygon class="area" points="{MARGIN},{middle} {curve} {WIDTH - MARGIN},{middle}"/>',
        f'<path class="level" d="M0 {middle}H{WIDTH}"/><polyline class="curve" points="{curve}"/>',
        f'<text x="{MARGIN}" y="24">▲ {reviewed.side(WHITE)}</text>',
        f'<text x="{MARGIN}" y="{HEIGHT - 10}">▼ {reviewed.side(BLACK)}</text>',
        *_ticks(reviewed, points[1:]),
    ]
    for index, (move, (x, y)) in enumerate(zip(moves, points[1:], strict=True)):
        tip = f"<title>{escape(reviewed.move(index))}  {reviewed.score(move)}</title>"
        strip = f'x="{x - step / 2:.1f}" width="{step:.1f}" height="{HEIGHT}"'
        dot = f'<circle class="{move.verdict}" cx="{x:.1f}" cy="{y:.1f}" r="5"/>'
        shapes = f'{tip}<rect class="strip" {strip}/>{dot * move.verdict.is_error}'
        parts.append(
            f'<a href="#{links[index]}">{shapes}</a>' if index in links else f"<g>{shapes}</g>"
        )
    return "".join(parts) + "</svg>"


def _ticks(reviewed: Reviewed, points: list[tuple[float, float]]) -> Iterator[str]:
    every = 5 * (len(points) // (10 * MOST_TICKS) + 1) if len(points) > 2 * MOST_TICKS else 1
    for number, (x, _) in zip(reviewed.numbers, points, strict=True):
        if not number.endswith("...") and int(number[:-1]) % every == 0:
            yield f'<text class="tick" x="{x:.1f}" y="{HEIGHT + AXIS - 4}">{number[:-1]}</text>'
