"""Building the tables that are missing, one pair of materials at a time."""

import errno
import os
import shutil
import threading
import zlib
from collections.abc import Callable
from contextlib import closing, suppress

from damcore_support.catalogue import _
from damcore_support.checks import whole_number
from damcore_support.machine import MAX_THREADS, free_memory, usable_cores

from ..variants import INTERNATIONAL, variant_named
from ._file import TableFile, write_table
from ._material import MAX_PIECES, Material, materials, read_material
from ._plan import memory_for, sides_of
from ._store import Tables, folder_of

# By whether a table has distances; all a little more than measured (docs/measurements.md).
BYTES_PER_ENTRY = {True: 0.4, False: 0.025}
SECONDS_PER_ENTRY, SECONDS_PER_WORD = 1.5e-7, 2.4e-6  # with distances, and without
HEADER_BYTES = 4096
OTHER_MEMORY = 150_000_000


class Build:
    """The tables of up to `pieces` pieces that the user's folder lacks. `run` builds them.

    A `material`, such as "3v3" or "KKMvKM", narrows that to one ending and those that it leads to.
    Each file appears whole or not at all, so a build may be killed, and a new one goes on from
    there. `problems` names the damaged files.
    """

    def __init__(
        self,
        pieces: int = MAX_PIECES,
        *,
        material: str | None = None,
        variant: str = INTERNATIONAL.name,
    ) -> None:
        wanted = materials(whole_number("pieces", pieces, 2, MAX_PIECES))
        if material is not None:
            wanted = list(filter(read_material(material).leads_to, wanted))
        self._variant = variant_named(variant)
        self.folder = folder_of(self._variant)
        self._tables = Tables(self._variant, self.folder)
        self._tables.read(wanted, verifies_all=True)
        missing = [each for each in wanted if each not in self._tables.files]
        # A move leads from a material to its swapped twin, so the two are solved together.
        self._pairs: dict[Material, int] = {}  # with their missing positions
        for each in missing:
            first = each.swapped if each.swapped in self._pairs else each
            self._pairs[first] = self._pairs.get(first, 0) + each.entries(self._variant)
        self.problems = self._tables.problems
        self.tables = len(missing)
        self.positions = sum(self._pairs.values())
        self.disk_bytes = sum(
            HEADER_BYTES + int(each.entries(self._variant) * BYTES_PER_ENTRY[each.has_distances])
            for each in missing
        )

    def seconds(self, threads: int | None = None) -> float:
        """About how long it takes on a recent processor."""
        return sum(
            SECONDS_PER_ENTRY * positions
            if each.has_distances
            else SECONDS_PER_WORD * sides_of(each, self._variant)[0].words(self._variant)
            for each, positions in self._pairs.items()
        ) / min(_threads(threads), usable_cores())

    def memory_bytes(self, threads: int | None = None) -> int:
        large = (each for each in self._pairs if not each.has_distances)
        needs = (memory_for(each, self._variant, _threads(threads)) for each in large)
        return OTHER_MEMORY + max(needs, default=0)

    def needs(self, threads: int | None = None) -> str:
        """Time, memory and disk, in words."""
        seconds = self.seconds(threads)
        time = _("{seconds:.0f} s", seconds=max(seconds, 1))
        if seconds > 100:
            time = _("{minutes:.0f} minutes", minutes=seconds / 60)
        memory, disk = _size_text(self.memory_bytes(threads)), _size_text(self.disk_bytes)
        message = _("about {time}, and up to {memory} of memory and {disk} of disk")
        return message.format(time=time, memory=memory, disk=disk)

    def check(self, threads: int | None = None) -> None:
        """Raises OSError or MemoryError if the disk or the memory is too small."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if (free := shutil.disk_usage(self.folder).free) < self.disk_bytes:
            message = _("the tables need {size} of disk, and only {free} is free")
            message = message.format(size=_size_text(self.disk_bytes), free=_size_text(free))
            raise OSError(errno.ENOSPC, message, str(self.folder))
        if (free := free_memory()) < (needed := self.memory_bytes(threads)):
            message = _("the tables need {size} of memory, and only {free} is free")
            raise MemoryError(message.format(size=_size_text(needed), free=_size_text(free)))

    def run(
        self,
        threads: int | None = None,
        on_progress: Callable[[int, str], object] | None = None,
        *,
        stop: threading.Event | None = None,
    ) -> bool:
        """Returns whether all are built: setting `stop` ends it early, and keeps finished tables.

        `on_progress` gets how many more of `positions` are done, and the table's name.
        """
        import tempfile

        import filelock

        from ._solver import Crew, Solver, Stopped

        if not self._pairs:
            return True
        crew, tables = Crew(_threads(threads), on_progress, stop), self._tables
        solver = Solver(tables, crew)
        # A second build in the same folder would do the same work twice.
        name = f"damcore-tables-{zlib.crc32(os.fsencode(self.folder.resolve())):08x}.lock"
        lock = filelock.FileLock(os.path.join(tempfile.gettempdir(), name), blocking=False)
        try:
            with lock, closing(crew), closing(solver), suppress(Stopped):
                self.check(threads)
                for each, positions in list(self._pairs.items()):
                    crew.begin(str(each), positions)
                    for found in solver.solve(each):
                        write_table(path := tables.path_of(found.material), self._variant, found)
                        tables.add(found.material, TableFile(path, self._variant, found.material))
                    del self._pairs[each]
                    crew.advance(1)
        except filelock.Timeout:
            message = _("another build is at work in {folder}", folder=self.folder)
            raise ValueError(message) from None
        return not self._pairs


def _size_text(size: int) -> str:
    if size >= 1e9:
        return _("{size:.1f} GB", size=size / 1e9)
    return _("{size:.1f} MB", size=size / 1e6)


def _threads(threads: int | None) -> int:
    return whole_number("threads", usable_cores() if threads is None else threads, 1, MAX_THREADS)
