"""Building the tables that are missing, one pair of materials at a time."""

import errno
import shutil
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from .._core import core
from .._system.checks import whole_number
from .._system.machine import MAX_THREADS, usable_cores
from .._system.memory import zeroed_memory
from ..files import remove_partial_files
from ._codes import choose_codes
from ._material import MAX_PIECES, Material, materials
from ._store import SUFFIX, add_table, folder, read_tables, write_table

if TYPE_CHECKING:
    from concurrent.futures import Executor

# By whether a table has distances. Short blocks are quick to probe, long ones small.
BLOCK_BITS = {True: 7, False: 10}
BYTES_PER_ENTRY = {True: 0.4, False: 0.1}  # a little more than measured
HEADER_BYTES = 4096
# A part takes a moment, so that Ctrl-C and the progress bar need not wait.
ENTRIES_PER_PART = 1 << 20

_Result = TypeVar("_Result")


class Build:
    """The tables of up to `pieces` pieces that are missing or damaged. `run` builds them.

    Each file appears whole or not at all, so a build may be killed, and a new one goes on from
    there. `problems` names the damaged files.
    """

    def __init__(self, pieces: int) -> None:
        pieces = whole_number("pieces", pieces, 2, MAX_PIECES)
        self._folder = folder()
        self._tables = read_tables(self._folder, pieces)
        self._missing = [m for m in materials(pieces) if m not in self._tables.stats]
        self.problems = self._tables.problems
        self.tables = len(self._missing)
        self.positions = sum(material.entries for material in self._missing)
        self.disk_bytes = sum(
            HEADER_BYTES + int(material.entries * BYTES_PER_ENTRY[material.has_distances])
            for material in self._missing
        )

    def run(
        self, threads: int | None = None, on_progress: Callable[[int, str], object] | None = None
    ) -> None:
        """`on_progress` gets how many more of `positions` are done, and the table's name."""
        from concurrent.futures import ThreadPoolExecutor

        threads = usable_cores() if threads is None else threads
        threads = whole_number("threads", threads, 1, MAX_THREADS)
        if not self._missing:
            return
        self._prepare_folder()
        pool = ThreadPoolExecutor(threads, "damcore-tables")
        try:
            for material in self._missing:
                if material not in self._tables.stats:
                    self._build_pair(material, pool, threads, on_progress or (lambda *_: None))
        finally:
            pool.shutdown(cancel_futures=True)

    def _prepare_folder(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        remove_partial_files(self._folder, f"*{SUFFIX}")
        free = shutil.disk_usage(self._folder).free
        if free < self.disk_bytes:
            raise OSError(
                errno.ENOSPC,
                f"the tables need {megabytes(self.disk_bytes)} of disk, "
                f"and only {megabytes(free)} is free",
                str(self._folder),
            )

    def _build_pair(
        self,
        material: Material,
        pool: "Executor",
        threads: int,
        on_progress: Callable[[int, str], object],
    ) -> None:
        """A move leads from a material to its swapped twin, so the two are solved together."""
        distances = material.has_distances
        work = core.Retrograde(self._tables.endgames, material, distances, zeroed_memory)
        twins = dict(enumerate((material, material.swapped)[: work.sides]))
        parts = 4 * threads + work.size // ENTRIES_PER_PART

        def in_parts(step: Callable[..., _Result], side: int, *more: int) -> list[_Result]:
            return list(pool.map(lambda part: step(side, part, parts, *more), range(parts)))

        def store(side: int, counts: list[int]) -> None:
            bits = BLOCK_BITS[distances]
            codes = choose_codes(counts, 1 << bits)
            payload = core.encode_table(work.entries(side), bits, codes)
            write_table(twins[side], self._folder, counts, bits, codes, payload)

        on_progress(0, str(material))
        entry, highest = 0, max(max(in_parts(work.start, side)) for side in twins)
        while entry < highest:
            entry += 1
            highest = max(highest, *(max(in_parts(work.spread, side, entry)) for side in twins))
        missing = [side for side, twin in twins.items() if twin not in self._tables.stats]
        counts = [list(map(sum, zip(*in_parts(work.finish, s), strict=True))) for s in missing]
        list(pool.map(store, missing, counts))
        for side in missing:
            add_table(self._tables, twins[side], self._folder)
            on_progress(work.size, str(material))


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
