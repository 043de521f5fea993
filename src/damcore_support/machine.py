"""How much of the machine we may use: its cores, and large blocks of its memory."""

import mmap
import os
import sys
from contextlib import suppress
from pathlib import Path

from .catalogue import _
from .checks import whole_number

MAX_THREADS = 256
MIB = 1 << 20
MAX_HASH_MB = 1 << 18  # the table is indexed by 32 bits of the key
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def largest_hash_mb() -> int:
    """The memory of this machine or container, as far as the system tells."""
    limits = [MAX_HASH_MB * MIB]
    if sys.platform != "win32":  # Windows refuses by itself what it cannot back
        with suppress(OSError, ValueError):
            limits.append(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
        for path in _CONTAINER_LIMITS:
            with suppress(OSError, ValueError):
                limits.append(int(Path(path).read_text()))
    return min(limits) // MIB


def table_memory(hash_mb: int) -> mmap.mmap:
    size = whole_number("hash_mb", hash_mb, 1) * MIB
    if hash_mb > (largest := largest_hash_mb()):
        message = _("a hash of {size} MiB is more than the {largest} MiB of memory here")
        raise ValueError(message.format(size=hash_mb, largest=largest))
    try:
        return zeroed_memory(size)
    except OSError as error:
        message = _("no memory for a hash of {size} MiB: {error}", size=hash_mb, error=error)
        raise ValueError(message) from None


def zeroed_memory(size: int) -> mmap.mmap:
    """It starts on a page boundary."""
    if sys.platform == "win32":
        memory = mmap.mmap(-1, size)
    else:
        memory = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    if sys.platform == "linux":
        # Huge pages save a page walk on nearly every access.
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    return memory


def free_memory() -> int:
    """The bytes that this process could still get."""
    import psutil

    limits = [psutil.virtual_memory().available, largest_hash_mb() * MIB]
    if sys.platform == "linux":
        process = psutil.Process()
        if (most := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            limits.append(max(0, most - process.memory_info().vms))
    return int(min(limits))
