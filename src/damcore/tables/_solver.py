"""Solving a material: with distances if it has few pieces, or else only won, drawn or lost."""

import threading
from array import array
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import permutations
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from damcore_support.machine import zeroed_memory

from .._core import core, fastest_build
from ._file import CODES, MAX_BLOCK_BITS, PAGE_BLOCKS, PLAIN_ORDER, Contents, choose_codes, deflated
from ._material import Material
from ._plan import KEPT_PLANE_BYTES, WORD_BYTES, Plane, groups_in_material, planes_for, sides_of
from ._store import Tables

if TYPE_CHECKING:
    from .._core import builder_portable as builder
else:
    builder = fastest_build("builder")

DISTANCE_BLOCK_BITS = 7  # short blocks, because distances make short runs
ENTRIES_PER_PART = 1 << 20
WORDS_PER_PART = 1 << 16
PAGES_PER_PART = 64
# Of the time that a material takes.
CROWNING, SOLVING, STORING = 0.15, 0.65, 0.2

_Part = TypeVar("_Part")
_Result = TypeVar("_Result")


class Stopped(Exception):
    """The build was asked to stop."""


class Crew:
    """A thread pool. Work comes in short parts, so that a stop and the progress are prompt."""

    def __init__(
        self,
        threads: int,
        on_progress: Callable[[int, str], object] | None,
        stop: threading.Event | None,
    ) -> None:
        self.threads = threads
        self._pool = ThreadPoolExecutor(threads, "damcore-tables")
        self._on_progress, self._stop = on_progress, stop
        self._name, self._positions, self._done, self._told = "", 0, 0.0, 0

    def begin(self, name: str, positions: int) -> None:
        self._name, self._positions, self._done, self._told = name, positions, 0.0, 0
        self.advance(0)

    def advance(self, share: float) -> None:
        """By this share of the task that has begun."""
        self._done = min(1.0, self._done + share)
        fresh = round(self._done * self._positions) - self._told
        self._told += fresh
        if self._on_progress:
            self._on_progress(fresh, self._name)
        if self._stop and self._stop.is_set():
            raise Stopped

    def map(
        self, work: Callable[[_Part], _Result], parts: Iterable[_Part], share: float = 0.0
    ) -> list[_Result]:
        listed, results = list(parts), []
        for result in self._pool.map(work, listed):
            results.append(result)
            self.advance(share / len(listed))
        return results

    def over(
        self, work: Callable[[int, int], _Result], size: int, step: int, share: float = 0.0
    ) -> list[_Result]:
        """`work` gets the start and the end of each stretch."""
        return self.map(lambda at: work(at, min(at + step, size)), range(0, size, step), share)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class Solver:
    def __init__(self, tables: Tables, crew: Crew) -> None:
        self._tables, self._crew, self._variant = tables, crew, tables.variant
        self._workshop = builder.Workshop(self._variant._switches)
        self._planes: dict[Plane, builder.Bases] = {}  # the last to be needed comes last

    def close(self) -> None:
        self._workshop.stop()

    def solve(self, material: Material) -> Iterator[Contents]:
        """Of the material and its swapped twin, where that is missing."""
        return self._distances(material) if material.has_distances else self._results(material)

    def _distances(self, material: Material) -> Iterator[Contents]:
        crew, work = self._crew, core.Retrograde(self._tables.endgames, material, zeroed_memory)
        twins = dict(enumerate((material, material.swapped)[: work.sides]))
        parts = 4 * crew.threads + work.size // ENTRIES_PER_PART

        def in_parts(step: Callable[..., Any], side: int, *more: int) -> list[Any]:
            return crew.map(lambda part: step(side, part, parts, *more), range(parts))

        entry, highest = 0, max(max(in_parts(work.start, side)) for side in twins)
        while entry < highest:
            entry += 1
            highest = max(highest, *(max(in_parts(work.spread, side, entry)) for side in twins))
        for side, twin in twins.items():
            if twin not in self._tables.files:
                counts = list(map(sum, zip(*in_parts(work.finish, side), strict=True)))
                yield self._in_fewest_runs(twin, work.entries(side), counts)

    def _in_fewest_runs(self, twin: Material, entries: memoryview, counts: list[int]) -> Contents:
        """The best order of the four sets in the index saves a third of the size."""
        codes = choose_codes(counts, 1 << DISTANCE_BLOCK_BITS)
        shape = core.set_counts(self._variant._switches, twin)
        table = np.frombuffer(entries, np.uint8).reshape(shape)
        empty = tuple(place for place in PLAIN_ORDER if shape[place] == 1)
        orders = [empty + rest for rest in permutations(sorted({*PLAIN_ORDER} - {*empty}))]

        def encode(order: tuple[int, ...]) -> Contents:
            ordered = table.transpose(order).ravel().data
            pages = builder.encode_pages(ordered, DISTANCE_BLOCK_BITS, PAGE_BLOCKS, codes)
            return Contents(twin, order, counts, DISTANCE_BLOCK_BITS, codes, pages)

        best = min(self._crew.map(encode, orders), key=lambda found: sum(map(len, found.pages)))
        return best._replace(pages=self._crew.map(deflated, best.pages))

    def _results(self, material: Material) -> Iterator[Contents]:
        sides = sides_of(material, self._variant)
        bases = builder.Bases(
            self._workshop, sides[0].groups, sides[0].rover, (0, 1), zeroed_memory
        )
        for side in sides:
            self._enter_crownings(bases, side)
        self._fetch(planes_for(sides))
        self._solve_slices(bases)
        for side in sides:
            if side.material not in self._tables.files:
                yield self._contents(bases, side)

    def _enter_crownings(self, bases: "builder.Bases", side: Plane) -> None:
        if crowned := side.crowned():
            self._fetch(planes_for(crowned))
            work = partial(bases.crown, self._unpacked(crowned[0]), side.turn)
            self._crew.over(work, bases.count, WORDS_PER_PART, CROWNING / 2)

    def _solve_slices(self, bases: "builder.Bases") -> None:
        """A man's move takes a row off the total, so slices with the same total are independent."""
        white, black = (np.array(bases.rows_to_go(side), np.uint8) for side in range(2))
        totals = np.add.outer(white, black).ravel()
        for total in np.flatnonzero(np.bincount(totals)):
            slices = np.flatnonzero(totals == total).view(np.uint64)
            parts = max(4 * self._crew.threads, len(slices) * bases.slice_size // WORDS_PER_PART)
            parts_of_level = np.array_split(slices, min(parts, len(slices)))
            self._crew.map(bases.solve, parts_of_level, SOLVING * len(slices) / len(totals))

    def _contents(self, bases: "builder.Bases", side: Plane) -> Contents:
        codes = choose_codes([1, 1, 1], 1 << MAX_BLOCK_BITS)

        def encode(start: int, stop: int) -> tuple[list[bytes], list[int]]:
            entries, counts = bases.entries(side.turn, start, stop)
            pages = builder.encode_pages(entries, MAX_BLOCK_BITS, PAGE_BLOCKS, codes)
            return list(map(deflated, pages)), counts

        step = PAGES_PER_PART * PAGE_BLOCKS << MAX_BLOCK_BITS
        parts = self._crew.over(encode, side.material.entries(self._variant), step, STORING / 2)
        slowest_first = sorted(range(len(side.groups)), key=lambda group: group == side.rover)
        return Contents(
            side.material,
            list(map(groups_in_material(side.turn).index, slowest_first)),
            [sum(column) for column in zip(*(counts for _, counts in parts), strict=True)],
            MAX_BLOCK_BITS,
            codes,
            [page for pages, _ in parts for page in pages],
        )

    def _fetch(self, needed: list[Plane]) -> None:
        size = WORD_BYTES * sum(plane.words(self._variant) for plane in {*needed, *self._planes})
        for plane in [plane for plane in self._planes if plane not in needed]:
            if size > KEPT_PLANE_BYTES:
                self._workshop.keep(self._planes.pop(plane), plane.turn, False)
                size -= WORD_BYTES * plane.words(self._variant)
        for plane in needed:
            self._planes[plane] = (
                self._planes.pop(plane) if plane in self._planes else self._filled(plane)
            )

    def _filled(self, plane: Plane) -> "builder.Bases":
        groups, turn, rover = plane
        bases = builder.Bases(self._workshop, groups, rover, [turn], zeroed_memory)
        work = partial(bases.fill, self._unpacked(plane), turn)
        self._crew.over(work, bases.count, WORDS_PER_PART // 4)
        self._workshop.keep(bases, turn, True)
        return bases

    def _unpacked(self, plane: Plane) -> "builder.Unpacked":
        file = self._tables.files[plane.material]
        page_bytes = file.page_entries // 4
        packed = zeroed_memory(file.pages * page_bytes)
        codes = file.codes + [(0, 0)] * (CODES - len(file.codes))
        # Here only the winner matters, not the distance.
        results = bytes(entry and 2 - entry % 2 for entry, _ in codes)
        lengths = array("H", (length for _, length in codes))

        def unpack(start: int, stop: int) -> None:
            for number in range(start, stop):
                part = memoryview(packed)[number * page_bytes : (number + 1) * page_bytes]
                builder.decode_page(file.page(number), file.block_bits, results, lengths, part)

        self._crew.over(unpack, file.pages, 4 * PAGES_PER_PART)
        order = groups_in_material(plane.turn)
        strides = [file.strides[order.index(group)] for group in range(len(order))]
        return builder.Unpacked(self._workshop, plane.groups, strides, packed)
