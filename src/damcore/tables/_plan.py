"""How the builder lays a material out in memory (_core/tables/planes.pxi), and what that takes."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from .._core import core
from ..variants import Variant
from ._material import Material

KINGS = 2  # a group is its side, plus this for kings
WORD_BYTES = 16
# With a king as the rover, a table is solved sooner and packs better; but memory limits that.
MOST_WORDS = 64_000_000
# Planes that are not needed now are kept for later while all of them together take less.
KEPT_PLANE_BYTES = 700_000_000

Groups = tuple[int, ...]  # the sizes of White's men, Black's men, White's kings and Black's kings


class Plane(NamedTuple):
    groups: Groups
    turn: int
    rover: int

    @property
    def material(self) -> Material:
        return Material(*(self.groups[group] for group in groups_in_material(self.turn)))

    def base_counts(self, variant: Variant) -> list[int]:
        """By group, how many sets there are without the rover."""
        men, kings = core.set_counts(variant._switches, (1, 1, 1, 0))[:2]
        return [
            math.comb(kings if group >= KINGS else men, size - (group == self.rover))
            for group, size in enumerate(self.groups)
        ]

    def words(self, variant: Variant) -> int:
        return math.prod(self.base_counts(variant))

    def crowned(self) -> list["Plane"]:
        """Where the crowning of a man leads; all of one material."""
        groups = _changed(self.groups, {self.turn: -1, self.turn + KINGS: 1})
        rovers = {self.rover, self.turn + KINGS if self.rover == self.turn else self.rover}
        return [Plane(groups, 1 - self.turn, r) for r in rovers if min(groups) >= 0 and groups[r]]

    def after_captures(self) -> Iterator["Plane"]:
        """The planes in which a capture can end (`end_route` in jumps.pxi)."""
        turn, other = self.turn, 1 - self.turn
        taken = product(range(self.groups[other] + 1), range(self.groups[other + KINGS] + 1))
        for (men, kings), crowns in product(taken, range(1 + bool(self.groups[turn]))):
            changes = {other: -men, other + KINGS: -kings, turn: -crowns, turn + KINGS: crowns}
            groups = _changed(self.groups, changes)
            if not men + kings or not groups[other] + groups[other + KINGS]:
                continue
            rovers = {self.rover}
            if self.rover == turn and crowns:
                rovers.add(turn + KINGS)
            elif self.rover % 2 == other and changes[self.rover]:
                rovers |= {turn + KINGS} if crowns else {turn, turn + KINGS}
            yield from (Plane(groups, other, rover) for rover in rovers if groups[rover])


def groups_in_material(turn: int) -> list[int]:
    """In the order of a `Material` with this side to move."""
    return [turn, turn + KINGS, 1 - turn, 1 - turn + KINGS]


def sides_of(material: Material, variant: Variant) -> list[Plane]:
    """The material with White and with Black to move, turned so that the rover is White's."""
    choices = [
        Plane((each.white_men, each.black_men, each.white_kings, each.black_kings), 0, rover)
        for each, rover in product((material, material.swapped), (0, KINGS))
        if (each.white_kings if rover else each.white_men)
    ]

    def cost(plane: Plane) -> tuple[bool, int]:
        return plane.rover != KINGS or plane.words(variant) > MOST_WORDS, plane.words(variant)

    best = min(choices, key=cost)
    return [best, best._replace(turn=1)]


def planes_for(sources: Iterable[Plane]) -> list[Plane]:
    """All that their captures need, each after those that it needs itself."""
    needed = set[Plane]().union(*map(_below, sources))
    return sorted(needed, key=lambda plane: (sum(plane.groups), plane))


def memory_for(material: Material, variant: Variant, threads: int) -> int:
    """The most bytes that `Solver.solve` holds at once."""
    sides = sides_of(material, variant)

    def planes(sources: list[Plane]) -> int:
        return WORD_BYTES * sum(plane.words(variant) for plane in planes_for(sources))

    counts = sides[0].base_counts(variant)
    slices, slice_size = math.prod(counts[:KINGS]), math.prod(counts[KINGS:])
    scratch = 2 * (WORD_BYTES + 1) * slice_size * min(threads, slices) + 12 * slices
    kept = min(KEPT_PLANE_BYTES, 4 * planes(sides))
    phases = [scratch + max(kept, planes(sides))]
    for crowned in filter(None, map(Plane.crowned, sides)):
        phases.append(crowned[0].material.entries(variant) // 4 + max(kept, planes(crowned)))
    return 2 * WORD_BYTES * sides[0].words(variant) + max(phases)


@cache
def _below(plane: Plane) -> frozenset[Plane]:
    direct = frozenset(plane.after_captures())
    return direct.union(*map(_below, direct))


def _changed(groups: Groups, changes: dict[int, int]) -> Groups:
    return tuple(size + changes.get(group, 0) for group, size in enumerate(groups))
