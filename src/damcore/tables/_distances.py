"""Solving a material of few pieces, with the distance of every result."""

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import TypeVar

import numpy as np

from .._core import core
from .._system.memory import zeroed_memory
from ._crew import Crew, builder
from ._file import PAGE_BLOCKS, PLAIN_ORDER, Code, Contents, choose_codes, deflated
from ._material import Material
from ._store import Tables

BLOCK_BITS = 7  # short, because distances make short runs
ENTRIES_PER_PART = 1 << 20

_Result = TypeVar("_Result")


def solve_with_distances(tables: Tables, material: Material, crew: Crew) -> Iterator[Contents]:
    """Of the material and its swapped twin, where that is missing."""
    work = core.Retrograde(tables.endgames, material, zeroed_memory)
    twins = dict(enumerate((material, material.swapped)[: work.sides]))
    parts = 4 * crew.threads + work.size // ENTRIES_PER_PART

    def in_parts(step: Callable[..., _Result], side: int, *more: int) -> list[_Result]:
        return crew.map(lambda part: step(side, part, parts, *more), range(parts))

    entry, highest = 0, max(max(in_parts(work.start, side)) for side in twins)
    while entry < highest:
        entry += 1
        highest = max(highest, *(max(in_parts(work.spread, side, entry)) for side in twins))
    for side, twin in twins.items():
        if twin not in tables.files:
            counts = list(map(sum, zip(*in_parts(work.finish, side), strict=True)))
            codes = choose_codes(counts, 1 << BLOCK_BITS)
            shape = core.set_counts(tables.variant._switches, twin)
            order, pages = _fewest_runs(work.entries(side), shape, codes, crew)
            yield Contents(twin, order, counts, BLOCK_BITS, codes, crew.map(deflated, pages))


def _fewest_runs(
    entries: memoryview, shape: list[int], codes: list[Code], crew: Crew
) -> tuple[tuple[int, ...], list[bytes]]:
    """The best order of the four sets in the index, and its pages. It saves a third of the size."""
    table = np.frombuffer(entries, np.uint8).reshape(shape)
    empty = tuple(place for place in PLAIN_ORDER if shape[place] == 1)
    orders = [empty + rest for rest in permutations(sorted({*PLAIN_ORDER} - {*empty}))]

    def encode(order: tuple[int, ...]) -> tuple[tuple[int, ...], list[bytes]]:
        ordered = table.transpose(order).ravel().data
        return order, builder.encode_pages(ordered, BLOCK_BITS, PAGE_BLOCKS, codes)

    return min(crew.map(encode, orders), key=lambda encoded: sum(map(len, encoded[1])))
