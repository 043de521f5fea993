"""How much of the machine we may use."""

import os
import sys

MAX_THREADS = 256


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
