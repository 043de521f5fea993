"""How many threads and how much hash an analysis gets when its user has not said."""

from damcore_support.machine import MAX_THREADS, usable_cores

from .._system.memory import MIB, free_memory

HASH_MB = 64
LARGEST_CHOSEN_HASH_MB = 512  # clearing more is a wait that users notice
# About what a thread writes to the transposition table.
_HASH_MB_PER_THREAD_SECOND = 16
_SHARE_OF_FREE_MEMORY = 0.25


def cores_per_job(jobs: int) -> int:
    return max(1, min(usable_cores() // jobs, MAX_THREADS))


def hash_mb_for(threads: int, seconds: float | None, jobs: int) -> int:
    """A power of two. Without `seconds` the search goes on until it is stopped."""
    wanted = min(
        threads * (seconds or float("inf")) * _HASH_MB_PER_THREAD_SECOND, LARGEST_CHOSEN_HASH_MB
    )
    size = HASH_MB
    while size < wanted and 2 * size * MIB * jobs <= free_memory() * _SHARE_OF_FREE_MEMORY:
        size *= 2
    return size
