"""The compiled engine, in the fastest build that this processor can run.

The parts (*.pxi) are compiled as one unit, so that they inline, once for each build.
DAMCORE_BUILD=portable forces the build that runs everywhere; both give identical results.
"""

import importlib
import os
from types import ModuleType
from typing import TYPE_CHECKING

from .processor import has_avx2

__all__ = ["core", "fastest_build"]


def fastest_build(unit: str) -> ModuleType:
    portable = os.environ.get("DAMCORE_BUILD") == "portable" or not has_avx2()
    return importlib.import_module(f".{unit}_{'portable' if portable else 'avx2'}", __name__)


if TYPE_CHECKING:
    from . import engine_portable as core
else:
    core = fastest_build("engine")
