"""The landing squares of a move, which the move generator does not keep."""

from collections.abc import Iterator

from ..variants import Variant
from .geometry import DIRECTIONS, ORTHOGONAL_DIRECTIONS, State


def routes(
    variant: Variant, state: State, origin: int, target: int, captured: tuple[int, ...]
) -> Iterator[tuple[int, ...]]:
    """Every way to take exactly these pieces between these ends.

    Near landing squares come first, so the first route is the one that PDN prescribes.
    """
    white, black, kings, _ = state
    geometry = variant._geometry
    occupied = set(geometry.squares_in(white | black)) - {origin}
    flying = variant.flying_kings and bool(kings & geometry.bit[origin])
    directions = DIRECTIONS + ORTHOGONAL_DIRECTIONS * variant.orthogonal_captures

    def jumps(square: int) -> Iterator[tuple[int, int]]:
        for direction in directions:
            ray = list(geometry.ray(square, direction))
            jumped = None
            for passed in ray if flying else ray[:2]:
                if passed in occupied:
                    if jumped is not None:
                        break
                    jumped = passed
                elif jumped is not None:
                    yield jumped, passed

    dead_ends: set[tuple[int, frozenset[int]]] = set()

    def finish(square: int, left: frozenset[int]) -> Iterator[tuple[int, ...]]:
        if not left:
            if square == target:
                yield ()
        elif (square, left) not in dead_ends:
            found = False
            for jumped, landing in jumps(square):
                if jumped in left:
                    for rest in finish(landing, left - {jumped}):
                        found = True
                        yield (landing, *rest)
            if not found:
                dead_ends.add((square, left))

    return finish(origin, frozenset(captured)) if captured else iter([(target,)])
